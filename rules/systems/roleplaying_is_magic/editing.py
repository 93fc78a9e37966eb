"""What a player may change on a finished sheet. Other numbers are the GM's to override."""

from pydantic import Field

from rules.common.characters import ask_for_approval
from rules.common.editing import Edit
from rules.common.overrides import TrackChanged
from rules.engine import Character, Draft, Line, Name, Refusal

from .creation import why_not_named
from .sheet import BONUS_LABELS, Bonus, Bonuses, Pony, Training


def _pony(character: Character) -> Pony:
    if not isinstance(character.sheet, Pony):
        raise Refusal(f"{character.name} is an NPC. Override their numbers instead.")
    return character.sheet


def _set_bonuses(table: Draft, character: Character, bonuses: Bonuses, reason: str = "") -> None:
    sheet = _pony(character)
    for bonus, label in BONUS_LABELS.items():
        before, after = getattr(sheet.bonuses, bonus), getattr(bonuses, bonus)
        if before != after:
            table.tell(TrackChanged(who=character.who, label=label, before=before, after=after, reason=reason))
    table.update(character, sheet=sheet.but(bonuses=bonuses))


def end_scene_bonuses(table: Draft) -> None:
    for character in table.party:
        _set_bonuses(table, character, _pony(character).bonuses.but(experience=0, dragonheart=0), "The scene is over")


class SetBonuses(Edit):
    sender = "player"
    undoable = True

    character: int
    experience: Bonus | None = None
    spell_level: Bonus | None = None
    dragonheart: Bonus | None = None

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        sheet = _pony(character)
        edits = self.edits(sheet.bonuses, *BONUS_LABELS)
        for bonus, value in edits.items():
            if value and bonus not in sheet.possible_bonuses:
                raise Refusal(f"{BONUS_LABELS[bonus]} is not for a character of {character.name}’s race.")
        _set_bonuses(table, character, sheet.bonuses.but(**edits), f"Set by {table.seat.name}")


class RewordSheet(Edit):
    """The words that the GM approves, so changing them asks for approval again. Jobs and Skills go by place."""

    sender = "player"

    character: int
    purpose: Line | None = None
    cutie_mark: Line | None = None
    jobs: dict[int, Name] = Field(default_factory=dict, max_length=20)
    skills: dict[int, Name] = Field(default_factory=dict, max_length=50)

    def renamed(self, trainings: tuple[Training, ...], names: dict[int, str], prefix: str) -> tuple[Training, ...]:
        current = {str(place): each.name for place, each in enumerate(trainings)}
        self.check_unchanged(current, {str(place): name for place, name in names.items()}, prefix)
        renamed = tuple(each.but(name=names.get(place, each.name)) for place, each in enumerate(trainings))
        if reason := why_not_named(renamed):
            raise Refusal(reason)
        return renamed

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        sheet = _pony(character)
        reworded = sheet.but(
            jobs=self.renamed(sheet.jobs, self.jobs, "jobs."),
            skills=self.renamed(sheet.skills, self.skills, "skills."),
            **self.edits(sheet, "purpose", "cutie_mark"),
        )
        if bool(reworded.purpose) == (sheet.race == "dragon"):
            raise Refusal("Every pony has a Special Purpose, and no dragon does.")
        if reworded != sheet:
            ask_for_approval(table, table.update(character, sheet=reworded))
            table.note(f"{table.seat.name} rewords {character.name}’s sheet.", character)
