"""What each release could store: a folder for each, with every type's schema and instances that the release made.

Every later Paddock must load them, so a folder is never made again. Additions need nothing until the next release:

    uv run python -m tests.stored
"""

import gzip
import json
from pathlib import Path

HOME = Path(__file__).parent


def releases():
    return sorted(HOME.glob("release-*"), key=lambda folder: int(folder.name.removeprefix("release-")))


def schemas_of(release):
    return json.loads((release / "schemas.json").read_text())


def instances_of(release):
    return json.loads(gzip.decompress((release / "instances.json.gz").read_bytes()))


def tagged_in(value):
    """Every tagged value in some JSON, at any depth."""
    if isinstance(value, dict):
        if value.keys() == {"type", "version", "data"}:
            yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from tagged_in(item)
