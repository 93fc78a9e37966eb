"""Races, magic, experience and abilities. Each scenario reshapes one of the sample's characters."""

from rules.library import Listing
from rules.systems.roleplaying_is_magic.character.abilities import Ability
from tests.scenarios import Case
from tests.scenarios.roleplaying_is_magic import BODY, DIALOGS, called, drained, hidden, magic, threatened

MIST = {"aspects": ["Forge", "Water"], "ranges": ["contact"], "durations": ["temporary"]}
GLOW = {"aspects": ["Forge", "Light"], "ranges": ["contact"], "durations": ["instant"]}


def reshaped(table, name, **facts):
    character = table.character(name)
    return table.arrange(lambda draft: draft.update(character, sheet=character.sheet.but(**facts)))


def dragon(table, dragonheart):
    """Wren, with Heart 3 and at most 9 Willpower."""
    facts = {"heritage": "draconic", "dragonheart": dragonheart}
    return reshaped(table, "Wren", race="dragon", age="hatchling", wings=None, purpose="", dragon=facts)


def blank_flank(table, **crusade):
    return reshaped(table, "Inkwell", age="foal", purpose="", magic={}, spells=[], crusade=crusade)


def advancing(character):
    return [f"{DIALOGS}/advance/{character.id}"]


@magic("build_pony")
def a_dragon(table):
    rows = {"jobs": {"a": {"name": "Scribe"}}, "skills": {"a": {"name": "Gems", "level": 2}}}
    facts = {"race": "dragon", "points": {"body": 2}, "talents": ["Fast", "Wary"], "element": "Magic"}
    return Case("Juniper", name="Cinder", **facts, **rows)


@magic("buy_boost")
def a_bonus_for_the_scene(table):
    return Case("Star Petal", character=table.character("Inkwell"), boost="large")


@magic("buy_boost")
def secret_dragonheart(table):
    return Case("Juniper", character=dragon(table, table.secret(2, 5)), boost="dragonheart", insiders=["Juniper"])


@magic("advance")
def a_new_spell(table):
    inkwell = table.character("Inkwell")
    return Case("Star Petal", character=inkwell, kind="new_spell", name="Mist", design=MIST, dialogs=advancing(inkwell))


@magic("review_sheet")
def one_purchase_of_two_is_sent_back(table):
    inkwell = reshaped(table, "Inkwell", xp=30, newcomer=True)
    table.do("Star Petal", "advance", character=inkwell, kind="new_spell", name="Mist", design=MIST)
    table.do("Star Petal", "advance", character=inkwell, kind="new_skill", name="Jam")
    note = table.secret("Too strong", "Odd")
    return Case("GM", character=inkwell, approve=False, keep=["the Skill Jam"], note=note, insiders=["Star Petal"])


@magic("advance")
def a_dragon_is_taught(table):
    wren = dragon(table, 3)
    choice = "Telekinesis, from Inkwell"
    return Case("Juniper", character=wren, kind="taught_spell", choice=choice, dialogs=advancing(wren))


@magic("advance")
def from_a_library_with_a_hidden_listing(table):
    bramble, content = table.character("Bramble"), Ability(cost=5, bonus=2, uses=1)
    table.arrange(lambda draft: draft.add(Listing, name=table.secret("Curse", "Hex"), hidden=True, content=content))
    listing = table.arrange(lambda draft: draft.add(Listing, name="Sure hooves", content=content))
    return Case("Star", character=bramble, kind="ability", choice=str(listing.id), dialogs=advancing(bramble))


@magic("answer_check")
def improvised_with_a_borrowed_aspect(table):
    table.do("GM", "call_check", characters=[table.character("Inkwell")], difficulty=hidden(table))
    table.do("Star", "assist", prompt=table.prompt, character=table.character("Bramble"), lend=True)
    return Case("Star Petal", prompt=table.prompt, claim={"improvise": True, "design": MIST}, dice=[8])


@magic("allow_task")
def an_improvisation_adjusted(table):
    claim = {"improvise": True, "design": GLOW}
    table.do("Star Petal", "state_task", character=table.character("Inkwell"), doing="Glow", claim=claim)
    return Case("GM", prompt=table.prompt, claim=claim | {"design": GLOW | {"adjustment": 1}})


@magic("judge_check")
def a_crusade_with_no_difficulty(table):
    table.do("Star Petal", "loose_check", character=blank_flank(table), claim=BODY | {"purpose": True}, dice=[9])
    return Case("GM", prompt=table.prompt, succeeded=True)


def natural_20(table):
    table.do("Star", "loose_check", character=table.character("Bramble"), claim=BODY | {"willpower": True}, dice=[20])
    return table.prompt


@magic("temper_critical")
def bank_it(table):
    return Case("Star", prompt=natural_20(table))


@magic("let_critical_stand")
def keep_it(table):
    return Case("Star", prompt=natural_20(table))


@magic("tempt")
def into_a_secret_stage_of_greed(table):
    return Case("GM", character=dragon(table, table.secret(3, 11)), insiders=["Juniper"])


@magic("kindle")
def from_a_secret_store(table):
    return Case("Juniper", character=dragon(table, table.secret(5, 20)), points=3, insiders=["Juniper"])


@magic("stoke")
def into_willpower(table):
    drained(table, "willpower")
    return Case("Juniper", character=dragon(table, table.secret(6, 8)), points=2, insiders=["Juniper"])


@magic("resist_greed")
def a_little(table):
    return Case("Juniper", character=dragon(table, table.secret(12, 30)), points=1, insiders=["Juniper"])


@magic("resist")
def a_tough_dragon_stays_standing(table):
    content = {"rerolls": "fortitude", "prevents": "fortitude", "prevented": 1, "uses": 1}
    table.do("GM", "write_ability", character=dragon(table, 3), name="Hide", content=content)
    prompt = threatened(table, direct=True, loss=20)
    return Case("Juniper", prompt=prompt, claim={"abilities": ["Hide"], "reroll": "failure"}, burn=True, dice=[3, 4])


@magic("start_session")
def with_a_roll_for_a_surge(table):
    blank_flank(table)
    return Case("GM", dice=[15])


@magic("end_session")
def to_be_continued(table):
    table.do("GM", "start_session")
    return Case("GM")


@magic("end_episode")
def with_a_mark_due(table):
    inkwell = blank_flank(table, points=10)
    table.do("GM", "write_ability", character=inkwell, name="Timid", content={"flaw": True})
    return Case("GM", lessons=2, challenges=2, hardship=[inkwell], deeds={inkwell.id: 1})


@magic("surge")
def wild_magic(table):
    return Case("Star Petal", character=blank_flank(table, surge=True))


@magic("grant_cutie_mark")
def early(table):
    return Case("GM", character=blank_flank(table))


@magic("gain_cutie_mark")
def at_last(table):
    inkwell = blank_flank(table, granted=True)
    return Case("Star Petal", character=inkwell, purpose="To map", dialogs=[f"{DIALOGS}/cutie_mark/{inkwell.id}"])


@magic("grow_up")
def a_foal(table):
    inkwell = blank_flank(table)
    return Case("GM", character=inkwell, age="filly", dialogs=[f"{DIALOGS}/gm/grow_up/{inkwell.id}"])


@magic("grow_up")
def a_hatchling(table):
    wren = dragon(table, 3)
    return Case("GM", character=wren, age="drake", talent="Tough", dialogs=[f"{DIALOGS}/gm/grow_up/{wren.id}"])


@magic("write_ability")
def while_a_check_waits(table):
    wren = table.character("Wren")
    called(table)
    return Case("GM", character=wren, name="Daring", content={"bonus": 2}, dialogs=[f"{DIALOGS}/gm/ability/{wren.id}"])


def healer(table):
    content = {"pays": "energy", "paid": 1, "restores": "energy", "restored": 2, "uses": 1}
    table.do("GM", "write_ability", character=table.character("Bramble"), name="Carry", content=content)
    return {"character": table.character("Bramble"), "name": "Carry"}


@magic("use_ability")
def aid_a_friend(table):
    return Case("Star", **healer(table), friend=drained(table))


@magic("remove_ability")
def outgrown(table):
    return Case("GM", **healer(table))
