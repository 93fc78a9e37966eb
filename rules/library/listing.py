from collections.abc import Sequence
from typing import Annotated, Self

from rules.engine import Content, Entity, Name, Reader, Stored, View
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
        return self if view.is_gm or not self.hidden else None


def listings(table: Reader, kind: type[Content]) -> Sequence[Listing]:
    return table.children(Listing, kind.tag)
