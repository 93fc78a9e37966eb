"""JSON from a stranger, read into records. Every refusal names the place and the field."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from math import isfinite
from typing import Any, NoReturn

from pydantic import ValidationError

from rules.engine import Refusal

UPGRADE = "That file was made by a newer Paddock. Upgrade this one to open it."


def refuse(place: str, field: str, why: str) -> NoReturn:
    raise Refusal(f"{place}, field “{field[:120]}”: {why[:300].rstrip('.')}.")


def _finite(text: str) -> float:
    if not isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a number")
    return number


def parsed(content: bytes, place: str) -> dict[str, Any]:
    try:
        document = json.loads(content, parse_float=_finite, parse_constant=_finite)
        json.dumps(document, ensure_ascii=False).encode()  # JSON can spell half a character, which nothing can store
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{place} is not readable JSON: {error}.") from None
    if not isinstance(document, dict):
        raise Refusal(f"{place} should be a JSON object.")
    return document


def headed(content: bytes, place: str, format: str, newest: int) -> dict[str, Any]:
    """The version is read first: a newer file's other fields may mean anything."""
    document = parsed(content, place)
    if document.pop("format", None) != format:
        refuse(place, "format", f"should be “{format}”, so this is some other kind of file")
    version = document.pop("version", None)
    if type(version) is not int or version < 1:
        refuse(place, "version", "should be a whole number from 1")
    if version > newest:
        raise Refusal(UPGRADE)
    return document


@contextmanager
def naming(place: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        detail = error.errors()[0]
        why = detail["msg"].removeprefix("Value error, ")
        refuse(place, ".".join(map(str, detail["loc"])) or "(all)", why[:1].lower() + why[1:])
