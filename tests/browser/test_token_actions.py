"""Acting from a token, counted in taps."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.battle import battle, cell
from tests.browser.group import BESIDE_A_CALL, PHONE, assert_accessible, connected, dialog, log, press, settled
from tests.browser.scenes import on_screen, token
from tests.rules.sandbox import Sandbox
from tests.services.client import Client

SMALL_LAPTOP = (1366, 768)


def usual_preset(game):
    table = Sandbox(game, sample=True).table
    return next(iter(table.system.npc_presets(table)))


def open_card(page, name):
    on_screen(page, (0, 0))
    piece = token(page, name)
    piece.tap() if page.evaluate("navigator.maxTouchPoints") else piece.click()
    expect(dialog(page).locator(".odds").first).to_be_visible()
    expect(page.locator("dialog:modal")).to_have_count(0)


def test_the_tails_samples_fight_takes_few_taps(new_group, shared_server):
    group = new_group(shared_server, "tails_of_equestria")
    gm, phone = group.seat("GM", SMALL_LAPTOP), group.seat("Juniper", PHONE)
    press(gm, "Scenes")
    press(gm, "Go live with The den under the hedge")
    expect(token(phone, "Burr")).to_be_visible()
    gm.keyboard.press("Escape")

    # A first attack is two taps, and tells the player nothing of the pup's dice.
    open_card(phone, "Burr")
    expect(dialog(phone)).to_contain_text("Beats a d4")
    assert_accessible(phone)
    press(phone, "Scuffle")
    expect(log(gm)).to_contain_text("Scuffle, round 1")
    expect(gm.locator(".map-result").first).to_be_attached()
    let_it_stand(phone)

    # The same again is one, after a reload too.
    with closing(Client(group.server, group.links["GM"]).connect()) as client:
        for name in ("Burr", "Mossy Stile"):  # either may have fainted
            client.do("adjust_track", character=token(gm, name).get_attribute("data-character"), track="stamina", by=99)
    phone.reload()
    connected(phone)
    rounds = log(gm).locator(".entry", has_text="Scuffle, round")
    press(phone, "Scuffle again: Burr")
    expect(rounds).to_have_count(2)
    let_it_stand(phone)

    # An NPC moves and attacks in three, here by keyboard: an arrow, its card, and Enter.
    pup = token(gm, "Prickle")
    start = pup.get_attribute("data-x")
    pup.press("ArrowLeft")
    expect(token(phone, "Prickle")).not_to_have_attribute("data-x", start)
    pup.press("Enter")
    expect(dialog(gm).locator(".odds-chance")).to_be_visible()
    gm.keyboard.press("Enter")
    expect(log(phone)).to_contain_text("Prickle scuffles with")


def test_a_card_and_the_dock_keep_the_last_choices_but_not_what_was_spent(new_group, shared_server):
    group = new_group(shared_server, "magical_girl")
    with battle(group, name="Wolf", preset=usual_preset("magical_girl")):
        player = group.seat("Juniper", SMALL_LAPTOP)
    open_card(player, "Wolf")
    dialog(player).get_by_role("radio", name="Sports").check()
    dialog(player).get_by_text("Effort, gear").click()
    dialog(player).get_by_role("checkbox", name="Extra effort").check()
    press(player, "Roll")
    press(player, "Roll again: Wolf")

    rolls = log(player).locator(".entry", has_text="Against Wolf")
    expect(rolls.filter(has_text="Sports")).to_have_count(2)
    expect(rolls.filter(has_text="Extra effort")).to_have_count(1)
    open_card(player, "Wolf")
    expect(dialog(player).get_by_role("radio", name="Sports")).to_be_checked()
    player.keyboard.press("Escape")
    press(player, "Actions for Maëlle")
    expect(dialog(player).get_by_role("button", name="Transform")).to_be_visible()


def let_it_stand(phone):
    """Whether there is a second chance to turn down depends on the dice."""
    settled(phone)
    if phone.get_by_role("button", name="Let it stand").count():
        press(phone, "Let it stand")


@pytest.mark.parametrize(("game", "preset"), [("tails_of_equestria", "Critter"), ("roleplaying_is_magic", "creature")])
def test_a_mob_of_six_acts_in_two_taps_with_one_card_for_each_player(new_group, shared_server, game, preset):
    group = new_group(shared_server, game)
    with battle(group, name="Wolf", preset=preset, count=6) as table:
        if game == "roleplaying_is_magic":
            table.must("start_action")
    gm, player = group.seat("GM", SMALL_LAPTOP), group.seat("Star", BESIDE_A_CALL)  # the nearest to all six
    open_card(gm, "Wolf 1")
    assert_accessible(gm)
    press(gm, "The whole mob")

    expect(player.locator(".dock .prompt.mine")).to_have_count(1)
    expect(gm.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "verb"),
    [("roleplaying_is_magic", "Oppose"), ("freeform", "Roll"), ("magical_girl", "Roll"), ("tecc", "Oppose")],
)
def test_a_player_acts_from_a_token_and_is_offered_the_same_again(new_group, shared_server, game, verb):
    group = new_group(shared_server, game)
    with battle(group, name="Wolf", preset=usual_preset(game)) as table:
        table.must("move_token", map=table.map, character=table.mob[0], **cell(6, 3))
        phone = group.seat("Juniper", PHONE)
    open_card(phone, "Wolf")
    assert_accessible(phone)
    press(phone, verb)

    expect(phone.locator(".map-result").first).to_be_attached()
    expect(phone.get_by_role("button", name=f"{verb} again: Wolf")).to_be_in_viewport()
