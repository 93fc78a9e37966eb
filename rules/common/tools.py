"""Tools: a character's, the party's or a scene's. The game says what kinds there are and checks their properties."""

from typing import Annotated, Any

from pydantic import Field

from rules.engine import GM_ALONE, Character, Command, Draft, Line, Name, Reader, Refusal, Scene, Tool, ToolProperties

from .editing import Edit

Quantity = Annotated[int, Field(ge=0, le=1_000_000)]
Properties = Annotated[dict[str, Any], Field(default_factory=dict, max_length=50)]


def use_up(table: Draft, tool: Tool, count: int = 1) -> None:
    """The row stays at 0, so that a refund or a restock finds it."""
    left = table.find(Tool, tool).quantity
    if left < count:
        raise Refusal(f"There is not enough of {tool.name} left.")
    table.update(tool, quantity=left - count)


def stack(table: Draft, tool: Tool) -> None:
    """Adds a tool, onto a pile of the very same thing if its owner has one. Its own id is not kept."""
    for held in table.tools(tool.owner):
        if held.name == tool.name and held.but(id=tool.id, quantity=tool.quantity) == tool:
            table.update(held, quantity=held.quantity + tool.quantity)
            return
    table.add(Tool, **{name: value for name, value in tool if name != "id"})


def checked_properties(table: Reader, kind: str, fields: dict[str, Any]) -> ToolProperties | None:
    kinds = table.system.tool_kinds
    if kind not in kinds:
        raise Refusal(f"Choose the tool's type: {', '.join(each.label for each in kinds.values())}.")
    shape = kinds[kind].properties
    return (
        shape.model_validate({name: fields[name] for name in shape.model_fields if name in fields}) if shape else None
    )


def _holder(table: Draft, owner: int | None) -> str:
    """Names whose tools these are, if the sender may add to or change them."""
    if owner is None:
        return "the party"
    if table.get(Scene, owner) and (table.is_gm or owner == table.scene_id):
        if not table.is_gm:
            raise Refusal("Only the GM can change what is part of the scene.")
        return "the scene"
    return table.controlled(owner).name


def _in_the_open(table: Draft, owner: int | None) -> bool:
    """Whether the players in the scene can see this owner's tools."""
    character = table.get(Character, owner) if owner else None
    return not character.npc if character else owner in (None, table.scene_id)


def _announce(table: Draft, text: str, owner: int | None) -> None:
    table.note(text, to=None if _in_the_open(table, owner) else GM_ALONE)


class AddTool(Command):
    sender = "player"
    undoable = False

    owner: int | None = None
    name: Name
    kind: str
    quantity: Quantity = 1
    note: Line = ""
    properties: Properties

    def decide(self, table: Draft) -> None:
        holder = _holder(table, self.owner)
        properties = checked_properties(table, self.kind, self.properties)
        table.add(Tool, **{**self.__dict__, "properties": properties})
        count = f" ×{self.quantity}" if self.quantity != 1 else ""
        _announce(table, f"{table.seat.name} adds {self.name}{count} for {holder}.", self.owner)


class EditTool(Edit):
    sender = "player"

    tool: int
    name: Name | None = None
    kind: str | None = None
    quantity: Quantity | None = None
    note: Line | None = None
    properties: Properties

    def decide(self, table: Draft) -> None:
        tool = table.known(Tool, self.tool)
        holder = _holder(table, tool.owner)
        current = tool.properties.model_dump(mode="json") if tool.properties else {}
        self.check_unchanged(current, self.properties, "properties.")
        properties = checked_properties(table, tool.kind if self.kind is None else self.kind, current | self.properties)
        edited = table.update(tool, properties=properties, **self.edits(tool, "name", "kind", "quantity", "note"))
        if edited.quantity != tool.quantity:
            text = f"{table.seat.name} changes {edited.name} for {holder}: {tool.quantity} → {edited.quantity}."
            _announce(table, text, tool.owner)
        elif (edited.kind, edited.properties) != (tool.kind, tool.properties):
            _announce(table, f"{table.seat.name} changes how {edited.name} works for {holder}.", tool.owner)


class HandOverTool(Command):
    """To a character in the scene, or with none to the party."""

    sender = "player"

    tool: int
    to: int | None = None
    count: Annotated[int, Field(ge=1, le=1_000_000)] | None = None  # None hands over the whole stack

    def decide(self, table: Draft) -> None:
        tool = table.known(Tool, self.tool)
        giver = _holder(table, tool.owner)
        taker = "the party" if self.to is None else table.target(self.to).name
        if self.to == tool.owner:
            raise Refusal(f"{tool.name} is already with {taker}.")
        handed = tool.name
        if self.count in (None, tool.quantity):
            table.update(tool, owner=self.to)
        elif self.count:
            use_up(table, tool, self.count)
            stack(table, tool.but(owner=self.to, quantity=self.count))
            handed = f"{tool.name} ×{self.count}"
        audience = None if _in_the_open(table, tool.owner) or _in_the_open(table, self.to) else GM_ALONE
        table.note(f"{handed} passes from {giver} to {taker}.", *filter(None, (tool.owner, self.to)), to=audience)


class RemoveTool(Command):
    sender = "player"

    tool: int

    def decide(self, table: Draft) -> None:
        tool = table.known(Tool, self.tool)
        _announce(table, f"{table.seat.name} removes {tool.name} from {_holder(table, tool.owner)}.", tool.owner)
        table.delete(tool)
