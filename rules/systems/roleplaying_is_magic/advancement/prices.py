"""Everything lasting that XP buys: its price, and the sheet that results."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.common.lists import named
from rules.engine import Refusal

from ..character.attributes import PRIMARIES
from ..character.origins import TALENTS
from ..character.race_gifts import with_aspects
from ..character.sheet import FLIGHT_ATTRIBUTES, Pony, Training
from ..character.spells import ASPECTS, Spell

Listed = Literal["primary", "job", "skill", "talent", "flight", "prodigy", "aspect", "spell"]
Trained = Literal["jobs", "skills"]
NEW_TRAINING: dict[Trained, int] = {"jobs": 10, "skills": 5}


class Deal(NamedTuple):
    label: str
    xp: int
    sheet: Pony  # with the purchase made, and the XP still to pay
    point: str = ""  # the free point that pays for it instead


def priced(label: str, cost: int, sheet: Pony) -> Deal:
    return Deal(label, sheet.price(cost), sheet)


def _magical(label: str, cost: int, sheet: Pony, pool: Literal["aspect_points", "spell_points"]) -> Deal:
    if sheet.magic and (points := getattr(sheet.magic, pool)):
        return Deal(label, 0, sheet.but(magic=sheet.magic.but(**{pool: points - 1})), pool[:-1].replace("_", " "))
    return priced(label, cost, sheet)


def _raised(sheet: Pony, field: str, row: Training | Spell) -> Pony:
    return sheet.but(
        **{field: tuple(each.but(level=row.level + 1) if each == row else each for each in getattr(sheet, field))}
    )


def _flight(sheet: Pony) -> Iterator[tuple[str, Deal]]:
    for attribute in FLIGHT_ATTRIBUTES:
        if sheet.wings and (score := getattr(sheet.wings, attribute)):
            label, wings = f"{attribute.title()} {score + 1}", sheet.wings.but(**{attribute: score + 1})
            if wings.points:
                yield attribute, Deal(label, 0, sheet.but(wings=wings.but(points=wings.points - 1)), "flight point")
            else:
                yield attribute, priced(label, 5, sheet.but(wings=wings))


def _offers(sheet: Pony, kind: Listed) -> Iterator[tuple[str, Deal]]:
    if kind == "primary":
        for primary in PRIMARIES:
            if (score := sheet.score(primary) + 1) < 100:
                yield primary, priced(f"{primary.title()} {score}", 10, sheet.but(**{primary: score}))
    elif kind in ("job", "skill"):
        for row in sheet.jobs if kind == "job" else sheet.skills:
            if (level := row.level + 1) < 100:
                cost = level + 2 if kind == "job" else level
                yield row.name, priced(f"{row.name} {level}", cost, _raised(sheet, f"{kind}s", row))
    elif kind == "talent":
        for talent in TALENTS:
            if talent not in sheet.talents:
                yield talent, priced(talent, 15, sheet.but(talents=(*sheet.talents, talent)))
    elif kind == "flight":
        yield from _flight(sheet)
    elif kind == "spell":
        for spell in sheet.spells:
            if (level := spell.level + 1) < 1000:
                cost, raised = max(level, spell.difficulty), _raised(sheet, "spells", spell)
                yield spell.name, _magical(f"{spell.name} {level}", cost, raised, "spell_points")
    elif kind == "aspect" and sheet.magic:
        for aspect in ASPECTS:
            if aspect not in sheet.magic.aspects:
                yield aspect, _magical(aspect, 5, with_aspects(sheet, aspect), "aspect_points")
    elif kind == "prodigy" and sheet.wings and sheet.crusade and not sheet.crusade.prodigy:
        yield "prodigy", Deal("Flight as a prodigy", 0, sheet.but(crusade=sheet.crusade.but(prodigy=True)))


def offers(sheet: Pony, kind: Listed) -> dict[str, Deal]:
    """What there is to choose from, of a kind that needs nothing written."""
    return dict(_offers(sheet, kind))


def _check_new(name: str, rows: tuple[Training | Spell, ...]) -> None:
    if not name:
        raise Refusal("Give it a name.")
    if named(rows, name):
        raise Refusal(f"{name} is already on the sheet. Raise its level instead.")


def new_training(sheet: Pony, field: Trained, name: str) -> Deal:
    rows = getattr(sheet, field)
    _check_new(name, rows)
    label = f"the {field[:-1].title()} {name}"
    return priced(label, NEW_TRAINING[field], sheet.but(**{field: (*rows, Training(name=name))}))


def new_spell(sheet: Pony, spell: Spell, forget: str | None) -> Deal:
    """A dragon's Mind limits both how hard a spell may be and how many they know."""
    if not sheet.magic and not sheet.dragon:
        raise Refusal("Only unicorns and dragons learn spells.")
    kept = tuple(each for each in sheet.spells if not sheet.dragon or each.name != forget)
    _check_new(spell.name, kept)
    if sheet.dragon and spell.difficulty > sheet.mind:
        raise Refusal(
            f"Difficulty {spell.difficulty} is too hard: a dragon learns none above their Mind, {sheet.mind}."
        )
    if sheet.dragon and len(kept) >= sheet.mind:
        raise Refusal(f"A dragon with Mind {sheet.mind} knows no more spells than that. Choose one to forget.")
    label = f"the spell {spell.name} (Difficulty {spell.difficulty})"
    return _magical(label, spell.difficulty, sheet.but(spells=(*kept, spell)), "spell_points")
