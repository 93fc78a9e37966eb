"""The listings that a campaign starts with, and the same for a campaign whose game kept such lists itself."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any, NamedTuple

from rules.engine import Content, Data, Refusal, System, normalise_name
from rules.engine.draft import IDS_PER_COMMIT
from rules.engine.text import NAME_LIMIT

from .listing import Listing
from .shelves import Unlisted


class Seed(NamedTuple):
    name: str
    content: Content
    note: str = ""


def numbered(seeds: Iterable[Seed]) -> tuple[Listing, ...]:
    """For `System.starting_library`. Ids count from 1, below any that a commit gives out."""
    return tuple(Listing(id=id, **seed._asdict()) for id, seed in enumerate(seeds, 1))


ReadLists = Callable[[Data], Iterable[Seed]]
OLD_LISTS: dict[str, ReadLists] = {}


def old_lists(tag: str) -> Callable[[ReadLists], ReadLists]:
    """Registers the function that reads the lists out of version 1 of a campaign state."""
    return lambda read: OLD_LISTS.setdefault(tag, read)


def fields_of(kind: type[Content], data: Data) -> Content:
    return kind.model_validate({name: data[name] for name in kind.model_fields if name in data})


def seeded(game: System, stored_state: Any, library: Sequence[Listing]) -> list[Listing]:
    """The whole library of a campaign that was founded without seeds. `stored_state` is JSON, not yet upgraded.

    A seed keeps its name, since play used it. A namesake is dropped if it is the same, and otherwise numbered.
    """
    if any(each.id < IDS_PER_COMMIT for each in library):
        return list(library)
    seeds = {_place(each, each.name): each for each in _seeds(game, stored_state)}
    taken, rows = {*seeds, *(_place(each, each.name) for each in library)}, list(seeds.values())
    for old in library:
        seed = seeds.get(_place(old, old.name))
        if seed is None:
            rows.append(old)
        elif (seed.note, seed.content) != (old.note, old.content):
            names = (f"{old.name[: NAME_LIMIT - 7]} ({number})" for number in count(2))
            rows.append(old.but(name=next(name for name in names if _place(old, name) not in taken)))
            taken.add(_place(old, rows[-1].name))
    return rows


def _place(listing: Listing, name: str) -> tuple[str, str]:
    return listing.parent, normalise_name(name)


def _seeds(game: System, stored_state: Any) -> Sequence[Listing]:
    if not stored_state or stored_state["version"] != 1 or stored_state["type"] not in OLD_LISTS:
        return [row for row in game.starting_library if isinstance(row, Listing)]
    try:
        rows = numbered(OLD_LISTS[stored_state["type"]](stored_state["data"]))
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise Refusal("The lists in this campaign’s state are damaged.") from error
    if len(rows) > Listing.limit:
        raise Refusal(f"The lists in this campaign’s state hold more than {Listing.limit:,} things.")
    for row in rows:
        Unlisted(name=row.name, note=row.note, content=row.content).check(game)
    return rows
