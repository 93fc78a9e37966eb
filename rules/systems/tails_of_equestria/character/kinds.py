"""The kinds that can be played, as library listings. A change reaches only characters built afterwards."""

from typing import Annotated

from pydantic import Field, TypeAdapter, field_validator

from rules.common.characters import Unfinished
from rules.engine import Character, Content, Draft, Line, Reader, Record, Refusal, listed
from rules.library import Listing, Seed, on_offer

from ..checks.dice import D4, D6, Size
from .sheet import Creature
from .talents import STOUT_HEART, Talent, Tribe


class TalentRow(Record):
    """A line of a form. One with no name is unused."""

    name: Unfinished = ""
    die: Size = D6
    speciality: Line = ""
    scuffles: bool = False


TalentRows = Annotated[dict[str, TalentRow], Field(default_factory=dict, max_length=8)]


def talents_in(rows: dict[str, TalentRow]) -> tuple[Talent, ...]:
    return tuple(Talent.model_validate(row.__dict__) for row in rows.values() if row.name)


class Kind(Content):
    label, plural = "Kind", "Kinds"
    givable = False

    tribe: Tribe | None = None  # only ponies have one, and with it a special talent
    crystal: bool = False
    talents: tuple[Talent, ...] = ()
    quirk: Line = ""

    @field_validator("talents", mode="before")
    @classmethod
    def _from_the_form(cls, talents: object) -> object:
        return talents_in(TypeAdapter(TalentRows).validate_python(talents)) if isinstance(talents, dict) else talents

    @field_validator("talents")
    @classmethod
    def _fit_a_sheet(cls, talents: tuple[Talent, ...]) -> tuple[Talent, ...]:
        return Creature(body=D4, mind=D4, charm=D4, talents=talents).talents

    @property
    def summary(self) -> str:
        traits = {
            listed(each.name for each in self.talents): self.talents,
            "A special talent": self.tribe,
            "Body a step up": self.tribe == "earth",
            "Stamina from Mind and Charm": self.crystal,
        }
        return " · ".join(trait for trait, has in traits.items() if has)

    def give(self, table: Draft, character: Character, name: str, note: str) -> None:
        raise Refusal("A kind is chosen when a character is built.")


def kinds(table: Reader) -> list[Listing]:
    return on_offer(table, Kind)


def _talents(*names: str, **fields: object) -> tuple[Talent, ...]:
    return tuple(Talent.model_validate({"name": name, **fields}) for name in names)


_PONIES = {
    "Earth pony": Kind(tribe="earth", talents=_talents(STOUT_HEART)),
    "Unicorn": Kind(tribe="unicorn", talents=_talents("Telekinesis")),
    "Pegasus": Kind(tribe="pegasus", talents=_talents("Fly")),
}
STARTING_KINDS = (
    *(Seed(name, kind) for name, kind in _PONIES.items()),
    *(Seed(f"Crystal {name.lower()}", kind.but(crystal=True, quirk="Crystal Heart")) for name, kind in _PONIES.items()),
    Seed("Dragon", Kind(talents=_talents("Fly", "Fire Breath"), quirk="Dragon Greed")),
    Seed("Griffon", Kind(talents=_talents("Fly", "Talons"))),
    Seed("Hippogriff", Kind(talents=_talents("Fly", speciality="Swimming, in water") + _talents("Honorable"))),
    Seed("Diamond dog", Kind(talents=_talents("Burrow", "Tracking"))),
    Seed(
        "Changeling",
        Kind(talents=_talents("Morph") + _talents("Fly", "Telekinesis", STOUT_HEART, die=D4), quirk="Changeling"),
    ),
    Seed("Kirin", Kind(talents=_talents("Telekinesis", "Kirin Heart"), quirk="Nirik")),
)
