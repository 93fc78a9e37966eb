"""What a campaign keeps: its own skills, powers and traits, and the dice rolled for characters not yet built."""

from typing import Self

from pydantic import Field

from rules.common.lists import named
from rules.engine import CampaignState, Character, Draft, Reader, View, derived

from .sheet import Abilities, Ability, Trait, Traits, sheet_of

STARTING_ABILITIES = (
    Ability(name="Dodging", score=4),
    Ability(name="Fighting", score=4, penalty=1),
    Ability(name="Sneaking", score=4),
    Ability(name="Sports", score=5),
    Ability(name="Cooking", score=5, penalty=1),
    Ability(name="First aid", score=5, penalty=2),
    Ability(name="Maths", kind="subject", score=4),
    Ability(name="Science", kind="subject", score=4),
    Ability(name="History", kind="subject", score=4),
    Ability(name="Music", kind="subject", score=5, penalty=1),
    Ability(name="Bolt of light", kind="power", score=4, cost=2, note="Strikes one creature of darkness."),
    Ability(name="Ward", kind="power", score=4, cost=1, note="Turns a blow aside from a friend."),
    Ability(name="Soothing touch", kind="power", score=3, cost=3, note="Eases pain and fever."),
)
STARTING_TRAITS = (
    Trait(name="Brave", bonus=1, note="When others would run."),
    Trait(name="Bookworm", bonus=1, note="When the answer is in a book."),
    Trait(name="Popular", bonus=1, note="Among classmates."),
    Trait(name="Shy", bonus=-1, note="In front of strangers."),
    Trait(name="Clumsy", bonus=-1, note="When in a hurry."),
)


class Catalogue(CampaignState):
    abilities: Abilities = STARTING_ABILITIES
    traits: Traits = STARTING_TRAITS
    attribute_dice: dict[int, tuple[int, ...]] = Field(default_factory=dict)  # by seat

    def shown(self, view: View) -> Self:
        return self


_UNCHANGED = Catalogue()


def catalogue(table: Reader) -> Catalogue:
    return Catalogue.of(table.campaign.state or _UNCHANGED)


def change_catalogue(table: Draft, **changes: object) -> None:
    table.update(table.campaign, state=catalogue(table).but(**changes))


def untrained(table: Reader, character: Character) -> list[Ability]:
    """Anyone may try a listed skill or subject at its base score."""
    own = sheet_of(character).abilities
    return [each for each in catalogue(table).abilities if each.kind != "power" and not named(own, each.name)]


def abilities_of(table: Reader, character: Character) -> list[Ability]:
    return [*sheet_of(character).abilities, *untrained(table, character)]


@derived
def callable_abilities(table: Reader) -> tuple[str, ...]:
    """The skills and subjects that the GM can call for."""
    known = [each for character in table.party for each in abilities_of(table, character)]
    return tuple(sorted({each.name for each in known if each.kind != "power"}))
