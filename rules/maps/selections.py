"""What is done to several selected tokens at once. Each is one command, so one retcon takes it all back."""

from rules.engine import Command, Draft, Name, Refusal, normalise_name
from rules.story.marks import AddCondition, Condition, Number
from rules.table.npcs import HideCharacter

from .commands import MapCommand
from .tokens import Several, open_token


class RemoveTokens(MapCommand):
    sender = "player"

    characters: Several

    def decide(self, table: Draft) -> None:
        map = self.open_map(table)
        for id in dict.fromkeys(self.characters):
            table.delete(open_token(table, map, id))


class HideTogether(Command):
    """Players' characters among them are passed over, since a box may catch one."""

    characters: Several
    hidden: bool

    def decide(self, table: Draft) -> None:
        npcs = [id for id in dict.fromkeys(self.characters) if table.character(id).npc]
        if not npcs:
            raise Refusal("Only an NPC can be hidden.")
        for id in npcs:
            HideCharacter(character=id, hidden=self.hidden).decide(table)


class AfflictTogether(Command):
    """Gives one of the table's own conditions to each who does not have it."""

    characters: Several
    label: Name
    minutes: Number = 0
    secret: bool = False

    def decide(self, table: Draft) -> None:
        spared = [id for id in dict.fromkeys(self.characters) if not self._has_it(table, id)]
        if not spared:
            raise Refusal(f"They all have “{self.label}” already.")
        for id in spared:
            AddCondition(character=id, label=self.label, minutes=self.minutes, secret=self.secret).decide(table)

    def _has_it(self, table: Draft, character: int) -> bool:
        return any(
            normalise_name(each.label) == normalise_name(self.label) for each in table.children(Condition, character)
        )
