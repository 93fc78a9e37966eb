import pytest

from rules.engine import Refusal


def test_a_full_track_goes_no_higher(table, pony):
    with pytest.raises(Refusal, match="Energy is already 6"):
        table.do("GM", "adjust_track", character=pony, track="energy", by=1)


def test_a_track_that_the_game_lacks_is_refused(table, pony):
    with pytest.raises(Refusal, match="no such track"):
        table.do("GM", "adjust_track", character=pony, track="mana", by=1)
