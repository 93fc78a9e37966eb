import pytest
from pydantic import ValidationError

from rules.engine import Character, Event, Sheet, systems


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ({"type": "chess.piece", "version": 1, "data": {}}, "no kind of sheet"),
        ({"type": "freeform.customs", "version": 1, "data": {}}, "no kind of sheet"),
        ({"type": "freeform.persona", "version": 2, "data": {}}, "newer Paddock"),
        ({"concept": "Untagged"}, "a type, a version and data"),
    ],
)
def test_a_stored_value_must_be_of_a_known_kind_and_version(sheet, words):
    systems()

    with pytest.raises(ValidationError, match=words):
        Character(id=1, name="Wren", sheet=sheet)


def test_two_classes_cannot_share_a_tag():
    with pytest.raises(TypeError, match="Two classes are tagged notice"):
        type("Notice", (Event,), {"__module__": "rules.chat.messages"})


def test_narrowing_to_the_wrong_kind_fails_at_once():
    with pytest.raises(TypeError, match="Expected sheet"):
        Sheet.of(None)
