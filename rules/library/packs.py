"""A library as one JSON file, with the campaign's own rules where its game has any."""

import json
from collections.abc import Sequence
from math import isfinite
from typing import Any, Literal, NoReturn

from pydantic import ValidationError

from rules.engine import Reader, Record, Refusal, System, systems

from .definitions import check_definitions, definitions_for
from .importing import PackedRules
from .listing import Listing
from .shelves import Unlisted, everything

FORMAT, VERSION = "paddock-library", 2
MOST_LISTINGS, MOST_VALUES = 10_000, 1_000_000
MOST_MEGABYTES = 10
LARGEST = MOST_MEGABYTES * 1024 * 1024


class Packed(Unlisted):
    id: int


class Pack(Record):
    format: Literal["paddock-library"]
    version: Literal[1, 2]
    system: str
    rules: PackedRules | None = None  # from version 2
    listings: tuple[Packed, ...]


def write_packs(table: Reader, listings: Sequence[Listing]) -> list[bytes]:
    """One pack, unless it would be too large to import. Then it is halved until each part fits."""
    pack = write_pack(table, listings).encode()
    fits = len(pack) <= LARGEST and _values_in(pack) <= MOST_VALUES and len(listings) <= MOST_LISTINGS
    if fits or len(listings) < 2:
        return [pack]
    half = len(listings) // 2
    return write_packs(table, listings[:half]) + write_packs(table, listings[half:])


def write_pack(table: Reader, listings: Sequence[Listing] | None = None) -> str:
    """Of the whole library by default. Ids count from 1, so that equal libraries give equal files."""
    listings = everything(table) if listings is None else listings
    packed = [Packed(**{**each.__dict__, "id": id}) for id, each in enumerate(listings, 1)]
    game = definitions_for(table)
    rules = PackedRules(definitions=game.of(table), house_rules=table.house_rules) if game else None
    cover = {"format": FORMAT, "version": VERSION, "system": table.system.key}
    return Pack.model_validate({**cover, "rules": rules, "listings": packed}).model_dump_json(indent=2)


def read_pack(data: bytes, table: Reader) -> tuple[tuple[Unlisted, ...], PackedRules | None]:
    raw = _parsed(data)
    _check_cover(raw, table.system)
    try:
        pack = Pack.model_validate(raw)
    except ValidationError as error:
        first = error.errors()[0]
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part[:60]}" for part in first["loc"])
        why = first["msg"].removeprefix("Value error, ").rstrip(".")
        raise Refusal(f"{path[1:]}: {why[:1].upper()}{why[1:]}.") from error
    ids: set[int] = set()
    for place, each in enumerate(pack.listings):
        if each.id in ids:
            raise Refusal(f"listings[{place}].id: {each.id} is used twice.")
        ids.add(each.id)
    if pack.rules:
        _check_rules(pack.rules, table)
    unlisted = (Unlisted(**{name: each.__dict__[name] for name in Unlisted.model_fields}) for each in pack.listings)
    return tuple(unlisted), pack.rules


def _values_in(data: bytes) -> int:
    """At most, and without parsing it."""
    return data.count(b",") + data.count(b"[")


def _parsed(data: bytes) -> object:
    if _values_in(data) > MOST_VALUES:
        raise Refusal(f"That pack holds more than {MOST_VALUES:,} values. Split it in two.")
    try:
        return json.loads(data, object_hook=_whole_characters, parse_constant=_no_number, parse_float=_finite)
    except json.JSONDecodeError as error:
        raise Refusal(f"That is not a library pack: its JSON breaks at line {error.lineno}.") from error
    except UnicodeDecodeError as error:
        raise Refusal("That is not a library pack, or its encoding is not UTF-8. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal("That is not a library pack: it cannot be read as JSON.") from error


def _whole_characters(fields: dict[str, Any]) -> dict[str, Any]:
    """JSON can spell half a character, which no page can show. Being Python, this also lets other threads run."""
    values = [*fields, *fields.values()]
    for value in values:
        if isinstance(value, str):
            value.encode()
        elif isinstance(value, list):
            values += value
    return fields


def _no_number(text: str) -> NoReturn:
    raise ValueError(text)


def _finite(text: str) -> float:
    return float(text) if isfinite(float(text)) else _no_number(text)


def _check_rules(rules: PackedRules, table: Reader) -> None:
    check_definitions(table, rules.definitions)
    if rules.house_rules and type(rules.house_rules) is not table.system.house_rules:
        raise Refusal(f"rules: those are not house rules for {table.system.name}.")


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
