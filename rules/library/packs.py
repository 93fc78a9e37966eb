"""A library as one JSON file, and bringing many listings in at once."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import Field, ValidationError

from rules.engine import GM_ALONE, Command, Draft, Reader, Record, Refusal, System, fold, systems
from rules.engine.refusals import explain

from .listing import Listing
from .shelves import Unlisted, everything

FORMAT, VERSION = "paddock-library", 1
MOST_LISTINGS = 10_000


class Packed(Unlisted):
    id: int


class Pack(Record):
    format: Literal["paddock-library"]
    version: Literal[1]
    system: str
    listings: tuple[Packed, ...]


def write_pack(table: Reader) -> str:
    """Ids count from 1, so that equal libraries give equal files."""
    packed = [Packed(**{**each.__dict__, "id": id}) for id, each in enumerate(everything(table), 1)]
    pack = Pack.model_validate({"format": FORMAT, "version": VERSION, "system": table.system.key, "listings": packed})
    return pack.model_dump_json(indent=2)


def read_pack(data: bytes, game: System) -> tuple[Unlisted, ...]:
    try:
        raw = json.loads(data)
        # JSON can spell half a character, which no page can show, and numbers that no campaign can store.
        json.dumps(raw, ensure_ascii=False, allow_nan=False).encode()
    except json.JSONDecodeError as error:
        raise Refusal(f"That is not a library pack: its JSON breaks at line {error.lineno}.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal("That is not a library pack: it cannot be read as JSON.") from error
    _check_cover(raw, game)
    try:
        pack = Pack.model_validate(raw)
    except ValidationError as error:
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part[:60]}" for part in error.errors()[0]["loc"])
        raise Refusal(f"{path[1:]}: {explain(error)}") from error
    ids: set[int] = set()
    for place, each in enumerate(pack.listings):
        if each.id in ids:
            raise Refusal(f"listings[{place}].id: {each.id} is used twice.")
        ids.add(each.id)
    return tuple(Unlisted(**{name: each.__dict__[name] for name in Unlisted.model_fields}) for each in pack.listings)


def _check_cover(raw: object, game: System) -> None:
    """Before the listings, which would only give stranger reasons."""
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise Refusal(f"That is not a library pack: its format should be “{FORMAT}”.")
    version, key, held = raw.get("version"), raw.get("system"), raw.get("listings")
    if isinstance(version, int) and version > VERSION:
        raise Refusal("That pack was written by a newer Paddock. Upgrade to open it.")
    if isinstance(key, str) and key != game.key:
        theirs = systems()[key].name if key in systems() else f"“{key[:60]}”"
        raise Refusal(f"That pack is for {theirs}, and this campaign plays {game.name}.")
    if isinstance(held, list) and len(held) > MOST_LISTINGS:
        raise Refusal(f"listings: a pack holds at most {MOST_LISTINGS:,}.")


class Arrival(NamedTuple):
    listing: Unlisted
    namesake: Listing | None

    @property
    def differs(self) -> bool:
        """From a listing of that name that the library has."""
        old = self.namesake
        return old is not None and (old.note, old.content) != (self.listing.note, self.listing.content)


def arrivals(table: Reader, incoming: Sequence[Unlisted]) -> list[Arrival]:
    held = {(each.content.tag, fold(each.name)): each for each in everything(table)}
    arrived: dict[tuple[str, str], Arrival] = {}
    for place, each in enumerate(incoming):
        try:
            each.check(table.system)
        except Refusal as refusal:
            raise Refusal(f"listings[{place}].content: {refusal}") from refusal
        key = each.content.tag, fold(each.name)
        if key in arrived:
            raise Refusal(f"listings[{place}].name: {each.name} is used twice.")
        arrived[key] = Arrival(each, held.get(key))
    return list(arrived.values())


class ImportListings(Command):
    undoable = False

    listings: tuple[Unlisted, ...] = Field(max_length=MOST_LISTINGS)
    replace: bool = False  # those that the library has under the same name

    def decide(self, table: Draft) -> None:
        taken = [
            each for each in arrivals(table, self.listings) if not each.namesake or (self.replace and each.differs)
        ]
        if not taken:
            raise Refusal("There is nothing in that file that the library lacks.")
        for listing, old in taken:
            (listing.but(hidden=True) if old and old.hidden else listing).put(table, old)
        table.note(f"{len(taken):,} imported into the library.", to=GM_ALONE)
