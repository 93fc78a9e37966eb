"""What a player may put on a sheet."""

from typing import NamedTuple

from rules.common.approval import Allowance
from rules.engine import Character, Reader

from .house_rules import BoardRules, house_rules
from .sheet import Profile, sheet_of


class Spending(NamedTuple):
    sheet: Profile
    attribute_points_left: int
    skill_points_left: int
    problem: str | None


def spending(rules: BoardRules, sheet: Profile, before: Profile | None = None) -> Spending:
    """What the GM has already allowed, `before`, stays allowed, even where it is past a budget or a cap."""
    scores, skills = (before.attributes, before.skills) if before else ({}, {})
    attribute_points = max(rules.attribute_points + sheet.earned_attribute_points, sum(scores.values()))
    skill_points = max(rules.skill_points + sheet.earned_skill_points, sum(skills.values()))
    attributes_left = attribute_points - sum(sheet.attributes.values())
    skills_left = skill_points - sum(sheet.skills.values())
    cap = sheet.own_attribute_cap or rules.attribute_cap
    problems = [
        f"{name} must be from {rules.attribute_minimum} to {cap}."
        for name, score in sheet.attributes.items()
        if score != scores.get(name) and not rules.attribute_minimum <= score <= cap
    ]
    problems += [
        f"{name} can have at most {rules.skill_cap} points."
        for name, points in sheet.skills.items()
        if points > max(rules.skill_cap, skills.get(name, 0))
    ]
    problems += [
        f"That is {-left} {kind} point{'s' if left < -1 else ''} too many."
        for kind, left in (("attribute", attributes_left), ("skill", skills_left))
        if left < 0
    ]
    return Spending(sheet, attributes_left, skills_left, next(iter(problems), None))


def allowances_of(table: Reader, character: Character) -> list[Allowance]:
    sheet, rules = sheet_of(character), house_rules(table)
    return [
        Allowance("attribute points", sum(sheet.attributes.values()), rules.attribute_points),
        Allowance("skill points", sum(sheet.skills.values()), rules.skill_points),
        *(Allowance(name, score, rules.attribute_cap) for name, score in sheet.attributes.items()),
        *(Allowance(name, points, rules.skill_cap) for name, points in sheet.skills.items()),
        Allowance("earned points", sheet.earned_attribute_points + sheet.earned_skill_points, 0),
        Allowance("attribute cap", sheet.own_attribute_cap, rules.attribute_cap),
        Allowance("modifiers", len(sheet.traits), 0),
    ]
