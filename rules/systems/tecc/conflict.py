"""An opposed roll that its aggressors start by rolling. Each target then answers once, however many go for it."""

from rules.engine import Draft, Reader, Refusal, View
from rules.maps.targeting import TokenAction, by_target

from .character.sheet import sheet_of
from .checks.called import CallCheck, Outlook, Traits, make_roll
from .checks.dice import Terms, roll_for
from .checks.opposed import Showing
from .checks.waiting import Check
from .house_rules.lists import Key, lists_of


class Oppose(TokenAction):
    using: Key = ""
    traits: Traits = ()

    def terms(self, table: Reader) -> Terms:
        return CallCheck(using=self.using).check(table).terms

    def preview(self, table: View) -> Outlook:
        roll = roll_for(table, self.pairs(table)[0].actor, self.terms(table), self.traits)
        return Outlook(roll, roll.chance)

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
