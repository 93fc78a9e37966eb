"""What a player may change on a finished sheet. Other numbers are the GM's to override."""

from pydantic import Field

from rules.common.approval import amend_purchases, ask_for_approval
from rules.common.characters import Unfinished
from rules.common.editing import Edit
from rules.common.refusing import refuse_if
from rules.engine import Draft, Line, Name, Refusal

from ..advancement.refunds import Bought
from .creation import why_not_named
from .sheet import Training, player_sheet


class RewordSheet(Edit):
    """The words that the GM approves, so changing them asks for approval again. Jobs and Skills go by place."""

    sender = "player"

    character: int
    purpose: Line | None = None
    cutie_mark: Line | None = None
    known_in: Unfinished | None = None
    jobs: dict[int, Name] = Field(default_factory=dict, max_length=20)
    skills: dict[int, Name] = Field(default_factory=dict, max_length=50)

    def renamed(self, trainings: tuple[Training, ...], names: dict[int, str], prefix: str) -> tuple[Training, ...]:
        current = {str(place): each.name for place, each in enumerate(trainings)}
        self.check_unchanged(current, {str(place): name for place, name in names.items()}, prefix)
        renamed = tuple(each.but(name=names.get(place, each.name)) for place, each in enumerate(trainings))
        refuse_if(why_not_named(renamed))
        return renamed

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        sheet = player_sheet(character)
        reworded = sheet.but(
            jobs=self.renamed(sheet.jobs, self.jobs, "jobs."),
            skills=self.renamed(sheet.skills, self.skills, "skills."),
            **self.edits(sheet, "purpose", "cutie_mark", "known_in"),
        )
        if bool(reworded.purpose) != bool(sheet.purpose):
            raise Refusal("Every pony with a cutie mark keeps a Special Purpose, and rewording gives nobody a new one.")
        if reworded.known_in and not sheet.is_grown_pony:
            raise Refusal("Only a mare or a stallion has a reputation.")

        def renamed(bought: Bought) -> Bought:
            pairs = zip(getattr(sheet, bought.shelf), getattr(reworded, bought.shelf), strict=True)
            return next((bought.but(name=new.name) for old, new in pairs if old.name == bought.name), bought)

        if reworded != sheet:
            amend_purchases(table, character, Bought, renamed)
            ask_for_approval(table, table.update(character, sheet=reworded))
            table.note(f"{table.seat.name} rewords {character.name}’s sheet.", character)
