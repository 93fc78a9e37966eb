"""Changes to a finished sheet. Its numbers are the GM's to override."""

from typing import Literal

from pydantic import Field

from rules.common.approval import ask_for_approval
from rules.common.editing import Edit
from rules.common.refusing import refuse_if
from rules.common.telling import note_sheet_readers
from rules.engine import Character, Command, Content, Draft, Line, Refusal

from ..checks.dice import D4, Size, die_name
from ..checks.pools import Title
from .sheet import Element, creature, pony, talent_of
from .talents import Talent, TalentChoice


class RewordSheet(Edit):
    """Quirks and specialities go by place. A blank quirk is dropped, and the place after the last adds one."""

    sender = "player"

    character: int
    cutie_mark: Line | None = None
    element: Element | None = None
    quirks: dict[int, Line] = Field(default_factory=dict, max_length=31)
    specialities: dict[int, Line] = Field(default_factory=dict, max_length=40)

    def merged(self, current: list[str], sent: dict[int, str], prefix: str) -> dict[int, str]:
        self.check_unchanged(
            {str(at): text for at, text in enumerate(current)}, {str(at): text for at, text in sent.items()}, prefix
        )
        return dict(enumerate(current)) | sent

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        sheet = pony(character)
        quirks = tuple(filter(None, self.merged(list(sheet.quirks), self.quirks, "quirks.").values()))
        specialities = self.merged([each.speciality for each in sheet.talents], self.specialities, "specialities.")
        talents = tuple(each.but(speciality=specialities[at]) for at, each in enumerate(sheet.talents))
        problems = [None if quirks else "Keep at least one quirk.", *(each.why_not_written for each in talents)]
        refuse_if(next(filter(None, problems), None))
        reworded = sheet.but(quirks=quirks, talents=talents, **self.edits(sheet, "cutie_mark", "element"))
        if reworded != sheet:
            ask_for_approval(table, table.update(character, sheet=reworded))
            table.note(f"{table.seat.name} rewords {character.name}’s sheet.")


def teach(table: Draft, character: Character, talent: Talent) -> None:
    refuse_if(talent.why_not_written)
    sheet = creature(character)
    table.update(character, sheet=sheet.but(talents=(*sheet.talents, talent)))
    note_sheet_readers(table, character, f"{character.name} gains {talent.title} {die_name(talent.die)}.")


class OwnTalent(Content):
    """A talent in the group's library. Its note becomes its speciality."""

    label = "Talent"
    plural = "Talents"

    die: Literal["d4", "d6", "d8", "d10", "d12", "d20"] = "d4"
    rerolls: bool = Field(default=False, title="Gives a reroll, not a die")
    scuffles: bool = Field(default=False, title="An NPC rolls it in scuffles")
    reduction: int = Field(default=0, ge=0, le=99, title="Stamina saved on a blow")

    @property
    def summary(self) -> str:
        return "a reroll" if self.rerolls else self.die

    def give(self, table: Draft, character: Character, name: str, note: str) -> None:
        facts = {"name": name, "speciality": note, "die": self.die.removeprefix("d")}
        teach(table, character, Talent.model_validate(self.__dict__ | facts))


class TeachTalent(Command):
    character: int
    learn: TalentChoice
    die: Size = D4
    scuffles: bool = False

    def decide(self, table: Draft) -> None:
        talent = self.learn.talent(self.die)
        if talent is None:
            raise Refusal("Name the talent.")
        teach(table, table.character(self.character), talent.but(scuffles=self.scuffles))


class ForgetTalent(Command):
    character: int
    talent: Title

    def decide(self, table: Draft) -> None:
        character = table.character(self.character)
        sheet, talent = creature(character), talent_of(character, self.talent)
        table.update(character, sheet=sheet.but(talents=tuple(each for each in sheet.talents if each != talent)))
        note_sheet_readers(table, character, f"{character.name} loses {talent.title}.")


class TickTalent(Command):
    """For a talent that was used in the story, with no roll."""

    character: int
    talent: Title
    used: bool = True

    def decide(self, table: Draft) -> None:
        character = table.character(self.character)
        talent = talent_of(character, self.talent)
        table.update(character, sheet=pony(character).with_talent(talent, used=self.used))
        table.note(f"{character.name}’s {talent.title} counts as {'used' if self.used else 'unused'}.")
