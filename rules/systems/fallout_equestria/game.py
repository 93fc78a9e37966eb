"""What the engine asks of the game."""

from collections.abc import Sequence

from rules.common.approval import Allowance
from rules.common.groups import beside
from rules.engine import Character, Draft, NpcPreset, Reader, Refusal, Seat, Status, System

from . import page as template_api
from .appearances import note_appearances
from .blasts import keep_landed_blast
from .catalogue import STARTING_GEAR
from .creation import allowances_of
from .fight import fight_in, lull_in
from .gear import TOOL_KINDS
from .house_rules import WastelandRules
from .labels import LABELS
from .npcs import presets_for
from .sample import set_up_sample
from .settling import settle_character
from .statuses import statuses_of


class FalloutEquestria(System):
    name = "Fallout: Equestria"
    blurb = "Survive the wasteland on a d100, with guns, grenades and wounds counted limb by limb."
    sample_name = "The Well at Dry Mercy"
    backdrop = "wasteland"
    labels = LABELS
    page = template_api
    house_rules = WastelandRules
    tool_kinds = TOOL_KINDS
    starting_library = STARTING_GEAR

    def sample(self, table: Draft, players: Sequence[Seat]) -> None:
        set_up_sample(table, players)

    def allowances(self, table: Reader, character: Character) -> list[Allowance]:
        return allowances_of(table, character)

    def settle(self, table: Draft) -> None:
        keep_landed_blast(table)
        for character in table.changed_characters():
            if character.sheet:
                with beside(table, character):
                    settle_character(table, character)
        note_appearances(table)

    def npc_presets(self, table: Reader) -> dict[str, NpcPreset]:
        return presets_for(table)

    def statuses(self, table: Reader, character: Character) -> Sequence[Status]:
        return statuses_of(table, character.id)

    def leave_scene(self, table: Draft) -> None:
        if fight_in(table):
            raise Refusal("End the fight first.")
        if (lull := lull_in(table)).stances:
            table.set_scene_state(lull.but(stances={}))
