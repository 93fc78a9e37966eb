"""A GM and three players, one on a phone, play a whole action scene. The dice are real, so no step needs a face."""

import re

from playwright.sync_api import expect

from tests.browser.group import BESIDE_A_CALL, PHONE, assert_accessible, connected, dialog, invitation_of, log, press


def tick(where, label):
    where.get_by_label(re.compile(rf"^\s*{label}")).and_(where.locator("input:visible")).check()


def send(page, name):
    """Presses a dialog's button and waits for the dialog to close, so that the next press does not look inside it."""
    dialogs = page.locator("dialog[open]")
    before = dialogs.count()
    press(page, name)
    expect(dialogs).to_have_count(before - 1)


def waiting(page):
    return page.locator(".prompt.mine")


def phase(page):
    return page.locator(".phases [aria-current]")


def card_of(page, name):
    return page.locator(".party .character").filter(has_text=name)


def build_clover(page):
    press(page, "Build your character")
    builder = dialog(page)
    tick(builder, "Unicorn")
    press(builder, "Next")
    tick(builder, "Foal")
    press(builder, "Next")
    expect(builder).to_contain_text("1 attribute point left")
    builder.get_by_label("Points in Heart").fill("1")
    expect(builder).not_to_contain_text("1 attribute point left")
    press(builder, "Next")
    tick(builder, "Smart")
    tick(builder, "Creative")
    press(builder, "Next")
    builder.get_by_label("Job 1", exact=True).fill("Lamplighter")
    builder.get_by_label("Skill 1", exact=True).fill("Fireworks")
    builder.get_by_label("Skill 1 level").fill("3")
    assert_accessible(page)
    press(builder, "Next")
    builder.get_by_role("textbox", name="Special Purpose").fill("To light the way home")
    press(builder, "Next")
    tick(builder, "Honesty")
    press(builder, "Next")
    builder.get_by_label("Name", exact=True).fill("Clover")
    expect(builder).to_contain_text("Ready to join the story")
    send(page, "Join the story")


def call_for_a_hidden_check(gm, phone):
    press(gm, "Call for a check")
    tick(dialog(gm), "Clover")
    tick(dialog(gm), "Mind")
    tick(dialog(gm), "Another number")
    dialog(gm).get_by_label("Number to meet").fill("437")
    tick(dialog(gm), "Hidden")
    send(gm, "Call for it")
    tick(waiting(phone), "Fireworks")
    expect(waiting(phone)).to_contain_text("d20 + 6 against a hidden difficulty")
    press(waiting(phone), "Roll")
    expect(log(gm)).to_contain_text("against 437, hidden")
    expect(log(phone)).to_contain_text("against a hidden difficulty")
    assert not any(re.search(r"\b437\b|Storm serpent", frame) for frame in phone.received)


def lightning_strikes_wren(gm, juniper):
    press(gm, "Threaten")
    tick(dialog(gm), "Wren")
    dialog(gm).get_by_label("What happens?").fill("Lightning forks toward the bridge")
    send(gm, "Threaten them")
    expect(waiting(juniper)).to_contain_text("Reactions begin when the GM’s turn ends")
    press(gm, "Next")
    expect(phase(juniper)).to_have_text("Reactions")
    tick(waiting(juniper), "Body")
    press(juniper, "Strike back and take it")
    press(juniper, "Resist")
    expect(card_of(gm, "Wren").locator("[data-track=fortitude]")).to_contain_text(re.compile("[56]/7"))


def bramble_fells_the_pine(gm, star, phone):
    task = star.get_by_role("form", name="Bramble’s task")
    task.get_by_label("What does Bramble do?").fill("Kick the old pine across the gap")
    for label in ("Body", "Strong", "Woodcutter", "Axe", "Rope"):
        tick(task, label)
    task.get_by_label("Grade of Rope").select_option("makeshift")
    expect(task.locator("s.part")).to_contain_text("Rope +1")
    press(task, "Ask the GM")
    tick(waiting(gm), "20")
    expect(waiting(gm).locator(".odds")).to_contain_text("d20 + 8 against 20 67.5%")
    assert_accessible(gm)
    press(phone, "Assist with Clover")
    expect(waiting(gm)).to_contain_text("Harmony +1")
    press(gm, "Allow")
    expect(waiting(star)).to_contain_text("d20 + 9 against 20")
    press(waiting(star), "Roll")
    expect(log(phone)).to_contain_text("assisted by Clover")


def clover_is_sidelined(gm, phone):
    """With one point left, even a successful resistance empties the track."""
    card_of(gm, "Clover").get_by_role("button", name="Clover").first.click()
    press(gm, "Override numbers")
    dialog(gm).get_by_label("Courage", exact=True).fill("1")
    send(gm, "Override")
    send(gm, "Close")
    press(gm, "Threaten")
    for label in ("Clover", "Intimidation", "No reaction"):
        tick(dialog(gm), label)
    send(gm, "Threaten them")
    press(phone, "Resist")
    expect(card_of(gm, "Clover")).to_contain_text("Sidelined")


def test_a_group_plays_an_action_scene(server, new_group):
    group = new_group(server, "roleplaying_is_magic")
    gm, juniper, star = group.seat("GM"), group.seat("Juniper"), group.seat("Star", BESIDE_A_CALL, color_scheme="light")
    phone = group.join(invitation_of(gm), "Moss", PHONE)

    build_clover(phone)
    press(waiting(gm), "Approve")
    call_for_a_hidden_check(gm, phone)

    press(gm, "Start the action")
    expect(star.get_by_role("button", name="Just roll")).to_be_disabled()
    expect(star.get_by_role("main")).to_contain_text("It is the GM’s turn")
    lightning_strikes_wren(gm, juniper)
    press(gm, "Next")
    expect(phase(phone)).to_have_text("Group’s turn")
    bramble_fells_the_pine(gm, star, phone)
    expect(juniper.locator(".round-bar")).to_contain_text("Yet to act: Wren and Inkwell")
    press(juniper, "Pass")
    clover_is_sidelined(gm, phone)
    for button, then in (("Next", "Consequences"), ("Next round", "GM’s turn"), ("Next", "Group’s turn")):
        press(gm, button)
        expect(phase(gm)).to_have_text(then)

    assert_accessible(phone)
    press(phone, "Second wind: Courage +3")
    expect(card_of(gm, "Clover").locator("[data-track=courage]")).to_contain_text("3/5")
    press(gm, "Retcon")
    send(gm, "Retcon this")
    expect(log(star).locator(".struck")).to_contain_text("Clover gets a second wind")
    expect(card_of(juniper, "Clover")).to_contain_text("Sidelined")

    server.kill()
    expect(phone.locator("body[data-connected]")).not_to_be_attached()
    server.start()
    press(connected(phone), "Second wind: Courage +3")
    expect(card_of(connected(gm), "Clover")).to_contain_text("Acted")
    expect(juniper.locator(".round-bar")).to_contain_text("Round 2")

    press(gm, "End the action")
    send(gm, "They won")
    expect(star.locator(".round-bar")).to_contain_text("Narrative Mode")
    press(juniper, "Rest and recover")
    dialog(juniper).get_by_label("By doing what?").fill("Let Bramble bandage the wing")
    send(juniper, "Ask the GM")
    press(waiting(gm), "Allow")
    expect(card_of(star, "Wren").locator("[data-track=fortitude]")).to_contain_text("7/7")


def test_an_opposed_check_with_an_npc_made_on_the_spot(server, new_group):
    group = new_group(server, "roleplaying_is_magic")
    gm, star = group.seat("GM", PHONE), group.seat("Star")
    gm.get_by_role("navigation").get_by_role("button", name="Party").click()
    press(gm, "Add an NPC")
    dialog(gm).get_by_label("Name", exact=True).fill("Toll goat")
    tick(dialog(gm), "Has stats")
    dialog(gm).get_by_label("Body", exact=True).fill("5")
    tick(dialog(gm), "Strong")
    send(gm, "Add the NPC")

    press(gm, "Act as Toll goat")
    tick(dialog(gm), "Body")
    tick(dialog(gm), "Strong")  # With a Talent there is no critical failure, so the defence is always called for.
    dialog(gm).get_by_text("Outcomes, risks and opposition").click()
    tick(dialog(gm), "Bramble")
    press(gm, "Roll")
    tick(waiting(star), "Body")
    expect(waiting(star)).to_contain_text("d20 + 4 against a hidden difficulty")
    press(star, "Defend")

    expect(log(star)).to_contain_text("Rolled behind the screen")
    expect(log(star)).to_contain_text("Bramble · Defend, against Toll goat")
    expect(log(star)).not_to_contain_text("Body +5")


def test_a_player_keeps_their_sheet_up_to_date(server, new_group):
    group = new_group(server, "roleplaying_is_magic")
    page = group.seat("Star Petal", PHONE)
    press(page, "Sheet")
    dialog(page).get_by_label("Experience bonus").fill("3")
    press(page, "Save bonuses")
    expect(log(page)).to_contain_text("Experience bonus")
    assert_accessible(page)
    press(page, "Reword the sheet")
    dialog(page).get_by_label("Skill 2").fill("Crosswords")
    send(page, "Save")
    send(page, "Close")

    task = page.get_by_role("form", name="Inkwell’s task")
    tick(task, "Mind")
    tick(task, "Crosswords")

    expect(task).to_contain_text("d20 + 8")
