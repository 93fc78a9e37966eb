"""What a player may put on a sheet."""

from typing import NamedTuple

from .house_rules import BoardRules
from .sheet import Profile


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
