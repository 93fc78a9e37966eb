"""What the engine asks of the game."""

from collections.abc import Sequence

from rules.engine import Character, Draft, Reader, Refusal, Seat, Status, System, derived

from . import page as template_api
from .calls import Proposal
from .contests import Call, Unsettled
from .editing import OwnTalent
from .gear import TOOL_KINDS
from .house_rules import TableRules
from .judging import Rescue
from .rest import why_not_rest
from .sample import set_up_sample
from .scuffles import is_scuffling, thin_the_ranks
from .sheet import Pony, fit_tracks
from .stamina import Division, announce_fainting, has_fainted
from .story import Wish


@derived
def _is_awaited(table: Reader, character: int, kind: type[Unsettled]) -> bool:
    return any(character in prompt.characters for prompt, _ in table.questions(kind))


def _call_off_the_impossible(table: Draft) -> None:
    """A roll cannot go on once somebody in it has fainted, left or been hidden."""
    if not table.prompts:
        return
    here = {each.id for each in table.cast}
    seen = {each for each in here if not table.is_secret(each)}
    for prompt in table.prompts:
        match prompt.question:
            case Unsettled(contest=contest):
                possible = all(each.who.id in seen and not has_fainted(table, each.who.id) for each in contest.entrants)
            case Division(winner=winner, losers=losers):
                possible = all(who.id in seen for who in (winner, *losers))
            case Proposal(who=who) | Wish(askers=(who,)):
                possible = who.id in here and not has_fainted(table, who.id)
            case _:
                continue
        if not possible:
            table.cancel(prompt)


class TailsOfEquestria(System):
    name = "Tails of Equestria"
    blurb = "A gentle storytelling game: roll your best die, and let your friends save the day."
    sample_name = "The Lantern Pear"
    page = template_api
    house_rules = TableRules
    tool_kinds = TOOL_KINDS
    library = (OwnTalent,)

    def sample(self, table: Draft, players: Sequence[Seat]) -> None:
        set_up_sample(table, players)

    def settle(self, table: Draft) -> None:
        for character in table.changed_characters():
            fit_tracks(table, character)
            announce_fainting(table, character)
        _call_off_the_impossible(table)
        thin_the_ranks(table)

    def statuses(self, table: Reader, character: Character) -> Sequence[Status]:
        badges = {
            Status("Fainted", "bad"): has_fainted(table, character.id),
            Status("To roll", "turn"): _is_awaited(table, character.id, Call),
            Status("Second chance", "turn"): _is_awaited(table, character.id, Rescue),
            Status("Scuffling"): is_scuffling(table, character.id),
            Status("Level up", "good"): isinstance(character.sheet, Pony) and character.sheet.levels_due > 0,
        }
        return [badge for badge, applies in badges.items() if applies]

    def leave_scene(self, table: Draft) -> None:
        if reason := why_not_rest(table):
            raise Refusal(reason)
