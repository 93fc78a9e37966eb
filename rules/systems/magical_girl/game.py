"""What the engine asks of the game."""

from collections.abc import Sequence

from rules.common.approval import Allowance
from rules.common.characters import every_character
from rules.engine import Character, Draft, NpcPreset, Reader, Seat, Status, System
from rules.library import numbered

from . import page as template_api
from .creation import allowances_of
from .house_rules import SchoolRules
from .improvement import keep_midnight_set
from .labels import LABELS
from .library import LibraryDisease
from .npcs import PRESETS
from .offers import STARTING_OFFERS, LibraryAbility, LibraryTrait
from .sample import set_up_sample
from .statuses import statuses_of
from .tools import TOOL_KINDS
from .tracks import fit_tracks


class MagicalGirl(System):
    name = "Magical girls"
    blurb = "School by day and demons by night, on one d10, with colds to catch and sleep to lose."
    sample_name = "The Glass Fever"
    labels = LABELS
    page = template_api
    house_rules = SchoolRules
    tool_kinds = TOOL_KINDS
    library = (LibraryAbility, LibraryTrait, LibraryDisease)
    starting_library = numbered(STARTING_OFFERS)

    def sample(self, table: Draft, players: Sequence[Seat]) -> None:
        set_up_sample(table, players)

    def allowances(self, table: Reader, character: Character) -> list[Allowance]:
        return allowances_of(table, character)

    def settle(self, table: Draft) -> None:
        same_rules = table.campaign.house_rules == table.before.campaign.house_rules
        for character in table.changed_characters() if same_rules else every_character(table):
            fit_tracks(table, character)
        if not table.undoable:
            keep_midnight_set(table)

    def npc_presets(self, table: Reader) -> dict[str, NpcPreset]:
        return PRESETS

    def statuses(self, table: Reader, character: Character) -> Sequence[Status]:
        return statuses_of(table, character.id)
