from rules.engine import Record, Seat
from rules.engine.entities import ENTITIES
from rules.engine.references import references_of
from tests.archive.travel import exported, imported
from tests.live.stage import Stage
from vtt.archive.format import row_kinds
from vtt.archive.references import broken_references


def test_every_field_that_is_named_after_a_kind_of_row_declares_it():
    likely = {*ENTITIES, *(f"{name}s" for name in ENTITIES), "owner", "author"} - {"entry"}
    undeclared = [
        (kind.entity, name)
        for kind in row_kinds().values()
        for name, field in kind.model_fields.items()
        if name in likely and field.annotation in (int, int | None, tuple[int, ...]) and name not in references_of(kind)
    ]
    assert undeclared == []


def test_a_field_that_declares_nothing_is_only_a_number():
    class Coach(Record):
        seat: int
        scene: int

    assert not list(broken_references(Coach(seat=14, scene=3), {3: Seat(id=3, name="Star", role="player")}))


def test_a_split_party_imports_where_the_game_settles_each_group(staged):
    stage = Stage("fallout_equestria")
    stage.do("GM", "split_party", characters=stage.table.party[:1], title="The vault")

    assert imported(exported(stage)).table.is_split
