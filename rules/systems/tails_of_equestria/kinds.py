"""The GM's editor for kinds. A change reaches only characters built afterwards."""

from typing import Annotated

from pydantic import Field

from rules.common.characters import Unfinished
from rules.common.lists import look_up
from rules.engine import Command, Draft, Line, Name, Record, Refusal

from .almanac import Kind, almanac, new_key, rewrite, with_listing
from .ladder import D4, D6, Size
from .sheet import Creature
from .talents import Talent, Tribe


class TalentRow(Record):
    """A line of a form. One with no name is unused."""

    name: Unfinished = ""
    die: Size = D6
    speciality: Line = ""
    scuffles: bool = False


TalentRows = Annotated[dict[str, TalentRow], Field(default_factory=dict, max_length=8)]


def talents_in(rows: dict[str, TalentRow]) -> tuple[Talent, ...]:
    return tuple(Talent.model_validate(row.__dict__) for row in rows.values() if row.name)


class SaveKind(Command):
    undoable = False

    key: int | None = None
    name: Name
    tribe: Tribe | None = None
    crystal: bool = False
    quirk: Line = ""
    talents: TalentRows

    def decide(self, table: Draft) -> None:
        kinds = almanac(table).kinds
        key = look_up(kinds, self.key).key if self.key else new_key(table)
        talents = Creature(body=D4, mind=D4, charm=D4, talents=talents_in(self.talents)).talents
        kind = Kind(key=key, name=self.name, tribe=self.tribe, crystal=self.crystal, quirk=self.quirk, talents=talents)
        rewrite(table, kinds=with_listing(kinds, kind))


class RemoveKind(Command):
    undoable = False

    key: int

    def decide(self, table: Draft) -> None:
        kinds = tuple(each for each in almanac(table).kinds if each.key != self.key)
        if not kinds:
            raise Refusal("Keep at least one kind to play.")
        rewrite(table, kinds=kinds)
