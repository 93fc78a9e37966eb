"""The badges on a character's card."""

from rules.engine import Reader, Status, derived

from ..checks.called import Proposal
from ..checks.waiting import Attempt
from ..conflict.state import cinematic, has_action, is_sidelined
from .sheet import CRUSADE_GOAL, pony_of


def _place_in_round(table: Reader, character: int) -> Status | None:
    for _, attempt in table.questions(Attempt):
        if attempt.who.id == character:
            return Status(attempt.waiting, "quiet" if isinstance(attempt, Proposal) else "turn")
        if any(helper.id == character for helper in attempt.helpers):
            return Status("Assisting", "good", "users")
    state = cinematic(table)
    if state is None or table.character(character).npc:
        return None
    if has_action(table, character):
        return Status("To act", "turn")
    return Status("Acted") if character in state.acted else None


@derived
def statuses_of(table: Reader, character: int) -> tuple[Status, ...]:
    sidelined = Status("Sidelined", "bad") if is_sidelined(table, character) else None
    sheet = pony_of(table.character(character))
    earned = (
        Status("Cutie mark earned", "good")
        if sheet and sheet.crusade and sheet.crusade.points == CRUSADE_GOAL
        else None
    )
    return tuple(filter(None, (sidelined, earned, _place_in_round(table, character))))


@derived
def yet_to_act(table: Reader) -> list[str]:
    return [character.name for character in table.party if has_action(table, character.id)]


@derived
def is_occupied(table: Reader, character: int) -> bool:
    """Whether a check, theirs or a friend's, is the next thing for their player to look at."""
    attempts = (attempt for _, attempt in table.questions(Attempt))
    return any(each.id == character for attempt in attempts for each in (attempt.who, *attempt.helpers))
