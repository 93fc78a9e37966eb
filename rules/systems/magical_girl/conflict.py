"""A fight is plain checks, so a check made at somebody only says at whom. The GM says what it costs."""

from fractions import Fraction

from rules.engine import Character, Draft, View
from rules.maps.targeting import Pair, TokenAction

from .character.sheet import Bonus, sheet_of
from .checks.rolls import Attempt, Claim, Terms, attempt, roll_check, situation, why_not_afford


class CheckAgainst(TokenAction):
    claim: Claim = Claim()
    modifier: Bonus = 0

    def preview(self, table: View) -> list[tuple[Pair, Attempt]]:
        terms = Terms(parts=situation(self.modifier))
        return [(pair, attempt(table, pair.actor, self.claim, terms)) for pair in self.pairs(table)]

    def decide(self, table: Draft) -> None:
        for actor, target in self.pairs(table):
            at = table.as_seen(target)
            roll_check(table, actor, self.claim, Terms(doing=f"Against {at.name}", parts=situation(self.modifier)), at)


def chances_of(table: View, character: Character) -> dict[str, Fraction]:
    """With each skill or power that she can pay for, and then each attribute."""
    sheet = sheet_of(character)
    names = [each.name for each in sheet.abilities if not why_not_afford(table, character.id, each.cost)]
    usings = (*names, *sheet.attributes.scores)
    return {using: attempt(table, character, Claim(using=using), Terms()).trial.chance for using in usings}
