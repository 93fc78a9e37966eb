"""A spell as it is cast on one check: what it needs from friends, and what each outcome costs."""

from rules.common.refusing import refuse_if
from rules.engine import Record, Refusal, Who, listed

from ..character.attributes import Secondary
from ..character.sheet import Pony
from ..character.spells import PRIMES, Aspect
from .bonuses import Claim
from .dice import Verdict


class Casting(Record):
    name: str
    difficulty: int
    improvised: bool = False
    safe: bool = False  # known, and no harder than the caster's Mind
    borrowed: tuple[Aspect, ...] = ()
    lenders: tuple[Who, ...] = ()  # one for each borrowed aspect, once there are enough

    def cost(self, verdict: Verdict) -> dict[Secondary, int]:
        if self.safe or verdict == "critical_success":
            return {}
        if verdict == "success":
            return {"willpower": 1} if self.improvised else {}
        return {"willpower": self.difficulty, "energy": 1} if self.improvised else {"willpower": 1}

    def twist(self, verdict: Verdict | None) -> str | None:
        """What is left for the GM to tell."""
        if verdict == "critical_failure":
            return "the GM chooses a mishap" if self.improvised else "the spell backfires"
        return "the spell has an extra benefit" if verdict == "critical_success" and not self.improvised else None

    def why_not(self, *, ruled: bool) -> str | None:
        if not ruled and set(self.borrowed) & set(PRIMES):
            return "Borrowing a Prime needs the GM’s permission: ask the GM."
        if unlent := self.borrowed[len(self.lenders) :]:
            return f"A friend must assist and lend each unknown aspect. Still needed: {listed(unlent)}."
        return None


def casting_of(sheet: Pony | None, claim: Claim, lenders: list[Who]) -> Casting | None:
    if sheet is None or not (claim.spell or claim.improvise):
        return None
    if claim.spell and claim.improvise:
        raise Refusal("Cast a known spell or improvise one, not both.")
    if spell := sheet.spell(claim.spell):
        return Casting(name=spell.name, difficulty=spell.difficulty, safe=spell.difficulty <= sheet.mind)
    refuse_if(claim.design.problem)
    borrowed = tuple(each for each in claim.design.aspects if each not in sheet.usable_aspects)
    return Casting(
        name=claim.design.summary,
        difficulty=claim.design.difficulty,
        improvised=True,
        borrowed=borrowed,
        lenders=tuple(lenders[: len(borrowed)]),
    )
