"""Talents, and the few that have a rule of their own. Any other name is a group's own talent."""

from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from rules.common.characters import Unfinished
from rules.engine import Line, Name, Record, normalise_name

from ..checks.dice import D6, Size, rung

Tribe = Literal["earth", "unicorn", "pegasus"]
Trait = Literal["body", "mind", "charm"]
TRAITS: tuple[Trait, ...] = ("body", "mind", "charm")

ALL_TRADES, STOUT_HEART, SPEAK_WITH_ANIMALS = "Pony of All Trades", "Stout Heart", "Speak with Animals"


class TalentRule(NamedTuple):
    hint: str = "Its die is rolled beside the trait’s, where it applies."
    tribe: Tribe | None = None
    joins: tuple[str, ...] = (*TRAITS, "talent")  # what it may be an extra die for
    alone: bool = True  # it can be the die that a test is made with
    repeatable: bool = False
    once: bool = False  # a session
    use: Literal["", "self", "target"] = ""  # it is used through `UseTalent`


TALENTS = {
    "Creative Flair": TalentRule("An extra Charm die in one art.", joins=("charm",), alone=False, repeatable=True),
    "Keen Knowledge": TalentRule("An extra Mind die in one subject.", joins=("mind",), alone=False, repeatable=True),
    "Special Skill": TalentRule(
        "An extra die for Body or a talent, in one skill.", joins=("body", "talent"), alone=False, repeatable=True
    ),
    STOUT_HEART: TalentRule("An extra Body die, once a session.", "earth", ("body",), alone=False, once=True),
    ALL_TRADES: TalentRule(
        "An extra die on anything, until it wins a roll this session.", "earth", alone=False, once=True
    ),
    "Fly": TalentRule("Roll it to fly.", "pegasus"),
    "Cloud Wrangling": TalentRule("Roll it to shape the weather.", "pegasus"),
    "Telekinesis": TalentRule("Roll it to move things by magic.", "unicorn"),
    "Locate": TalentRule("Roll it to find what is lost.", "unicorn"),
    "Teleport": TalentRule("Difficulty 5, and 1 more for each further hop.", "unicorn", use="self"),
    "Forcefield": TalentRule("Breaking it is a Body test against this die’s faces.", "unicorn", use="target"),
    "Stun Ray": TalentRule("Against Body, for the difference. A 1 backfires.", "unicorn", use="target"),
    "Healing Touch": TalentRule("Heals what it rolls, once a session.", joins=(), alone=False, once=True, use="target"),
    "The Stare": TalentRule("Against Mind, once for each target in an adventure.", joins=(), alone=False, use="target"),
    "Pony Sense": TalentRule(
        "A hunch from the GM, as often in a session as its faces.", joins=(), alone=False, use="self"
    ),
    SPEAK_WITH_ANIMALS: TalentRule("One kind of animal for each step of the die."),
}


def _spelt(name: str) -> str:
    if normalise_name(name) in TRAITS:
        raise ValueError(f"{name.title()} is a trait. Give the talent another name.")
    return next((known for known in TALENTS if normalise_name(known) == normalise_name(name)), name)


class Talent(Record):
    name: Annotated[Name, AfterValidator(_spelt)]
    die: Size = D6
    speciality: Line = ""
    special: bool = False  # the cutie mark's
    rerolls: bool = False  # it grants a reroll in place of an extra die
    scuffles: bool = False  # an NPC rolls it in every scuffle
    reduction: Annotated[int, Field(ge=0, le=99)] = 0  # of Stamina lost to blows
    used: bool = False  # since the last level
    spent: Annotated[int, Field(ge=0, le=99)] = 0  # uses this session
    stared_at: tuple[str, ...] = ()  # this adventure. Ids as text, which keeps them out of the GM's overrides.

    @property
    def rule(self) -> TalentRule:
        return TALENTS.get(self.name, TalentRule())

    @property
    def title(self) -> str:
        """What tells it from the character's other talents."""
        return f"{self.name} ({self.speciality})" if self.rule.repeatable and self.speciality else self.name

    @property
    def uses_left(self) -> int | None:
        allowed = self.die if self.name == "Pony Sense" else 1 if self.rule.once else None
        return None if allowed is None else max(0, allowed - self.spent)

    @property
    def why_not_now(self) -> str | None:
        return f"{self.name} is spent for this session." if self.uses_left == 0 else None

    @property
    def why_not_written(self) -> str | None:
        if self.rule.repeatable and not self.speciality:
            return f"Say what the {self.name} is in."
        animals = [each for each in self.speciality.replace(";", ",").replace(" and ", ",").split(",") if each.strip()]
        if self.name == SPEAK_WITH_ANIMALS and len(animals) > rung(self.die):
            return f"{self.name} covers one kind of animal for each step of its die: {rung(self.die)} so far."
        return None

    def why_not_for(self, tribe: Tribe | None) -> str | None:
        needed = self.rule.tribe
        return (
            f"{self.name} is only for {needed} ponies, unless the GM allows it."
            if needed not in (None, tribe)
            else None
        )


class TalentChoice(Record):
    """A talent as a form offers it: one from the list, or the group's own."""

    listed: Unfinished = ""
    own: Unfinished = ""
    speciality: Line = ""
    rerolls: bool = False

    def talent(self, die: int) -> Talent | None:
        name = self.listed or self.own
        if not name:
            return None
        talent = Talent(name=name, die=die, speciality=self.speciality)
        return talent.but(rerolls=self.rerolls and talent.name not in TALENTS)
