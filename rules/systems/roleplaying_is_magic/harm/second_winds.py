"""Getting back into the action: a second wind of one's own, or a friend's faith."""

from collections.abc import Iterable

from rules.common.refusing import refuse_if
from rules.engine import Character, Command, Draft, Event, Line, Reader, Record, Refusal, Who, derived

from ..character.ability_effects import Held
from ..character.ability_uses import ready_abilities, spend_uses
from ..character.attributes import SECONDARIES, Secondary
from ..character.sheet import ELEMENTS, Pony
from ..checks.amendments import withdraw_waivers
from ..checks.waiting import why_not_act
from ..conflict.state import (
    action_scene,
    cinematic,
    has_wind_left,
    is_sidelined,
    spare_wind,
    spend_actions,
    why_not_their_turn,
)

WILLPOWER_REGAINED = 2


class Gain(Record):
    who: Who
    track: Secondary
    points: int


class Recovered(Event):
    topic = "story"

    headline: str
    words: str = ""
    gains: tuple[Gain, ...]


def restore(table: Draft, character: Character, points: dict[Secondary, int]) -> list[Gain]:
    moved = {track: table.move_track(character, track, each) for track, each in points.items()}
    return [Gain(who=character.who, track=track, points=each) for track, each in moved.items() if each]


def close_waivers(table: Draft, gains: Iterable[Gain]) -> None:
    if regained := {(each.who.id, each.track) for each in gains if each.points > 0 and each.track != "willpower"}:
        withdraw_waivers(table, regained)


def tell_recovery(table: Draft, recovered: Recovered) -> None:
    close_waivers(table, recovered.gains)
    table.tell(recovered)


def empty_tracks(table: Reader, character: int) -> list[Secondary]:
    return [track for track in SECONDARIES if not table.track(character, track).current]


def _stronger_winds(character: Character) -> list[Held]:
    return [each for each in ready_abilities(character) if each.stronger_wind]


def free_faith(character: Character) -> Held | None:
    return next((each for each in ready_abilities(character) if each.free_faith), None)


@derived
def second_winds(table: Reader, character: int, guide: int) -> dict[Secondary, int]:
    """What each empty track would regain: the lower of its Primaries, or the higher by the guide's Element."""
    sheet, element = Pony.of(table.character(character).sheet), Pony.of(table.character(guide).sheet).element

    def regained(track: Secondary) -> int:
        if track == "willpower":
            return WILLPOWER_REGAINED
        scores = map(sheet.score, SECONDARIES[track])
        return max(scores) if ELEMENTS[element] == track else min(scores)

    more = sum(each.stronger_wind or 0 for each in _stronger_winds(table.character(character)) if character == guide)
    return {track: regained(track) + more for track in empty_tracks(table, character)}


def _rally(table: Draft, character: Character, guide: Character, focus: Secondary | None) -> tuple[Gain, ...]:
    """The focus is restored, and any other empty track is raised to one."""
    options = second_winds(table, character.id, guide.id)
    if focus is None and len(options) == 1:
        [focus] = options
    if focus not in options:
        raise Refusal(f"Choose which of {character.name}’s empty attributes to restore.")
    return tuple(restore(table, character, {track: options[track] if track == focus else 1 for track in options}))


def _why_not_recover(table: Reader, character: int, guide: int) -> str | None:
    if cinematic(table) is None:
        return "That belongs to Cinematic Mode. In Narrative Mode, rest instead."
    if table.character(character).npc or table.character(guide).npc:
        return "The GM decides how NPCs recover."
    return None if is_sidelined(table, character) else f"{table.character(character).name} is not sidelined."


@derived
def why_not_second_wind(table: Reader, character: int) -> str | None:
    if reason := _why_not_recover(table, character, character):
        return reason
    if not has_wind_left(table, character):
        return f"{table.character(character).name} has had this scene’s second wind. A friend can restore their faith."
    return why_not_their_turn(table, character)


@derived
def why_not_restore_faith(table: Reader, character: int, friend: int) -> str | None:
    return _why_not_recover(table, friend, character) or why_not_act(table, character)


class SecondWind(Command):
    sender = "player"

    character: int
    focus: Secondary | None = None
    reason: Line = ""

    def decide(self, table: Draft) -> None:
        character = table.actor(self.character)
        refuse_if(why_not_second_wind(table, character.id))
        if not self.reason:
            raise Refusal(f"Say what brings {character.name} back into the action.")
        gains = _rally(table, character, character, self.focus)
        state = action_scene(table)
        if character.id in state.winded and (spare := spare_wind(table, character.id)):
            table.set_scene_state(state.but(spare_winds=(*state.spare_winds, (character.id, spare.name))))
            spend_uses(table, character, [spare])
        else:
            table.set_scene_state(state.but(winded=(*state.winded, character.id)))
        spend_uses(table, character, _stronger_winds(character))
        spend_actions(table, [character.id])
        tell_recovery(table, Recovered(headline=f"{character.name} gets a second wind", words=self.reason, gains=gains))


class RestoreFaith(Command):
    sender = "player"

    character: int
    friend: int
    focus: Secondary | None = None
    words: Line = ""

    def decide(self, table: Draft) -> None:
        character, friend = table.actor(self.character), table.target(self.friend)
        refuse_if(why_not_restore_faith(table, character.id, friend.id))
        gains = _rally(table, friend, character, self.focus)
        if ability := free_faith(character):
            spend_uses(table, character, [ability])
        else:
            gains = (*gains, *restore(table, character, {"willpower": -1}))
        spend_actions(table, [character.id])
        tell_recovery(
            table, Recovered(headline=f"{character.name} restores {friend.name}’s faith", words=self.words, gains=gains)
        )
