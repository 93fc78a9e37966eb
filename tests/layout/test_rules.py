from pathlib import Path

import pytest

from rules.engine import commands, systems

SYSTEMS = Path(__file__).parents[2] / "rules/systems"
CHAPTERS = {"character", "checks", "conflict", "harm", "gear", "advancement"}
BESIDE = {"__init__", "game", "house_rules", "sample", "upgrades"}


@pytest.mark.parametrize("key", systems())
def test_a_game_has_only_the_usual_chapters(key):
    found = {file.relative_to(SYSTEMS / key).parts[0].removesuffix(".py") for file in (SYSTEMS / key).rglob("*.py")}

    assert {"character", "checks", "game", "sample"} <= found <= CHAPTERS | BESIDE


def test_the_kit_holds_no_command_but_the_one_that_games_extend():
    systems()  # registers every command

    assert [name for name, kind in commands().items() if kind.__module__.startswith("rules.common")] == ["add_npc"]
