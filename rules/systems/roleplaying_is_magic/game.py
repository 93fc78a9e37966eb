"""What the engine asks of the game."""

from collections.abc import Sequence

from rules.common.approval import Allowance
from rules.engine import Character, Draft, NpcPreset, Reader, Refusal, Seat, Status, System

from . import page as template_api
from .abilities import Ability
from .attributes import SECONDARIES
from .banking import withdraw_stale_offers
from .creation import allowances_of
from .house_rules import TableRules
from .labels import LABELS
from .npcs import PRESETS
from .rounds import cinematic, reunite_lone_faction
from .sample import set_up_sample
from .series import end_scene
from .sheet import stats_of
from .sidelining import take_the_sidelined_out
from .statuses import statuses_of
from .tools import TOOL_KINDS


class RoleplayingIsMagic(System):
    name = "Roleplaying is Magic"
    blurb = "Ponies and dragons face danger with one d20, their Talents and the help of their friends."
    sample_name = "Thistledown Tales"
    labels = LABELS
    page = template_api
    house_rules = TableRules
    tool_kinds = TOOL_KINDS
    library = (Ability,)

    def sample(self, table: Draft, players: Sequence[Seat]) -> None:
        set_up_sample(table, players)

    def allowances(self, table: Reader, character: Character) -> list[Allowance]:
        return allowances_of(table, character)

    def settle(self, table: Draft) -> None:
        for character in table.changed_characters():
            if stats := stats_of(character):
                maxima = {key: track.maximum for key, track in table.tracks(character).items()}
                for secondary in SECONDARIES:
                    if maxima.get(secondary) != (maximum := stats.maximum(secondary)):
                        table.fit_track(character, secondary, secondary.title(), maximum)
        withdraw_stale_offers(table)
        take_the_sidelined_out(table)
        if state := cinematic(table):
            reunite_lone_faction(table, state)

    def npc_presets(self, table: Reader) -> dict[str, NpcPreset]:
        return PRESETS

    def statuses(self, table: Reader, character: Character) -> Sequence[Status]:
        return statuses_of(table, character.id)

    def leave_scene(self, table: Draft) -> None:
        if cinematic(table):
            raise Refusal("End the action first, and say whether it was won or lost.")
        end_scene(table)
