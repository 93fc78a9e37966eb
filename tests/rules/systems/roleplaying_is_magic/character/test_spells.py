import pytest

from rules.systems.roleplaying_is_magic.character.spells import EFFECTS, SUBJECTS, TELEKINESIS, Design

FIRE = {"aspects": ["Animate", "Forge", "Heat"], "ranges": ["contact"], "durations": ["instant"]}


@pytest.mark.parametrize(
    ("changes", "difficulty"),
    [
        ({"ranges": ["amniomorphic"], "durations": ["temporary"]}, 5),
        ({"ranges": ["amniomorphic", "spectacle"], "durations": ["concentration"]}, 5),
        ({"durations": ["concentration", "persistent"]}, 5),
        ({"durations": ["temporary"], "further_scenes": 2}, 6),
        ({"further_scenes": 2}, 3),
        ({"adjustment": -9}, 1),
        ({"aspects": ["Forge", "Heat", "Heat"], "ranges": ["spectacle", "spectacle"]}, 4),
    ],
)
def test_difficulty_adds_aspects_ranges_and_durations(changes, difficulty):
    assert Design(**FIRE | changes).difficulty == difficulty


def test_there_are_25_aspects_and_telekinesis_is_the_easiest_spell():
    assert (len(EFFECTS), len(SUBJECTS), TELEKINESIS.difficulty, TELEKINESIS.problem) == (8, 17, 1, None)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"aspects": ["Forge"]}, "one Subject"),
        ({"aspects": ["Heat"]}, "one Effect"),
        ({"aspects": ["Telekinesis", "Heat"]}, "never combined"),
        ({"ranges": []}, "range"),
        ({"durations": []}, "duration"),
    ],
)
def test_an_unfinished_design_says_what_it_lacks(changes, problem):
    assert problem in Design(**FIRE | changes).problem
