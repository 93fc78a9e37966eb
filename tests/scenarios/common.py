"""The commands that every game shares, and those that change seats."""

from functools import partial

from rules.common.approval import SheetReview
from rules.engine import Character, Prompt, Scene
from tests.scenarios import Case, scenario

common = partial(scenario, "roleplaying_is_magic")


def pony(table, seat="Juniper"):
    return next(each for each in table.table.party if each.seat == table.seat(seat).id)


def lurker(table):
    return next(each for each in table.table.cast if each.name.startswith("Lurker"))


def villain(table):
    """Hidden, with a secret name and secret numbers."""

    def add(draft):
        row = draft.add(Character, name=table.secret("Grimtooth", "Sly"), npc=True, hidden=True, scene=draft.scene_id)
        draft.fit_track(row, "rage", "Rage", table.secret(5, 9))
        return row

    return table.arrange(add)


def rope(table, owner):
    table.do("GM", "add_tool", owner=owner, name="Rope", kind="device")
    return table.table.tools(owner)[-1]


def harm(table):
    return table.do("GM", "adjust_track", character=pony(table), track="energy", by=-1)


@common("say")
def in_character_with_a_roll(table):
    return Case("Juniper", text="I *jump* [d20+2]", voice=pony(table), dice=[12])


@common("say")
def whisper_between_players(table):
    return Case("Juniper", text=f"/w Star Petal {table.secret('yes', 'no')}", insiders=["Juniper", "Star Petal"])


@common("say")
def blind_roll(table):
    return Case("Juniper", text="/br d20", dice=[table.secret(3, 17)])


@common("say")
def roll_for_the_gm(table):
    return Case("Juniper", text="/gr d20", dice=[table.secret(3, 17)], insiders=["Juniper"])


@common("say")
def hidden_villain_rolls(table):
    return Case("GM", text="/r d20", voice=villain(table), dice=[table.secret(3, 17)])


@common("say")
def hidden_villain_speaks(table):
    return Case("GM", text="Who goes there?", voice=villain(table))


@common("add_npc")
def hidden_extra(table):
    return Case("GM", name=table.secret("Troll", "Ogre"), hidden=True)


@common("edit_character")
def backstory(table):
    text = table.secret("An heir", "A spy")
    return Case("Juniper", character=pony(table), name="Wisp", backstory=text, insiders=["Juniper"])


@common("hide_character")
def reveal(table):
    row = table.arrange(lambda draft: draft.add(Character, name="Troll", npc=True, hidden=True))
    return Case("GM", character=row, hidden=False)


@common("assign_character")
def hand_over(table):
    return Case(
        "GM", character=pony(table), player=table.seat("Star"), dialogs=[f"table/dialogs/gm/manage/{pony(table).id}"]
    )


def ask_for_an_unplayed_pony(table):
    unplayed = pony(table)
    table.do("GM", "assign_character", character=unplayed)
    table.do("Juniper", "ask_to_play", character=unplayed)
    return unplayed


@common("ask_to_play")
def ask_to_play(table):
    return Case("Star", character=ask_for_an_unplayed_pony(table))


@common("assign_character")
def grant_a_request_to_play(table):
    return Case("GM", character=ask_for_an_unplayed_pony(table), player=table.seat("Juniper"))


@common("move_npc")
def travel_with_the_party(table):
    return Case("GM", character=lurker(table), dialogs=[f"table/dialogs/gm/manage/{lurker(table).id}"])


@common("retire_character")
def retire(table):
    return Case("Juniper", character=pony(table), dialogs=[f"table/dialogs/story/{pony(table).id}"])


@common("review_sheet")
def send_back(table):
    table.arrange(lambda draft: draft.add(Prompt, question=SheetReview(character=pony(table).who)))
    return Case(
        "GM", character=pony(table), approve=False, note=table.secret("Too strong", "Odd"), insiders=["Juniper"]
    )


@common("add_tool")
def own_tool(table):
    return Case("Juniper", owner=pony(table), name="Kite", kind="vehicle", dialogs=["table/dialogs/new_tool"])


@common("add_tool")
def villains_tool(table):
    return Case("GM", owner=villain(table), name=table.secret("Net", "Club"), kind="device")


@common("edit_tool")
def rename_tool(table):
    tool = rope(table, pony(table))
    return Case("Juniper", tool=tool, name="Long rope", quantity=2, dialogs=[f"table/dialogs/tool/{tool.id}"])


@common("hand_over_tool")
def give_tool(table):
    return Case("Juniper", tool=rope(table, pony(table)), to=pony(table, "Star"))


@common("remove_tool")
def drop_tool(table):
    return Case("Juniper", tool=rope(table, pony(table)))


@common("add_scene")
def prepare(table):
    return Case("GM", title=table.secret("The trap", "The feast"))


@common("edit_scene")
def retitle(table):
    return Case("GM", scene=table.table.scene, title="Dusk", notes=table.secret("It lies", "It sleeps"))


@common("go_live")
def next_scene(table):
    return Case("GM", scene=table.arrange(lambda draft: draft.add(Scene, title="Dawn", notes=table.secret("a", "b"))))


@common("go_live")
def a_scene_that_opens_later(table):
    scene = table.arrange(lambda draft: draft.add(Scene, title="Dawn", opens_at=draft.scene.time + 3600))
    return Case("GM", scene=scene, dialogs=[f"story/dialogs/gm/go_live/{scene.id}"])


@common("cancel_prompt")
def set_aside(table):
    return Case("GM", prompt=table.arrange(lambda draft: draft.ask(SheetReview(character=pony(table).who))))


@common("skip_time")
def a_night(table):
    return Case("GM", hours=8)


@common("edit_settings")
def rename_campaign(table):
    return Case("GM", name="Second season")


@common("adjust_track")
def tire_a_pony(table):
    return Case(
        "GM", character=pony(table), track="energy", by=-2, dialogs=[f"table/dialogs/gm/override/{pony(table).id}"]
    )


@common("adjust_track")
def hurt_a_hidden_villain(table):
    return Case("GM", character=villain(table), track="rage", by=table.secret(-1, -3))


@common("override")
def override_a_track(table):
    return Case("GM", character=pony(table), numbers={"tracks/courage": 0}, reason="A nightmare")


@common("retcon")
def take_back_two(table):
    first = harm(table)
    harm(table)
    return Case("GM", entry=first.id, dialogs=[f"table/dialogs/entry/{first.id}"])


@common("undo_retcon")
def think_again(table):
    return Case("GM", entry=table.do("GM", "retcon", entry=harm(table).id).id)


@common("adjust_track")
def while_a_retcon_is_asked_for(table):
    first = harm(table)
    table.do("Juniper", "request_retcon", entry=first.id)
    lurker = table.character(f"Lurker {table.secret('one', 'other')}")
    table.do("GM", "add_condition", character=lurker, label=table.secret("Asleep", "Hungry"))
    track = next(iter(table.table.tracks(pony(table))))
    return Case("GM", character=pony(table), track=track, by=-1, dialogs=[f"table/dialogs/entry/{first.id}"])


@common("request_retcon")
def ask(table):
    return Case("Juniper", entry=harm(table).id, reason=table.secret("Oops", "Misheard"), insiders=["Juniper"])


@common("decline_request")
def let_it_stand(table):
    table.do("Juniper", "request_retcon", entry=harm(table).id)
    return Case("GM", prompt=table.prompt)


@common("withdraw_request")
def never_mind(table):
    table.do("Juniper", "request_retcon", entry=harm(table).id)
    return Case("Juniper", prompt=table.prompt)


@common("correct")
def amend(table):
    return Case("GM", entry=table.do("Star", "say", text="A blue gem").id, text="It was red.")


@common("correct")
def amend_a_secret(table):
    return Case("GM", entry=table.do("GM", "say", text="/br d6").id, text=table.secret("High", "Low"))


@common("join")
def newcomer(table):
    return Case(None, name="Moss", role="player", invitation=0)


@common("claim_seat")
def first_visit(table):
    return Case(None, seat=table.seat("Star"), dialogs=[f"table/dialogs/gm/seat/{table.seat('Star').id}"])


@common("add_seat")
def save_a_seat(table):
    return Case("GM", name="Moss")


@common("rename_seat")
def new_name(table):
    return Case("Star", name="Comet")


@common("lock_table")
def lock(table):
    return Case("GM", locked=True)


@common("replace_invitation")
def new_invitation(table):
    return Case("GM")


@common("replace_seat_link")
def new_link(table):
    return Case("GM", seat=table.seat("Star"))


@common("confirm_seat")
def vouch(table):
    def seal(draft):
        return draft.update(table.seat("Star"), claimed=True, witnesses=(table.seat("Juniper").id,))

    return Case("Juniper", seat=table.arrange(seal), link=0)


@common("set_role")
def co_gm(table):
    return Case("GM", seat=table.seat("Star"), role="gm")


@common("remove_seat")
def remove(table):
    return Case("GM", seat=table.seat("Star"))
