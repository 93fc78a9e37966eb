"""Rolling: in answer to a check, or of one's own accord."""

from typing import Annotated, NamedTuple

from pydantic import Field

from rules.common.checks import BaseAnswerCheck, WaitingCheck
from rules.common.lists import look_up
from rules.engine import Character, Draft, Event, Modifier, Name, Reader, Refusal, View, Who

from .calls import SetsTerms
from .checks import Check
from .contests import Showing
from .lists import Key, lists_of
from .rolls import Chance, Roll, Terms, roll_for, why_not_roll
from .sheet import MOST_TRAITS
from .targets import degree_of

Traits = Annotated[tuple[Name, ...], Field(max_length=MOST_TRAITS)]


class Checked(Event):
    topic = "rolls"

    who: Who
    terms: Terms
    using: str
    under: bool
    face: int | None = None  # None behind the screen
    parts: tuple[Modifier, ...] = ()
    level: int | None = None
    margin: int | None = None
    succeeded: bool | None = None
    verdict: str = ""


class Outlook(NamedTuple):
    roll: Roll
    chance: Chance | None
    hidden: bool = False


def _roll(table: Draft, character: Character, terms: Terms, traits: tuple[str, ...]) -> int | None:
    """Rolls, tells the table and gives the margin."""
    if not table.is_gm and (reason := why_not_roll(table, character)):
        raise Refusal(reason)
    roll = roll_for(table, character, terms, traits)
    face, margin = roll.throw(table.dice)
    told = Checked(who=character.who, terms=terms, using=roll.using, under=roll.under)
    if margin is not None:
        told = told.but(succeeded=margin >= 0, verdict=degree_of(margin))
    public = whole = told.but(face=face, parts=roll.parts, level=roll.level, margin=margin)
    if character.npc:
        public = told
    elif terms.hidden:
        known = roll_for(table, character, terms.public, traits)
        public = told.but(face=face, parts=known.parts, level=known.level)
    if terms.hidden:  # The degree would give the target away.
        public = public.but(terms=terms.public, verdict="Success" if told.succeeded else "Failure")
    table.tell(public, for_gm=None if public == whole else whole)
    return margin


class RollFreely(SetsTerms):
    sender = "player"

    character: int
    traits: Traits = ()

    def decide(self, table: Draft) -> None:
        _roll(table, table.actor(self.character), self.terms(table), self.traits)

    def preview(self, table: View) -> Outlook:
        roll = roll_for(table, table.character(self.character), self.terms(table), self.traits)
        return Outlook(roll, roll.chance)


class AnswerCheck(BaseAnswerCheck):
    skill: Key = ""
    traits: Traits = ()

    def chosen(self, table: Reader, terms: Terms) -> Terms:
        if terms.using or not self.skill:
            return terms
        return terms.but(using=look_up(lists_of(table).skills, self.skill).key)

    def respond(self, table: Draft, check: WaitingCheck, character: Character) -> Check:
        check = Check.of(check)
        margin = _roll(table, character, self.chosen(table, check.terms), self.traits)
        showing = Showing(who=character.who, margin=margin or 0)
        return check.but(showings=(*check.showings, showing)) if check.opposed else check

    def odds(self, table: View, check: WaitingCheck, character: Character) -> Outlook:
        check = Check.of(check)
        roll = roll_for(table, character, self.chosen(table, check.terms), self.traits)
        hidden = check.terms.hidden and not table.is_gm
        return Outlook(roll, None if hidden or check.opposed else roll.chance, hidden)
