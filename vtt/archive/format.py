"""A campaign archive's layout and limits. Raise the version with any change that an older Paddock would misread."""

from typing import Annotated

from pydantic import Field

from rules.call.link import CallLink
from rules.engine import Campaign, Entity, Entry, Record
from vtt.table.store import row_models

FORMAT, VERSION = "paddock-campaign", 1
MANIFEST, ROWS, LOG, IMAGES = "paddock.json", "rows.jsonl", "log.jsonl", "images/"

MOST_MEMBERS = 20_000
MOST_COMMITS = 5_000_000
ROWS_MEGABYTES, LOG_MEGABYTES, IMAGE_MEGABYTES = 100, 2_000, 60

# Fields that open a seat on one server, at the values that they travel with.
BLANKS: dict[str, dict[str, object]] = {
    "campaign": {"invitation": 0},
    "seat": {"account": None, "link": 0, "claimed": False},
}


class Omission(Record):
    """An image file that the exporting server had lost."""

    file: str
    name: str


class Manifest(Record):
    seq: Annotated[int, Field(ge=1, le=MOST_COMMITS)]
    campaign: Campaign
    missing: tuple[Omission, ...] = ()


def row_kinds() -> dict[str, type[Entity]]:
    """The call's link stays behind, since it lets its reader into the call."""
    return {kind.entity: kind for kind in row_models() if kind not in (Entry, CallLink)}


def written(row: Entity) -> dict[str, object]:
    return row.model_dump(mode="json", exclude=set(BLANKS.get(row.entity, ())))
