import pytest

from rules.common.approval import SheetReview, ask_for_approval, excesses_of
from rules.engine import Command, systems
from tests.rules.sandbox import Sandbox

SPECIAL = dict.fromkeys(["STR", "PER", "END", "CHA", "INT", "AGI", "LCK"], 5)
GIRL = {"fitness": 5, "intelligence": 6, "charisma": 6, "perception": 6, "dexterity": 6, "emotions": 6}
PONY = {
    "points": {"mind": 1, "body": 2},
    "talents": ["Strong", "Tough"],
    "jobs": {"0": {"name": "Baker", "level": 2}},
    "skills": {"0": {"name": "Icing", "level": 5}},
    "purpose": "To feed friends",
    "element": "Kindness",
}
BUILDS = {
    "fallout_equestria": (
        "build_wastelander",
        {"special": SPECIAL, "gifts": ["STR", "END"], "tagged": ["Melee", "Sneak", "Repair"]},
    ),
    "magical_girl": ("build_girl", {"attributes": GIRL, "abilities": ["Dodging", "Ward"]}),
    "roleplaying_is_magic": ("build_pony", PONY),
    "tails_of_equestria": (
        "build_pony",
        {"element": "Honesty", "special": {"listed": "Stout Heart"}, "quirks": ["Shy"]},
    ),
    "tecc": ("build_character", {"attributes": {"k1": 10, "k2": 8, "k3": 5}, "skills": {"k5": 5, "k6": 5, "k7": 2}}),
    "freeform": ("build_character", {}),
}


def built(system):
    table, (command, fields) = Sandbox(system), BUILDS[system]
    table.do("Juniper", command, name="Newcomer", **fields)
    return table, table.character("Newcomer")


@pytest.mark.parametrize("system", BUILDS)
def test_what_the_builder_makes_exceeds_nothing(system):
    table, character = built(system)

    assert excesses_of(table.table, character) == ()


@pytest.mark.parametrize(
    ("system", "changes", "excesses"),
    [
        ("fallout_equestria", {"level": 9, "natural_dt": 40}, ("level 9, not 1", "natural DT 40, not 0")),
        ("magical_girl", {"mep": 99}, ("MEP 99, not 10",)),
        ("roleplaying_is_magic", {"body": 8}, ("attribute points 8, not 3",)),
        ("tails_of_equestria", {"charm": 10}, ("trait upgrades 4, not 2",)),
        ("tecc", {"skills": {"Lore": 13}}, ("skill points 13, not 12", "Lore 13, not 5")),
    ],
)
def test_a_sheet_past_the_budgets_says_where(system, changes, excesses):
    table, character = built(system)

    assert excesses_of(table.table, character.but(sheet=character.sheet.but(**changes))) == excesses


def test_retiring_takes_a_sheet_off_the_gms_desk():
    table, character = built("tecc")

    table.do("Juniper", "retire_character", character=character)

    assert table.table.questions(SheetReview) == []


def test_a_verdict_settles_one_sheet_and_reaches_only_its_player():
    table, character = built("tecc")
    table.do("Star", "build_character", name="Another")

    entry = table.do("GM", "review_sheet", character=character, approve=False, note="Less Strength.")

    assert [review.character.name for _, review in table.table.questions(SheetReview)] == ["Another"]
    assert table.heard("Juniper", entry)[0].text == "The GM asks for changes to Newcomer’s sheet. Less Strength."
    assert table.heard("Star", entry) == []


class Redescribe(Command):
    sender = "player"

    def decide(self, table):
        ask_for_approval(table, table.update(table.view.mine[0], description="Taller"))


@pytest.mark.parametrize("approve", [True, False])
@pytest.mark.parametrize("game", [key for key, game in systems().items() if type(game).__module__.startswith("rules.")])
def test_in_every_game_a_review_blocks_no_retcon(game, approve):
    table = Sandbox(game, sample=True)
    before = table.view("Juniper").mine[0]
    change = table.run(table.seat("Juniper").id, Redescribe())
    table.do("GM", "review_sheet", character=before, approve=approve)

    table.do("GM", "retcon", entry=change.id)

    assert table.view("Juniper").mine[0] == before
