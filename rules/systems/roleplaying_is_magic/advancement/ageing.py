"""Growing up, which the GM decides. It brings no new attribute points or XP."""

from rules.engine import Command, Draft, Refusal

from ..character.origins import NEXT_AGES, Age, DrakeTalent
from ..character.sheet import player_sheet

KEEPING_TIRELESS = 5


class GrowUp(Command):
    character: int
    age: Age
    keep_tireless: bool = False
    talent: DrakeTalent | None = None

    def decide(self, table: Draft) -> None:
        character = table.character(self.character)
        sheet = player_sheet(character)
        if self.age not in NEXT_AGES.get(sheet.age, ()):
            raise Refusal(f"A {sheet.age} does not grow into a {self.age}.")
        if sheet.age == "foal" and self.keep_tireless:
            sheet = sheet.paying(sheet.price(KEEPING_TIRELESS))
        elif sheet.age == "foal":
            sheet = sheet.but(talents=tuple(each for each in sheet.talents if each != "Tireless"))
        elif self.age == "drake":
            if sheet.drake_talents and self.talent not in sheet.drake_talents:
                raise Refusal("Choose the drake’s extra Talent, one that they do not have.")
            gained = (self.talent,) if sheet.drake_talents else ()
            sheet = sheet.but(body=sheet.body + 1, talents=(*sheet.talents, *gained))
        table.update(character, sheet=sheet.but(age=self.age))
        table.note(f"{character.name} is now a {self.age}.", character)
