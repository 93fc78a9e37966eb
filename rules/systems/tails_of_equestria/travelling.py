"""Kinds that arrive from another campaign. A sheet has its own copy of what its kind gave it."""

from rules.common.lists import named, with_row
from rules.engine import Reader
from rules.library.definitions import Definitions, Term, Traveller

from .almanac import Almanac, almanac
from .ladder import D4
from .sheet import Creature


class KindDefinitions(Definitions[Almanac]):
    state = Almanac

    def of(self, table: Reader) -> Almanac:
        return almanac(table)

    def terms(self, rules: Almanac) -> list[Term]:
        return [Term("kind", str(each.key), each.name) for each in rules.kinds]

    def merged(self, ours: Almanac, theirs: Almanac, *, replace: bool) -> Almanac:
        """Imported kinds count down from -1, so that none takes a key that the editor will give out."""
        kinds = ours.kinds
        for kind in theirs.kinds:
            Creature(body=D4, mind=D4, charm=D4, talents=kind.talents)  # refuses talents that no sheet could hold
            old = named(kinds, kind.name)
            if old is None or replace:
                kinds = with_row(kinds, kind.but(key=old.key if old else min(0, *(each.key for each in kinds)) - 1))
        return ours.but(kinds=kinds)

    def implied(self, ours: Almanac, theirs: Almanac | None, traveller: Traveller) -> Almanac:
        return theirs or ours

    def carry(self, ours: Almanac, theirs: Almanac | None, traveller: Traveller) -> tuple[Traveller, list[str]]:
        return traveller, []
