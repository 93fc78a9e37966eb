from collections.abc import Sequence
from typing import Annotated, Self

from rules.engine import Content, Entity, Name, Reader, Refusal, Stored, View
from rules.engine.text import Paragraph


class Listing(Entity):
    limit = 2_000

    name: Name
    note: Paragraph = ""
    hidden: bool = False
    content: Annotated[Content, Stored]

    @property
    def parent(self) -> str:
        return self.content.tag

    def seen_by(self, view: View) -> Self | None:
        return self if not self.hidden or view.is_gm else None


def listings(table: Reader, kind: type[Content]) -> Sequence[Listing]:
    return table.children(Listing, kind.tag)


def on_offer(table: Reader, kind: type[Content]) -> list[Listing]:
    """What builders, shops and pickers show: the same to the GM as to players."""
    return [each for each in listings(table, kind) if not each.hidden]


def chosen_from(offered: Sequence[Listing], id: int) -> Listing:
    for listing in offered:
        if listing.id == id:
            return listing
    raise Refusal("That is no longer on offer. Choose again.")
