"""An opposed roll that its aggressors start by rolling. Each target then answers once, however many go for it."""

from fractions import Fraction

from rules.dice import odds
from rules.engine import Draft, Reader, Refusal, View
from rules.maps.targeting import TokenAction, by_target

from .character.sheet import sheet_of
from .checks.called import CallCheck, Traits, make_roll
from .checks.dice import Terms, roll_for
from .checks.opposed import Showing
from .checks.waiting import Check
from .house_rules.lists import Key, lists_of

EDGES = (-3, 0, 3)


class Oppose(TokenAction):
    using: Key = ""
    traits: Traits = ()

    def terms(self, table: Reader) -> Terms:
        return CallCheck(using=self.using).check(table).terms

    def preview(self, table: View) -> dict[int, Fraction]:
        """The chance of winning outright, by how much better the opponent is. Their sheet may be secret."""
        roll = roll_for(table, self.pairs(table)[0].actor, self.terms(table), self.traits)
        margins = odds(lambda dice: roll.throw(dice)[1] or 0).items()
        return {
            edge: sum(
                (one * other for ours, one in margins for theirs, other in margins if ours > theirs + edge), Fraction()
            )
            for edge in EDGES
        }

    def decide(self, table: Draft) -> None:
        for target, actors in by_target(self.pairs(table)):
            sheet_of(target)
            if any(target.id in prompt.characters and check.opposed for prompt, check in table.questions(Check)):
                raise Refusal(f"{target.name} has an opposed roll to answer first.")
            terms = self.terms(table).but(doing=f"oppose {table.as_seen(target).name}")
            margins = [make_roll(table, each, terms, self.traits) or 0 for each in actors]
            showings = tuple(Showing(who=each.who, margin=margin) for each, margin in zip(actors, margins, strict=True))
            # Any skill may answer a skill, but an attribute is answered with the same one.
            using = self.using if any(each.key == self.using for each in lists_of(table).attributes) else ""
            answer = terms.but(using=using, doing=f"oppose {table.as_seen(actors[0]).name}")
            table.ask(Check(terms=answer, opposed=True, showings=showings), target)
