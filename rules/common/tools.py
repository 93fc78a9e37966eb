"""Tools: a character's, the party's or a scene's. The game says what kinds there are and checks their properties."""

from typing import Annotated, Any

from pydantic import Field

from rules.engine import GM_ALONE, Character, Command, Draft, Name, Reader, Refusal, Scene, Tool, ToolProperties
from rules.engine.text import Paragraph

from .editing import Edit
from .groups import group_for, with_group

Quantity = Annotated[int, Field(ge=0, le=1_000_000)]
Properties = Annotated[dict[str, Any], Field(default_factory=dict, max_length=50)]


def use_up(table: Draft, tool: Tool, count: int = 1) -> None:
    """The row stays at 0, so that a refund or a restock finds it."""
    left = table.find(Tool, tool).quantity
    if left < count:
        raise Refusal(f"There is not enough of {tool.name} left.")
    table.update(tool, quantity=left - count)


def counted(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{name} ×{quantity}"


def stack(table: Draft, tool: Tool, *, always: bool = True) -> None:
    """Adds a tool, onto a pile of the very same thing if its owner has one. Its own id is not kept.

    Without `always`, only a tool whose properties say that it `stacks` joins a pile.
    """
    stacks = always or (tool.properties is not None and tool.properties.stacks)
    for held in table.tools(tool.owner) if stacks else ():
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
        table.scene_numbered(owner)
        return "the scene"
    return table.controlled(owner).name


def place_of_tools(table: Reader, owner: int | None) -> int:
    """The live scene that holds this owner's tools, or else the reader's own."""
    character = table.get(Character, owner) if owner else None
    return group_for(table, (character.scene or table.main_scene) if character else owner)


def _in_the_open(table: Draft, tool: Tool) -> bool:
    """Whether the players in the scene can see it."""
    character = table.get(Character, tool.owner) if tool.owner else None
    return not tool.hidden and (not character.npc if character else tool.owner in (None, table.scene_id))


def _announce(table: Draft, text: str, tool: Tool) -> None:
    with with_group(table, place_of_tools(table, tool.owner)):
        table.note(text, to=None if _in_the_open(table, tool) else GM_ALONE)


def _check_can_hide(table: Draft, owner: int | None) -> None:
    if not (owner and table.get(Scene, owner)):
        raise Refusal("Only a tool that is part of a scene can be hidden.")


class AddTool(Command):
    sender = "player"
    undoable = False

    owner: int | None = None
    name: Name
    kind: str
    quantity: Quantity = 1
    note: Paragraph = ""
    properties: Properties
    hidden: bool | None = None  # None hides it in a scene that is not being played

    def decide(self, table: Draft) -> None:
        holder = _holder(table, self.owner)
        properties = checked_properties(table, self.kind, self.properties)
        scene = table.get(Scene, self.owner or 0)
        hidden = (scene is not None and scene.status != "live") if self.hidden is None else self.hidden
        if hidden:
            _check_can_hide(table, self.owner)
        tool = Tool.model_validate({**self.__dict__, "id": 0, "properties": properties, "hidden": hidden})
        stack(table, tool, always=False)
        _announce(table, f"{table.seat.name} adds {counted(self.name, self.quantity)} for {holder}.", tool)


class EditTool(Edit):
    sender = "player"

    tool: int
    name: Name | None = None
    kind: str | None = None
    quantity: Quantity | None = None
    note: Paragraph | None = None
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
            _announce(table, text, tool)
        elif (edited.kind, edited.properties) != (tool.kind, tool.properties):
            _announce(table, f"{table.seat.name} changes how {edited.name} works for {holder}.", tool)


class HideTool(Command):
    tool: int
    hidden: bool

    def decide(self, table: Draft) -> None:
        tool = table.tool(self.tool)
        _check_can_hide(table, tool.owner)
        if tool.hidden != self.hidden:
            text = f"{tool.name} is {'hidden from the players' if self.hidden else 'revealed in the scene'}."
            _announce(table, text, table.update(tool, hidden=self.hidden))


class HandOverTool(Command):
    """To a character in the scene, or with none to the party."""

    sender = "player"

    tool: int
    to: int | None = None
    count: Annotated[int, Field(ge=1, le=1_000_000)] | None = None  # None hands over the whole stack

    def decide(self, table: Draft) -> None:
        tool = table.known(Tool, self.tool)
        with with_group(table, place_of_tools(table, self.to or tool.owner)):
            self._hand_over(table, tool)

    def _hand_over(self, table: Draft, tool: Tool) -> None:
        giver, taken = _holder(table, tool.owner), tool.but(owner=self.to, hidden=False)
        taker = "the party" if self.to is None else table.target(self.to).name
        if self.to == tool.owner:
            raise Refusal(f"{tool.name} is already with {taker}.")
        handed = counted(tool.name, tool.quantity)
        if self.count in (None, tool.quantity):
            table.put(taken)
        elif self.count:
            use_up(table, tool, self.count)
            stack(table, taken.but(quantity=self.count))
            handed = f"{tool.name} ×{self.count}"
        audience = None if _in_the_open(table, tool) or _in_the_open(table, taken) else GM_ALONE
        table.note(f"{handed} passes from {giver} to {taker}.", *filter(None, (tool.owner, self.to)), to=audience)


class RemoveTool(Command):
    sender = "player"

    tool: int

    def decide(self, table: Draft) -> None:
        tool = table.known(Tool, self.tool)
        removed = counted(tool.name, tool.quantity or 1)
        _announce(table, f"{table.seat.name} removes {removed} from {_holder(table, tool.owner)}.", tool)
        table.delete(tool)
