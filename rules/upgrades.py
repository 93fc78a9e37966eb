"""Upgrades of the stored types that every game shares."""

from rules.engine import Data, upgrade


@upgrade("said", 1)
def versions_lose_their_copies_of_rolls(data: Data) -> Data:
    for version in data.get("earlier", ()):
        version["parts"] = [part if isinstance(part, str) else None for part in version["parts"]]
    return data
