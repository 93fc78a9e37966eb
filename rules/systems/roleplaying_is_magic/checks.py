"""A check from start to finish: its bonuses and odds, the roll, what it costs, and who is told what."""

from fractions import Fraction
from typing import ClassVar, NamedTuple

from rules.common.tools import use_up
from rules.engine import (
    Character,
    Command,
    Draft,
    Event,
    Modifier,
    Prompt,
    Reader,
    Record,
    Refusal,
    View,
    Who,
    total_of,
)
from rules.engine.commands import Sender

from .attempts import Attempt, Intent
from .attributes import Secondary
from .claims import Claim, bonuses
from .d20 import SUCCESSES, Verdict, chance, throw
from .difficulty import Difficulty
from .rounds import is_sidelined
from .tools import item_consumed


class Check(NamedTuple):
    """Everything but the die."""

    character: Character
    claim: Claim
    helpers: list[Who]
    parts: list[Modifier]
    difficulty: Difficulty

    @property
    def bonus(self) -> int:
        return total_of(self.parts)

    def chance_against(self, target: int) -> Fraction:
        return chance(self.bonus, target, talent=bool(self.claim.talents), purpose=self.claim.purpose)

    @property
    def odds(self) -> Fraction | None:
        target = self.difficulty.target
        return None if target is None else self.chance_against(target)


def prepare(table: Reader, attempt: Attempt, claim: Claim) -> Check:
    character = table.character(attempt.who.id)
    if attempt.ruled:
        claim = attempt.claim.but(willpower=claim.willpower).held(table, character)
    elif claim != claim.held(table, character):
        raise Refusal(f"{character.name} does not have all of that now. Look again at what applies.")
    helping = tuple(tool for tool in claim.tools if tool not in attempt.difficulty.hindering)
    claim = claim.but(attributes=attempt.basis or claim.attributes, tools=helping)
    helpers = attempt.able_helpers(table)
    return Check(character, claim, helpers, bonuses(table, character, claim, len(helpers)), attempt.difficulty)


class Loss(Record):
    track: Secondary
    points: int
    waived: bool = False


class Checked(Event):
    topic = "rolls"

    who: Who
    doing: str
    intent: Intent = Intent()
    opponent: Who | None = None
    helpers: tuple[Who, ...] = ()
    faces: tuple[int, ...] = ()
    talent: str = ""
    parts: tuple[Modifier, ...] = ()
    total: int | None = None
    difficulty: Difficulty = Difficulty()
    verdict: Verdict | None = None
    spent: tuple[str, ...] = ()
    refunded: tuple[str, ...] = ()
    loss: Loss | None = None
    sidelined: bool = False

    @property
    def succeeded(self) -> bool:
        return self.verdict in SUCCESSES

    @property
    def may_be_partial(self) -> bool:
        return self.verdict == "failure" and self.loss is None

    @property
    def may_be_waived(self) -> bool:
        return self.succeeded and self.loss is not None and self.loss.points > 0 and not self.loss.waived


def roll(table: Draft, attempt: Attempt, claim: Claim) -> Checked:
    """Rolls and pays. The caller adds what follows from the result, then tells it."""
    if reason := attempt.why_not_roll(table):
        raise Refusal(reason)
    check = prepare(table, attempt, claim)
    thrown = throw(table.dice, check.bonus, talent=bool(check.claim.talents), purpose=check.claim.purpose)
    verdict = thrown.verdict(attempt.difficulty.target)
    refunded = verdict == "critical_success"
    costs = _pay(table, check, refunded=refunded)
    attempt.take_actions(table)
    purpose = [Modifier(label="Special Purpose", value=thrown.purpose_bonus)] if thrown.purpose_bonus else []
    return Checked(
        who=check.character.who,
        doing=attempt.doing,
        intent=attempt.intent,
        opponent=attempt.opponent,
        helpers=tuple(check.helpers),
        faces=thrown.faces,
        talent=next(iter(check.claim.talents), ""),
        parts=(*check.parts, *purpose),
        total=thrown.total,
        difficulty=attempt.difficulty,
        verdict=verdict,
        spent=() if refunded else costs,
        refunded=costs if refunded else (),
    )


def _pay(table: Draft, check: Check, *, refunded: bool) -> tuple[str, ...]:
    """Names what the check cost, or would have."""
    item = item_consumed(check.claim.graded_tools(table, check.character))
    if check.claim.willpower and not refunded:
        table.move_track(check.character, "willpower", -1)
    if item and not refunded:
        use_up(table, item)
    return tuple(filter(None, ("1 Willpower" if check.claim.willpower else None, item.name if item else None)))


def tell(table: Draft, checked: Checked) -> None:
    """An NPC rolls behind the screen: players learn how it went, and none of its numbers."""
    fell = is_sidelined(table, checked.who.id) and not is_sidelined(table.before, checked.who.id)
    whole = checked.but(sidelined=fell)
    opponent = table.as_seen(table.character(checked.opponent.id)) if checked.opponent else None
    if table.character(checked.who.id).npc:
        public = Checked(who=checked.who, doing=checked.doing, opponent=opponent, verdict=checked.verdict)
    else:
        helpers = tuple(table.as_seen(table.character(helper.id)) for helper in checked.helpers)
        public = whole.but(difficulty=checked.difficulty.shown(), opponent=opponent, helpers=helpers)
    table.tell(public, for_gm=None if public == whole else whole)


class Answer(Command):
    """The base of the commands that roll a waiting check."""

    sender: ClassVar[Sender] = "player"

    prompt: int
    claim: Claim = Claim()

    def preview(self, table: View) -> Check:
        attempt = table.find(Prompt, self.prompt).question
        if not isinstance(attempt, Attempt):
            raise Refusal("That is not a check.")
        return prepare(table, attempt, self.claim)
