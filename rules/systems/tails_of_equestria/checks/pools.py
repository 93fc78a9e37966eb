"""From a sheet and what its player claims to the dice that are thrown."""

from typing import Annotated

from pydantic import Field

from rules.common.refusing import refuse_if
from rules.engine import Character, Reader, Record, Refusal

from ..character.sheet import creature, talent_of
from ..character.talents import TRAITS, Talent
from ..gear.tools import Situation, at_hand, worn
from ..house_rules import house_rules
from .dice import D4, D20, Die, Pool, dice_of, shifted

MOST_TALENTS = 3
Title = Annotated[str, Field(min_length=1, max_length=400)]  # a trait, or a talent's title
Shift = Annotated[int, Field(ge=-3, le=3)]


class Claim(Record):
    talents: tuple[Title, ...] = Field(default=(), max_length=MOST_TALENTS)
    kit: int | None = None


class Conditions(Record):
    shift: Shift = 0
    situation: Situation = ""
    untrained: bool = False  # the GM allows a d4 for a missing talent


def basis_label(basis: str) -> str:
    return basis.title() if basis in TRAITS else basis


def basis_die(character: Character, basis: str, untrained: bool) -> int:
    sheet = creature(character)
    if basis in TRAITS:
        return sheet.trait(basis)
    if talent := sheet.talent(basis):
        return talent.die
    if not untrained:
        raise Refusal(f"{character.name} has no {basis}, so cannot try unless the GM allows an untrained d4.")
    return D4


def extra_talents(character: Character, basis: str) -> list[Talent]:
    joining = basis if basis in TRAITS else "talent"
    sheet = creature(character)
    return [each for each in sheet.talents if joining in each.rule.joins and each != sheet.talent(basis)]


def claimed_talents(character: Character, basis: str, claim: Claim) -> list[Talent]:
    talents = list(dict.fromkeys(talent_of(character, title) for title in claim.talents))
    for talent in talents:
        if talent not in extra_talents(character, basis):
            raise Refusal(f"{talent.title} does not add to a roll of {basis_label(basis)}.")
        refuse_if(talent.why_not_now)
    return talents


def _shifts(table: Reader, character: Character, claim: Claim, conditions: Conditions) -> dict[str, int]:
    """The upgrades and downgrades of the whole roll, by what the card calls them."""
    shifts = {}
    if conditions.shift:
        shifts[
            f"{'Upgraded' if conditions.shift > 0 else 'Downgraded'} ×{abs(conditions.shift)}".removesuffix(" ×1")
        ] = conditions.shift
    if claim.kit:
        kit = next((tool for tool in at_hand(table, character.id, "kit") if tool.id == claim.kit), None)
        if kit is None:
            raise Refusal(f"{character.name} has no such kit at hand.")
        shifts[f"{kit.name} upgrades it"] = 1
    return shifts


def _upgraded(size: int, steps: int) -> tuple[int, bool]:
    """A roll's upgrades stop at the d20, and past it grant a reroll."""
    moved, ceiling = shifted(size, steps), max(size, D20)
    return min(moved, ceiling), moved > ceiling or (steps > 0 and size >= D20)


def build_pool(table: Reader, character: Character, basis: str, claim: Claim, conditions: Conditions) -> Pool:
    talents = claimed_talents(character, basis, claim)
    parts = [(basis, basis_die(character, basis, conditions.untrained))]
    parts += [(talent.title, talent.die) for talent in talents if not talent.rerolls]
    reroll = next((talent.title for talent in talents if talent.rerolls), "")
    shifts = _shifts(table, character, claim, conditions)
    notes, steps, pieces = list(shifts), sum(shifts.values()), worn(table, character)
    if basis not in TRAITS and not creature(character).talent(basis):
        notes.append("Untrained")
    burdens = [
        next((name for name, piece in pieces if piece.hampers(title, conditions.situation)), "") for title, _ in parts
    ]
    notes += [
        f"{burden} downgrades {basis_label(title)}" for (title, _), burden in zip(parts, burdens, strict=True) if burden
    ]
    keep_lower = False
    if house_rules(table).advantage_rules:
        if edge := steps - any(burdens):
            parts *= 2 if len(parts) == 1 else 1
            keep_lower = edge < 0
            notes.append("Disadvantage" if keep_lower else "Advantage")
    else:
        for place, ((title, size), burden) in enumerate(zip(parts, burdens, strict=True)):
            moved, past_d20 = _upgraded(size, steps - bool(burden))
            parts[place] = title, moved
            reroll = reroll or ("an upgraded d20" if past_d20 else "")
    dice = [
        Die(label=basis_label(title), sides=sides, part=part)
        for part, (title, size) in enumerate(parts)
        for sides in dice_of(size)
    ]
    return Pool(dice=tuple(dice), keep_lower=keep_lower, reroll=reroll, notes=tuple(notes))
