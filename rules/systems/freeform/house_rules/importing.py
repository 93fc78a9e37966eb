"""Rules and sheets that arrive from another campaign."""

from collections.abc import Callable, Sequence

from rules.common.lists import look_up, named, with_row
from rules.dice import DiceError
from rules.engine import Reader, Refusal, Sheet
from rules.library.definitions import Definitions, Keys, Term, Traveller

from ..character.sheet import FreeformSheet, maximum
from .editing import usable_in_formulas
from .formulas import REFERENCE, checked, keys_in, written
from .ruleset import Attribute, N, Ruleset, Track, key_for, ruleset

LARGEST_OWN_MAXIMUM = 1_000_000


def _rekeyed(formula: str, keys: Keys) -> str | None:
    """None if it reads an attribute that is not here."""
    if any(("attribute", key) not in keys for key in keys_in(formula)):
        return None
    return REFERENCE.sub(lambda match: f"@{{{keys['attribute', match[1]]}}}", formula)


def _joined(ours: tuple[N, ...], theirs: Sequence[N], adapt: Callable[[N], N], *, replace: bool) -> tuple[N, ...]:
    for row in theirs:
        old = named(ours, row.name)
        if old is None or replace:
            try:
                key = old.key if old else key_for(ours, None, row.name)
                ours = with_row(ours, adapt(row).but(key=key, name=old.name if old else row.name))
            except Refusal as refusal:
                raise Refusal(f"{row.name} cannot be added to the rules. {refusal}") from refusal
    return ours


class RulesetDefinitions(Definitions[Ruleset]):
    state = Ruleset

    def of(self, table: Reader) -> Ruleset:
        return ruleset(table)

    def terms(self, rules: Ruleset) -> list[Term]:
        kinds = {"attribute": rules.attributes, "track": rules.tracks, "roll": rules.rolls}
        return [Term(kind, each.key, each.name) for kind, rows in kinds.items() for each in rows]

    def merged(self, ours: Ruleset, theirs: Ruleset, *, replace: bool) -> Ruleset:
        """Each formula is checked as if the GM had typed it here."""
        rules = ours.but(attributes=_joined(ours.attributes, theirs.attributes, usable_in_formulas, replace=replace))

        def here(formula: str, *, dice: bool = True) -> str:
            try:
                return checked(written(formula, theirs), rules, dice=dice)
            except DiceError as error:
                raise Refusal(f"A formula in those rules cannot be rolled. {error}") from error

        def track(row: Track) -> Track:
            return row.but(maximum=row.maximum and here(row.maximum, dice=False))

        return rules.but(
            tracks=_joined(ours.tracks, theirs.tracks, track, replace=replace),
            rolls=_joined(ours.rolls, theirs.rolls, lambda row: row.but(formula=here(row.formula)), replace=replace),
            initiative=here(theirs.initiative) if replace else ours.initiative,
        )

    def implied(self, ours: Ruleset, theirs: Ruleset | None, traveller: Traveller) -> Ruleset:
        """A key was made from its attribute's first name, which is all that an older file says of it."""
        rules = theirs or Ruleset(tracks=())
        attributes, tracks = ({each.key for each in rows} for rows in (rules.attributes, rules.tracks))
        names = {each.key: each.name for each in ours.attributes}
        more_attributes = [
            Attribute(key=key, name=names.get(key) or key.replace("_", " ").strip().capitalize()[:60] or "Unnamed")
            for key in FreeformSheet.of(traveller.sheet).scores
            if key not in attributes
        ]
        more_tracks = [
            Track(key=each.key, name=each.label, maximum=str(each.maximum or ""), counts_up=each.counts_up)
            for each in traveller.tracks
            if each.key not in tracks
        ]
        return rules.but(attributes=(*rules.attributes, *more_attributes), tracks=(*rules.tracks, *more_tracks))

    def fitted(self, ours: Ruleset, theirs: Ruleset, traveller: Traveller) -> tuple[Sheet, list[str]]:
        old, keys = FreeformSheet.of(traveller.sheet), self.keys(ours, theirs)
        formulas = [(roll, _rekeyed(roll.formula, keys)) for roll in old.rolls]
        sheet = old.but(
            scores={keys["attribute", key]: score for key, score in old.scores.items() if ("attribute", key) in keys},
            maxima={keys["track", key]: most for key, most in old.maxima.items() if ("track", key) in keys},
            rolls=[roll.but(formula=formula) for roll, formula in formulas if formula is not None],
        )
        # An NPC stays as tough as it was, whatever formula this campaign has for the track.
        own_maxima = {
            each.key: min(each.maximum, LARGEST_OWN_MAXIMUM)
            for each in (traveller.tracks if traveller.npc else ())
            if each.maximum is not None and each.maximum != maximum(look_up(ours.tracks, each.key), ours, sheet)
        }
        lost = [look_up(theirs.attributes, key) for key in old.scores if ("attribute", key) not in keys]
        left = [f"the attribute {each.name}" for each in lost]
        left += [f"the roll {roll.name}" for roll, formula in formulas if formula is None]
        return sheet.but(maxima=sheet.maxima | own_maxima), left
