import pytest

from rules.engine import Refusal


@pytest.mark.parametrize(
    ("command", "fields", "words"),
    [
        ("skip_time", {}, "how long"),
        ("skip_time", {"days": 4_000}, "ten years"),
        ("set_clock", {"at": "19:40"}, "already Day 1, 19:40"),
    ],
)
def test_a_skip_of_no_time_or_too_much_is_refused(table, command, fields, words):
    with pytest.raises(Refusal, match=words):
        table.do("GM", command, **fields)
