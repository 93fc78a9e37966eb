"""What becomes of a roll once somebody in it has fainted, left or been hidden."""

from rules.engine import Draft, Prompt

from ..harm.stamina import Division, has_fainted
from .called import Proposal
from .judging import Rescue, judge
from .waiting import Contest, Unsettled
from .wishes import Wish


def _roll_without(table: Draft, prompt: Prompt, contest: Contest, able: set[int]) -> None:
    """Dice that have been judged still count for those who stay, so nobody escapes a loss by a friend's leaving."""
    table.cancel(prompt)
    sides = [side.but(entrants=tuple(each for each in side.entrants if each.who.id in able)) for side in contest.sides]
    if isinstance(prompt.question, Rescue) and all(side.entrants for side in sides):
        judge(table, contest.but(sides=tuple(sides)), "For those who are still here")
    else:
        table.note("The roll is called off, since somebody in it is out.")


def go_on_without_the_absent(table: Draft) -> None:
    if not table.prompts:
        return
    seen = {each.id for each in table.cast if not table.is_secret(each.id)}
    able = {each for each in seen if not has_fainted(table, each)}
    for prompt in table.prompts:
        match prompt.question:
            case Unsettled(contest=contest) if any(each.who.id not in able for each in contest.entrants):
                _roll_without(table, prompt, contest, able)
            case Division(winner=winner, losers=losers) if any(who.id not in seen for who in (winner, *losers)):
                left = tuple(who for who in losers if who.id in seen)
                if left and winner.id in seen:
                    table.update(prompt, question=prompt.question.but(losers=left))
                else:
                    table.cancel(prompt)
            case Proposal(asker=who) | Wish(asker=who) if has_fainted(table, who.id):
                table.cancel(prompt)
