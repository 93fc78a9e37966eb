"""What a character carries."""

from pydantic import Field

from rules.engine import Reader, Ref, Tool, ToolKind, ToolProperties

from .character.sheet import Help


class Aid(ToolProperties):
    bonus: Help = Field(default=1, description="Added to the target when it is used.")

    @property
    def summary(self) -> str:
        return f"+{self.bonus}"


TOOL_KINDS = {"item": ToolKind("Item"), "gear": ToolKind("Gear", Aid), "precaution": ToolKind("Precaution", Aid)}


def aids(table: Reader, character: Ref, kind: str) -> list[Tool]:
    return [tool for tool in table.tools_at_hand(character) if tool.kind == kind]
