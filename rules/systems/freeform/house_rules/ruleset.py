"""What the GM has defined for the campaign. Everything has a key, which outlasts a change of name."""

import re
from collections.abc import Sequence
from itertools import count
from typing import Annotated, Self, TypeVar

from pydantic import Field

from rules.common.lists import check_name_free, look_up
from rules.engine import CampaignState, Name, Reader, Record, Refusal, View, normalise_name

MOST_OF_EACH = 60
Score = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Maximum = Annotated[int, Field(ge=0, le=1_000_000)]
Key = Annotated[str, Field(pattern=r"^[^\s./{}]+$", max_length=80)]
Formula = Annotated[str, Field(max_length=2_000)]  # as `formulas.read` stores it


class Named(Record):
    key: Key
    name: Name


class Attribute(Named):
    default: Score = 0


class Track(Named):
    maximum: Formula = ""  # empty for one with no maximum, such as a purse
    counts_up: bool = False


class SavedRoll(Named):
    formula: Formula


class Ruleset(CampaignState):
    attributes: tuple[Attribute, ...] = ()
    tracks: tuple[Track, ...] = (Track(key="health", name="Health", maximum="10"),)
    rolls: tuple[SavedRoll, ...] = ()
    initiative: Formula = "1d20"

    def shown(self, view: View) -> Self:
        return self


def ruleset(table: Reader) -> Ruleset:
    return Ruleset.of(table.campaign.state or Ruleset())


N = TypeVar("N", bound=Named)


def key_for(each: Sequence[Named], key: str | None, name: str) -> str:
    """The key of the one being changed, or a free one made from a new one's name."""
    check_name_free((one for one in each if one.key != key), name)
    if key:
        return look_up(each, key).key
    if len(each) >= MOST_OF_EACH:
        raise Refusal(f"There is no room for another: the limit is {MOST_OF_EACH}.")
    stem, taken = re.sub(r"\W+", "_", normalise_name(name))[:60], {one.key for one in each}
    return next(key for number in count(1) if (key := f"{stem}_{number}" if number > 1 else stem) not in taken)


def without(each: Sequence[N], key: str) -> tuple[N, ...]:
    gone = look_up(each, key)
    return tuple(one for one in each if one != gone)
