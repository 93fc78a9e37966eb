"""Changing a finished sheet, which is how characters advance. A player's change goes back to the GM."""

from rules.common.editing import Edit
from rules.common.lists import look_up, named
from rules.common.telling import note_sheet_readers
from rules.engine import Character, Command, Draft, Line, Name, Reader, Refusal, listed

from .character.creation import Scores, SkillPoints, Spending, by_name, spending, submit_sheet
from .character.sheet import MOST_TRAITS, Adjustment, Award, Points, Profile, Trait, sheet_of
from .house_rules.lists import Key, lists_of
from .house_rules.settings import house_rules

GM_FIELDS = ("own_attribute_cap", "earned_attribute_points", "earned_skill_points")


def _save(table: Draft, character: Character, sheet: Profile, what: str) -> None:
    submit_sheet(table, table.update(character, sheet=sheet))
    told = f"{table.seat.name} changes {character.name}’s sheet: {what}."
    note_sheet_readers(table, character, told)


def _numbers(sheet: Profile) -> dict[str, int]:
    return sheet.attributes | sheet.skills | {field.replace("_", " "): getattr(sheet, field) for field in GM_FIELDS}


def _differences(old: Profile, new: Profile) -> list[str]:
    before, after = _numbers(old), _numbers(new)
    moved = [(name, before.get(name, 0), after.get(name, 0)) for name in before | after]
    species = [f"species {new.species or 'left blank'}"] if old.species != new.species else []
    return species + [f"{name} {was} → {now}" for name, was, now in moved if was != now]


class ReviseSheet(Edit):
    sender = "player"

    character: int
    species: Line | None = None
    attributes: Scores
    skills: SkillPoints
    own_attribute_cap: Points | None = None
    earned_attribute_points: Award | None = None
    earned_skill_points: Award | None = None

    def preview(self, table: Reader) -> Spending:
        old, lists = sheet_of(table.character(self.character)), lists_of(table)
        self.check_unchanged({x.key: old.attributes[x.name] for x in lists.attributes}, self.attributes, "attributes.")
        self.check_unchanged({x.key: old.skills.get(x.name, 0) for x in lists.skills}, self.skills, "skills.")
        skills = old.skills | by_name(lists.skills, self.skills)
        new = old.but(
            attributes=old.attributes | by_name(lists.attributes, self.attributes),
            skills={name: points for name, points in skills.items() if points},
            **self.edits(old, "species", *GM_FIELDS),
        )
        return spending(house_rules(table), new, old)

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        if not table.is_gm and any(getattr(self, field) is not None for field in GM_FIELDS):
            raise Refusal("Only the GM awards points and changes a character’s cap.")
        plan = self.preview(table)
        if plan.problem and not table.is_gm:
            raise Refusal(plan.problem)
        if differences := _differences(sheet_of(character), plan.sheet):
            _save(table, character, plan.sheet, listed(differences))
        elif not character.approved:
            submit_sheet(table, character)


class AddTrait(Command):
    sender = "player"
    undoable = False

    character: int
    name: Name
    value: Adjustment
    on: Key = ""

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        sheet = sheet_of(character)
        if not self.value:
            raise Refusal("A modifier of 0 changes nothing. Make it a bonus or a penalty.")
        if named(sheet.traits, self.name):
            raise Refusal(f"{character.name} already has a modifier called {self.name}.")
        if len(sheet.traits) >= MOST_TRAITS:
            raise Refusal(f"A sheet holds at most {MOST_TRAITS} modifiers.")
        where = f" to {look_up(lists_of(table).rollable, self.on).name}" if self.on else ""
        trait = Trait(name=self.name, value=self.value, on=self.on)
        _save(table, character, sheet.but(traits=(*sheet.traits, trait)), f"adds {self.name}, {self.value:+}{where}")


class RemoveTrait(Command):
    sender = "player"
    undoable = False

    character: int
    name: Name

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        sheet = sheet_of(character)
        kept = tuple(each for each in sheet.traits if each.name != self.name)
        if kept == sheet.traits:
            raise Refusal(f"{character.name} has no modifier called {self.name}.")
        _save(table, character, sheet.but(traits=kept), f"removes {self.name}")
