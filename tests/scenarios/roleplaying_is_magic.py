"""In the sample, Juniper plays Wren, Star plays Bramble and Star Petal plays Inkwell."""

from functools import partial

from tests.scenarios import Case, scenario

magic = partial(scenario, "roleplaying_is_magic")
DIALOGS = "systems/roleplaying_is_magic/dialogs"
BODY = {"attributes": ["body"]}


def hidden(table):
    """A difficulty that any ordinary roll misses, whichever value it has."""
    return {"step": table.secret(60, 70), "hidden": True}


def tool(table, name):
    return next(each for each in table.table.tools_at_hand(table.character("Wren")) if each.name == name)


def task(table, **fields):
    claim = {**BODY, "talents": ["Fast"], "tools": [tool(table, "Goggles"), tool(table, "Scarf")], "willpower": True}
    intent = {"outcome": "Reach the cart", "secondary": "Be seen", "weakness": "overextending"}
    return {"character": table.character("Wren"), "doing": "Dive", "intent": intent, "claim": claim, **fields}


def stated(table):
    table.do("Juniper", "state_task", **task(table))
    return table.prompt


def called(table):
    table.do("GM", "call_check", characters=[table.character("Wren")], basis=["mind"], difficulty=hidden(table))
    return table.prompt


def threatened(table, name="Wren", **fields):
    secrets = {"difficulty": hidden(table), "danger": "Lightning"}
    table.do("GM", "threaten", characters=[table.character(name)], **secrets | fields)
    return table.prompt


def group_turn(table):
    table.do("GM", "start_action")
    table.do("GM", "next_phase", leaving="gm")


def drained(table, track="energy"):
    table.do("GM", "adjust_track", character=table.character("Wren"), track=track, by=-99)
    return table.character("Wren")


def secret_serpent(table):
    serpent = table.character("Storm serpent")
    sheet = serpent.sheet.but(body=table.secret(50, 60))
    return table.arrange(lambda draft: draft.update(serpent, name=table.secret("Coil", "Gale"), sheet=sheet))


@magic("build_pony")
def a_second_character(table):
    return Case(
        "Juniper",
        name="Clover",
        race="pegasus",
        points={"body": 3},
        talents=["Fast", "Wary"],
        jobs={"row1": {"name": "Courier"}},
        skills={"row1": {"name": "Maps"}},
        purpose="To arrive in time",
        element="Loyalty",
        backstory=table.secret("An heir", "A runaway"),
        insiders=["Juniper"],
    )


@magic("add_npc")
def in_sight_with_secret_stats(table):
    return Case("GM", name="Bear", preset="creature", stats={"mind": 1, "body": table.secret(5, 8), "heart": 2})


@magic("add_npc")
def out_of_sight(table):
    return Case("GM", name=table.secret("Troll", "Ogre"), hidden=True)


@magic("reword_sheet")
def rename_a_skill(table):
    wren = table.character("Wren")
    return Case("Juniper", character=wren, skills={"0": "Diving"}, dialogs=[f"{DIALOGS}/reword/{wren.id}"])


@magic("call_check")
def hidden_and_hindered(table):
    difficulty = hidden(table) | {"hindering": {tool(table, "Rocky ledge").id: "makeshift"}}
    return Case("GM", characters=table.table.party, difficulty=difficulty)


@magic("call_check")
def impossible_looks_like_any_hidden_difficulty(table):
    difficulty = table.secret({"step": "impossible"}, {"step": 20, "hidden": True})
    return Case("GM", characters=[table.character("Wren")], difficulty=difficulty)


@magic("answer_check")
def assisted_against_a_hidden_difficulty(table):
    table.do("Star", "assist", prompt=called(table), character=table.character("Bramble"))
    claim = {"talents": ["Wary"], "tools": [tool(table, "Signal flare")], "purpose": True, "willpower": True}
    return Case("Juniper", prompt=table.prompt, claim=claim, dice=[5, 9])


@magic("state_task")
def with_everything(table):
    return Case("Juniper", **task(table))


@magic("loose_check")
def natural_20_on_the_groups_turn(table):
    group_turn(table)
    return Case("Juniper", **task(table, against=20), dice=[20])


@magic("loose_check")
def hidden_aggressor(table):
    serpent, wren = secret_serpent(table), table.character("Wren")
    return Case("GM", character=serpent, opponent=wren, claim=BODY, dice=[table.secret(4, 17)])


@magic("gather_friends")
def before_a_loose_check(table):
    return Case("Juniper", **task(table))


@magic("withdraw_request")
def second_thoughts(table):
    return Case("Juniper", prompt=stated(table))


@magic("allow_task")
def regraded_and_hidden(table):
    goggles = tool(table, "Goggles")
    claim = {**BODY, "tools": [goggles], "grades": {goggles.id: "superior"}}
    return Case("GM", prompt=stated(table), difficulty=hidden(table), claim=claim)


@magic("waive_check")
def no_roll_needed(table):
    group_turn(table)
    return Case("GM", prompt=stated(table))


@magic("decline_request")
def try_something_else(table):
    return Case("GM", prompt=stated(table))


@magic("assist")
def a_stated_task(table):
    return Case("Star", prompt=stated(table), character=table.character("Bramble"))


@magic("stop_assisting")
def step_back(table):
    fields = {"prompt": called(table), "character": table.character("Bramble")}
    table.do("Star", "assist", **fields)
    return Case("Star", **fields)


@magic("defend")
def against_something_unseen(table):
    table.do(
        "GM", "loose_check", character=secret_serpent(table), opponent=table.character("Wren"), claim=BODY, dice=[9]
    )
    return Case("Juniper", prompt=table.prompt, claim=BODY, dice=[12])


@magic("defend")
def an_npc_behind_the_screen(table):
    table.do(
        "Juniper", "loose_check", **task(table, claim=BODY, opponent=table.character("Barley the miller")), dice=[2]
    )
    return Case("GM", prompt=table.prompt, claim=BODY, dice=[table.secret(12, 17)])


@magic("grant_partial_success")
def a_near_miss(table):
    return Case("GM", entry=table.do("Juniper", "answer_check", prompt=called(table), dice=[10]).id)


@magic("threaten")
def a_pony_and_a_hidden_npc(table):
    characters = [table.character("Wren"), secret_serpent(table)]
    return Case("GM", characters=characters, difficulty=hidden(table), loss=table.secret(2, 5))


@magic("react")
def fail_to_dodge(table):
    return Case("Juniper", prompt=threatened(table, loss=table.secret(2, 5)), claim=BODY, how="Duck", dice=[10])


@magic("accept_harm")
def stand_firm(table):
    return Case("Juniper", prompt=threatened(table))


@magic("shield")
def step_in_front(table):
    return Case("Star", friends_prompt=threatened(table), prompt=threatened(table, "Bramble", harm="none"))


@magic("resist")
def fall_in_the_action(table):
    group_turn(table)
    return Case("Juniper", prompt=threatened(table, direct=True, loss=9), dice=[10])


@magic("resist")
def the_last_one_standing_falls(table):
    group_turn(table)
    party = table.table.party
    table.arrange(lambda draft: draft.set_scene_state(draft.scene.state.but(winded=[each.id for each in party])))
    table.arrange(lambda draft: [draft.set_track(each, "energy", 0) for each in party[1:]])
    return Case("Juniper", prompt=threatened(table, direct=True, loss=9), dice=[1])


@magic("waive_loss")
def a_good_rationale(table):
    prompt = threatened(table, direct=True, difficulty={"step": table.secret(5, 10), "hidden": True})
    return Case("GM", entry=table.do("Juniper", "resist", prompt=prompt, dice=[10]).id)


@magic("start_action")
def from_narrative_mode(table):
    return Case("GM")


@magic("next_phase")
def into_reactions(table):
    table.do("GM", "start_action")
    threatened(table)
    return Case("GM", leaving="gm")


@magic("next_phase")
def into_a_new_round(table):
    group_turn(table)
    table.do("GM", "next_phase", leaving="group")
    return Case("GM", leaving="consequences")


@magic("pass_turn")
def hold_back(table):
    group_turn(table)
    return Case("Juniper", character=table.character("Wren"))


@magic("set_factions")
def a_quarrel(table):
    group_turn(table)
    return Case("GM", aggressors=[table.character("Bramble")])


@magic("end_action")
def victory(table):
    group_turn(table)
    return Case("GM", won=True, embodied=[drained(table, "willpower")])


@magic("second_wind")
def back_up(table):
    wren = drained(table)
    group_turn(table)
    return Case("Juniper", character=wren, reason="My friends need me")


@magic("restore_faith")
def a_kind_word(table):
    wren = drained(table, "fortitude")
    group_turn(table)
    return Case("Star", character=table.character("Bramble"), friend=wren, words="Up you get")


@magic("propose_rest")
def a_nap(table):
    wren = drained(table)
    return Case("Juniper", character=wren, track="energy", activity="A nap", dialogs=[f"{DIALOGS}/rest/{wren.id}"])


@magic("allow_rest")
def sleep_well(table):
    table.do("Juniper", "propose_rest", character=drained(table), track="energy", activity="A nap")
    return Case("GM", prompt=table.prompt)


@magic("grant_rest")
def soup(table):
    return Case("GM", characters=[drained(table)], tracks=["energy"], activity="Hot soup")


@magic("end_episode")
def lessons_learned(table):
    drained(table, "willpower")
    return Case("GM")


@magic("loose_check")
def an_aggressor_with_no_stats(table):
    table.do("GM", "add_npc", name="Crow")
    crow, wren = table.character("Crow"), table.character("Wren")
    dialogs = [f"{DIALOGS}/gm/npc_check/{crow.id}"]
    return Case("GM", character=crow, opponent=wren, dice=[table.secret(4, 17)], dialogs=dialogs)
