"""A character's own facts. The Secondary Attributes are tracks, and only their maxima follow from here."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field

from rules.common.characters import Unfinished
from rules.common.refusing import refuse_if
from rules.engine import Character, Line, Name, Private, Record, Refusal, Sheet, View

from .ability_effects import Held
from .attributes import SECONDARIES, Primary, Secondary
from .origins import DRAKE_TALENTS, RACES, TALENTS, Age, DrakeTalent, Heritage, Race, Talent
from .spells import EFFECTS, SUBJECTS, Aspect, Aspects, Spell

CRUSADE_GOAL = 10
MOST_POINTS = 99_999

Score = Annotated[int, Field(ge=1, le=99)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]
FlightAttribute = Literal["aerobatics", "weathercraft"]
FLIGHT_ATTRIBUTES: tuple[FlightAttribute, ...] = get_args(FlightAttribute)
Element = Literal["Kindness", "Generosity", "Laughter", "Magic", "Honesty", "Loyalty"]

# The Secondary Attribute whose second wind each Guiding Element strengthens.
ELEMENTS: dict[Element, Secondary] = {
    "Kindness": "fortitude",
    "Generosity": "fortitude",
    "Laughter": "energy",
    "Magic": "energy",
    "Honesty": "courage",
    "Loyalty": "courage",
}


class Training(Record):
    """A Job or a Skill."""

    name: Name
    level: Score = 1


class Bonuses(Record):
    """On every check until the scene ends."""

    experience: Points = 0
    dragonheart: Points = 0


class Crusade(Record):
    """What only a Blank Flank has."""

    points: Annotated[int, Field(ge=0, le=CRUSADE_GOAL)] = 0
    tried: bool = False  # this scene's Purpose bonus is spent
    granted: bool = False  # the mark has come, and waits for its player's words
    prodigy: bool = False
    surge: bool = False
    surging: bool = False


class Wings(Record):
    aerobatics: Points
    weathercraft: Points = 0  # a Blank Flank has none
    points: Points = 0  # still to be placed


class Magic(Record):
    aspects: Aspects = ()
    aspect_points: Points = 0
    spell_points: Points = 0


class Dragon(Record):
    heritage: Heritage
    dragonheart: Annotated[Points, Private] = 0  # it gives away the stage of greed
    kindled: bool = False  # this session
    stoked: bool = False


class Creature(Sheet):
    """All that a check needs, and all that an NPC with stats has."""

    mind: Score
    body: Score
    heart: Score
    talents: tuple[Talent, ...] = Field(default=(), max_length=len(TALENTS))
    jobs: tuple[Training, ...] = Field(default=(), max_length=20)
    skills: tuple[Training, ...] = Field(default=(), max_length=50)
    purpose: Line = ""

    def shown(self, view: View) -> Self:
        return self

    def score(self, primary: Primary) -> int:
        return {"mind": self.mind, "body": self.body, "heart": self.heart}[primary]

    def maximum(self, secondary: Secondary) -> int:
        return sum(map(self.score, SECONDARIES[secondary]))

    @property
    def summary(self) -> str:
        return f"Mind {self.mind}, Body {self.body}, Heart {self.heart}"


class Pony(Creature):
    """A player's character, even one who is a dragon."""

    race: Race
    age: Age
    element: Element
    cutie_mark: Line = ""
    known_in: Unfinished = ""  # where a grown pony has a reputation
    xp: Points = 0
    newcomer: bool = False  # their first session has not ended, so starting XP can still be spent
    bonuses: Bonuses = Bonuses()
    crusade: Crusade | None = None
    banked_critical: bool = False
    wings: Wings | None = None
    magic: Magic | None = None
    dragon: Dragon | None = None
    spells: tuple[Spell, ...] = Field(default=(), max_length=60)
    abilities: tuple[Held, ...] = Field(default=(), max_length=40)

    @property
    def summary(self) -> str:
        return f"{RACES[self.race].label} {self.age}"

    @property
    def is_grown_pony(self) -> bool:
        return self.age in ("mare", "stallion")

    @property
    def has_flaw(self) -> bool:
        return any(each.flaw for each in self.abilities)

    @property
    def drake_talents(self) -> list[DrakeTalent]:
        return [each for each in DRAKE_TALENTS if each not in self.talents]

    @property
    def flies(self) -> bool:
        return self.age == "drake" or bool(self.wings and (self.crusade is None or self.crusade.prodigy))

    @property
    def wing_power(self) -> float:
        return self.wings.aerobatics / 2 * self.body if self.wings else 0

    @property
    def greed(self) -> int:
        """The stage, from 0 to 3, which is for the owner and the GM alone."""
        most = self.maximum("willpower")
        held = self.dragon.dragonheart if self.dragon else 0
        return sum(held > threshold for threshold in (most, most + self.heart, 2 * most + self.heart))

    @property
    def usable_aspects(self) -> tuple[Aspect, ...]:
        known = self.magic.aspects if self.magic else ()
        return (*EFFECTS, *SUBJECTS, "Telekinesis", *known) if self.crusade and self.crusade.surging else known

    @property
    def free_points(self) -> dict[str, int]:
        magic = self.magic or Magic()
        points = {
            "flight": self.wings.points if self.wings else 0,
            "aspect": magic.aspect_points,
            "spell": magic.spell_points,
        }
        return {kind: count for kind, count in points.items() if count}

    def spell(self, name: str | None) -> Spell | None:
        return next((each for each in self.spells if each.name == name), None)

    def price(self, cost: int) -> int:
        """An earth pony pays one less, but at least one."""
        return cost - 1 if self.race == "earth_pony" and cost > 1 else cost

    def why_not_pay(self, xp: int) -> str | None:
        return f"That takes {xp} XP, and there is only {self.xp} to spend." if xp > self.xp else None

    def paying(self, xp: int) -> Self:
        refuse_if(self.why_not_pay(xp))
        return self.but(xp=self.xp - xp)


def pony_of(character: Character) -> Pony | None:
    return character.sheet if isinstance(character.sheet, Pony) else None


def player_sheet(character: Character) -> Pony:
    if sheet := pony_of(character):
        return sheet
    raise Refusal(f"{character.name} is an NPC. Override their numbers instead.")


def stats_of(character: Character) -> Creature | None:
    return Creature.of(character.sheet) if character.sheet else None
