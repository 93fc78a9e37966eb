from collections.abc import Sequence
from typing import Annotated, Self

from rules.engine import Content, Entity, Line, Name, Reader, Stored, View


class Listing(Entity):
    limit = 2_000

    name: Name
    note: Line = ""
    hidden: bool = False
    content: Annotated[Content, Stored]

    @property
    def parent(self) -> str:
        return self.content.tag

    def seen_by(self, view: View) -> Self | None:
        return self if view.is_gm or not self.hidden else None


def listings(table: Reader, kind: type[Content]) -> Sequence[Listing]:
    return table.children(Listing, kind.tag)
