"""How data that an earlier release stored becomes today's. Upgrades run on load, on JSON, wherever it was kept."""

from collections.abc import Callable
from typing import Any, NamedTuple

Data = dict[str, Any]
Convert = Callable[[Data], Data]


class Upgrade(NamedTuple):
    convert: Convert
    tag: str
    version: int


UPGRADES: dict[tuple[str, int], Upgrade] = {}  # by the tag and version that each reads


def upgrade(tag: str, version: int = 1, *, to: str = "", to_version: int = 1) -> Callable[[Convert], Convert]:
    """Registers a function that turns this version's data into the next version's, or with `to` into another tag's."""

    def register(convert: Convert) -> Convert:
        if (tag, version) in UPGRADES:
            raise TypeError(f"Two upgrades read version {version} of {tag}")
        UPGRADES[tag, version] = Upgrade(convert, to, to_version) if to else Upgrade(convert, tag, version + 1)
        return convert

    return register


def merge_tags(*tags: str, to: str) -> None:
    """For retired commands, and for retired types whose fields already fit the one that replaces them."""
    for tag in tags:
        upgrade(tag, to=to)(dict)


def upgrades_from(tag: str, version: int = 1) -> list[Upgrade]:
    steps: list[Upgrade] = []
    while step := UPGRADES.get((tag, version)):
        if step in steps:
            raise TypeError(f"The upgrades of {tag} form a loop")
        steps.append(step)
        tag, version = step.tag, step.version
    return steps


def converted(convert: Convert, data: Data) -> Data:
    """The function may edit `data`. Imported files can hold anything, so its failure is a validation error."""
    try:
        return convert(data)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"it does not have the fields of its version ({error!r})") from error
