import pytest
from pydantic import TypeAdapter, ValidationError

from rules.engine import Name, normalise_name


@pytest.mark.parametrize("name", ["Star\u200e", "St\u00adar", "\u2060Star", "Star\ufe0f", "Star \u3164"])
def test_a_mark_that_cannot_be_seen_makes_no_new_name(name):
    assert normalise_name(name) == normalise_name("Star")


@pytest.mark.parametrize("name", ["\u200e", "\u3164 \u3164", "\u2800"])
def test_a_name_that_cannot_be_seen_is_no_name(name):
    with pytest.raises(ValidationError):
        TypeAdapter(Name).validate_python(name)


def test_a_joined_emoji_stays_joined():
    assert TypeAdapter(Name).validate_python("🐈\u200d⬛") == "🐈\u200d⬛"
