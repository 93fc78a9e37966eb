"""Recovery away from the action: a fitting activity, or living up to one's Element."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field

from rules.common.choosing import Chosen, targets
from rules.common.prompts import AnswerPrompt
from rules.common.refusing import refuse_if
from rules.common.requests import Request
from rules.engine import Character, Command, Draft, Line, Reader, Refusal, derived

from ..character.attributes import SECONDARIES, Secondary
from ..conflict.state import is_cinematic
from .second_winds import Recovered, restore, tell_recovery


def why_not_rest(table: Reader) -> str | None:
    return "That must wait until the action ends." if is_cinematic(table) else None


def missing_points(table: Reader, character: int) -> dict[Secondary, int]:
    tracks = {key: table.track(character, key) for key in SECONDARIES}
    return {key: lost for key, track in tracks.items() if (lost := (track.maximum or 0) - track.current)}


@derived
def needs_rest(table: Reader, character: int) -> bool:
    return any(track.current != track.maximum for track in table.tracks(character).values())


def _rest(table: Draft, characters: Iterable[Character], tracks: Iterable[Secondary], activity: str) -> Recovered:
    """An activity refills its track. Willpower returns a point at a time."""
    refuse_if(why_not_rest(table))
    gains = []
    for character in characters:
        if character.npc:
            raise Refusal("The GM decides how NPCs recover: override their numbers.")
        lost = missing_points(table, character.id)
        gains += restore(table, character, {each: 1 if each == "willpower" else lost.get(each, 0) for each in tracks})
    return Recovered(headline="Time to recover", words=activity, gains=tuple(gains))


class GrantRest(Command):
    characters: Chosen
    tracks: tuple[Secondary, ...] = Field(default=(), max_length=len(SECONDARIES))
    activity: Line = ""

    def decide(self, table: Draft) -> None:
        rested = _rest(table, targets(table, self.characters), self.tracks, self.activity)
        if not rested.gains:
            raise Refusal("Pick an attribute that one of them has lost points from.")
        tell_recovery(table, rested)


class RestRequest(Request):
    visible_to = "owner"

    track: Secondary
    activity: str

    @property
    def wording(self) -> str:
        return f"recover {self.track.title()}"

    def replaces(self, earlier: Self) -> bool:
        return earlier.track == self.track


class ProposeRest(Command):
    sender = "player"

    character: int
    track: Secondary
    activity: Line = ""

    def decide(self, table: Draft) -> None:
        character = table.actor(self.character)
        refuse_if(why_not_rest(table))
        if character.npc or self.track not in missing_points(table, character.id):
            raise Refusal(f"{character.name} has no {self.track.title()} to recover.")
        if not self.activity:
            raise Refusal(f"Say what {character.name} does to recover.")
        RestRequest(who=character.who, track=self.track, activity=self.activity).submit(table)


class AllowRest(AnswerPrompt):
    def decide(self, table: Draft) -> None:
        request = self.close(table, RestRequest)
        tell_recovery(table, _rest(table, [table.target(request.who.id)], [request.track], request.activity))
