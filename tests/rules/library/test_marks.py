import pytest
from pydantic import ValidationError

from rules.engine import Refusal
from rules.library.marks import KeptCondition, kept_marks
from rules.library.npcs import NpcTemplate


def test_a_kept_condition_ends_when_its_time_is_up(table, pony):
    marks = [KeptCondition(label="Soaked", seconds_left=60), KeptCondition(label="Cursed")]
    table.arrange(lambda draft: [mark.give(draft, pony) for mark in marks])

    table.do("GM", "skip_time", minutes=1)

    assert [each["label"] for each in kept_marks(table.table, pony)["conditions"]] == ["Cursed"]


def test_a_secret_is_not_put_on_a_sheet_that_its_player_reads(table, pony):
    with pytest.raises(Refusal, match="cannot be secret"):
        table.arrange(lambda draft: KeptCondition(label="Cursed", secret=True).give(draft, pony))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"counters": [{"label": "Apples", "current": 6, "maximum": 5}]}, "above its maximum"),
        ({"conditions": [{"label": "Soaked"}, {"label": "SOAKED"}]}, "the same label"),
        ({"tracks": [{"key": "hp", "label": "HP", "current": 6, "maximum": 5}]}, "from 0 to 5"),
    ],
)
def test_a_template_holds_only_what_play_could_have_made(fields, words):
    with pytest.raises(ValidationError, match=words):
        NpcTemplate(**fields)
