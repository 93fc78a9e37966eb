import pytest

import rules.common  # noqa: F401
from rules.engine import Refusal, parse, system_named


@pytest.mark.parametrize(
    ("command", "fields", "sentence"),
    [
        ("add_scene", {}, "Title is needed."),
        ("add_scene", {"title": " "}, "Title is needed."),
        ("add_scene", {"title": "x" * 61}, "Title is too long: the limit is 60 characters."),
        ("add_scene", {"title": 7}, "Title: input should be a valid string."),
        ("skip_time", {"days": "soon"}, "Days must be a whole number."),
        ("grant_level", {"characters": []}, "Characters: choose at least 1."),
        ("grant_level", {"characters": [1] * 51}, "Characters: choose at most 50."),
        ("take_gear", {"character": 1, "item": "x" * 31}, "Item is too long: the limit is 30 characters."),
        ("new_npc", {"name": "A base class"}, "This table has no such command. Reload the page."),
    ],
)
def test_a_bad_field_is_explained_in_a_sentence(command, fields, sentence):
    with pytest.raises(Refusal) as refusal:
        parse(system_named("fallout_equestria").key, command, fields)

    assert str(refusal.value) == sentence


def test_a_game_that_is_not_installed_is_named_with_those_that_are():
    with pytest.raises(Refusal, match=r"“chess”.*freeform"):
        system_named("chess")
