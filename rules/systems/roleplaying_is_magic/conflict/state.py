"""Cinematic Mode: whose turn it is and who has had theirs. A scene with no such state is in Narrative Mode."""

from collections.abc import Iterable
from typing import Literal, Self

from rules.common.mobs import in_mobs
from rules.engine import UNSEEN, Character, Draft, Reader, Refusal, SceneState, Turn, View, derived
from rules.maps.measuring import distance
from rules.maps.targeting import is_standing

from ..character.ability_effects import Held
from ..character.ability_uses import ready_abilities

Phase = Literal["gm", "reactions", "group", "defenders", "consequences"]


class Cinematic(SceneState):
    round: int = 1
    phase: Phase = "gm"
    aggressors: tuple[int, ...] = ()  # with factions, these take the group's turn and the rest follow
    acted: tuple[int, ...] = ()
    lost_action: tuple[int, ...] = ()  # sidelined this round, even if restored since
    sidelined: tuple[int, ...] = ()  # as last noticed, so that each fall costs one action
    winded: tuple[int, ...] = ()  # have had their own second wind
    spare_winds: tuple[tuple[int, str], ...] = ()  # who has had one more, and by which ability
    defeated: bool = False

    def shown(self, view: View) -> Self:
        """Factions decide everyone's turn, so they outlast the hiding of the last aggressor."""
        return self.but(
            aggressors=self.aggressors and (view.in_cast(self.aggressors) or (UNSEEN.id,)),
            acted=view.in_cast(self.acted),
            lost_action=view.in_cast(self.lost_action),
            sidelined=view.in_cast(self.sidelined),
            winded=view.in_cast(self.winded),
            spare_winds=tuple(wind for wind in self.spare_winds if wind[0] in view.cast_ids),
        )

    @property
    def phases(self) -> dict[Phase, str]:
        turns: dict[Phase, str] = {"group": "Group’s turn"}
        if self.aggressors:
            turns = {"group": "Aggressors", "defenders": "Defenders"}
        return {"gm": "GM’s turn", "reactions": "Reactions", **turns, "consequences": "Consequences"}

    def with_factions(self, aggressors: tuple[int, ...]) -> Self:
        """The turn goes back for a defender who joins the aggressors before acting."""
        skipped = not aggressors or set(aggressors) - {*self.aggressors, *self.acted}
        return self.but(aggressors=aggressors, phase="group" if self.phase == "defenders" and skipped else self.phase)

    def turn_of(self, character: int) -> Phase:
        return "defenders" if self.aggressors and character not in self.aggressors else "group"


def cinematic(table: Reader) -> Cinematic | None:
    state = table.scene.state
    return Cinematic.of(state) if state else None


def action_scene(table: Reader) -> Cinematic:
    state = cinematic(table)
    if state is None:
        raise Refusal("That belongs to Cinematic Mode, and the scene is in Narrative Mode.")
    return state


@derived
def is_cinematic(table: Reader) -> bool:
    return cinematic(table) is not None


@derived
def is_sidelined(table: Reader, character: int) -> bool:
    return any(not track.current for track in table.tracks(character).values())


@derived
def why_not_their_turn(table: Reader, character: int) -> str | None:
    """NPCs act when the GM says."""
    state, who = cinematic(table), table.character(character)
    if state is None or who.npc:
        return None
    if character in state.lost_action:
        return f"Falling cost {who.name} this round’s action."
    if character in state.acted:
        return f"{who.name} has already acted this round."
    if state.phase == state.turn_of(character):
        return None
    return {
        "gm": f"It is the GM’s turn. {who.name} acts after any reactions.",
        "reactions": f"Reactions come first. {who.name} acts once they are settled.",
        "consequences": f"The GM is telling the consequences. {who.name} acts again next round.",
    }.get(state.phase, f"It is the other faction’s turn, not {who.name}’s.")


def why_not_standing(table: Reader, character: int) -> str | None:
    return f"{table.character(character).name} is sidelined." if is_sidelined(table, character) else None


def why_not_able(table: Reader, character: int) -> str | None:
    return why_not_standing(table, character) or why_not_their_turn(table, character)


def spare_wind(table: Reader, character: int) -> Held | None:
    taken, ready = action_scene(table).spare_winds, ready_abilities(table.character(character))
    return next((each for each in ready if each.extra_wind and (character, each.name) not in taken), None)


def has_wind_left(table: Reader, character: int) -> bool:
    return character not in action_scene(table).winded or spare_wind(table, character) is not None


@derived
def has_action(table: Reader, character: int) -> bool:
    """Whether the round is waiting for them, if only for a second wind."""
    state = cinematic(table)
    if state is None or why_not_their_turn(table, character):
        return False
    return not is_sidelined(table, character) or has_wind_left(table, character)


def _foes(table: Reader) -> list[Character]:
    """Those who stand on the map in play, mob by mob."""
    foes = [each for each in table.cast if each.npc and each.side == "foe" and is_standing(table, each)]
    return [each for mob in in_mobs(foes) for each in mob if distance(table, each, each) is not None]


def foes_to_act(table: Reader) -> list[Character]:
    state = cinematic(table)
    return [each for each in _foes(table) if each.id not in state.acted] if state else []


def turns_of(table: Reader) -> list[Turn]:
    """The foes on the map, one mob at a time, and then the party, who act in any order."""
    state = cinematic(table)
    if state is None:
        return []
    done = {*state.acted, *state.lost_action}
    party = [each.id for each in table.roster if not each.npc]
    next_mob = in_mobs(foes_to_act(table))[:1] if state.phase == "gm" else []
    up = {*(each.id for mob in next_mob for each in mob), *(id for id in party if has_action(table, id))}
    return [
        Turn(id, "acting" if id in up else "done" if id in done else "waiting")
        for id in (*(each.id for each in _foes(table)), *party)
    ]


def spend_actions(table: Draft, characters: Iterable[int]) -> None:
    if state := cinematic(table):
        table.set_scene_state(state.but(acted=tuple(dict.fromkeys((*state.acted, *characters)))))


def reunite_lone_faction(table: Draft, state: Cinematic) -> None:
    """With nobody left on one side, the group takes one turn again."""
    if state.aggressors and len({state.turn_of(each.id) for each in table.party}) < 2:
        table.set_scene_state(state.with_factions(()))
        table.note("The group acts as one.")
