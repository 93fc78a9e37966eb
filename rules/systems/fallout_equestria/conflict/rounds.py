"""Starting a fight, initiative, and moving from turn to turn and round to round."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.common.choosing import targets
from rules.common.refusing import refuse_if
from rules.engine import Character, Command, Draft, Reader, Refusal, derived, listed, pass_time

from ..character.sheet import sheet_of
from ..character.vitals import Vitals
from ..checks.cards import RoundBegan
from .attacks import Incoming
from .blasts import Blast
from .movement import start_of
from .state import (
    ROUND_SECONDS,
    SURPRISE_ROUND,
    Fight,
    Lull,
    Place,
    Stance,
    fight_in,
    lull_in,
    shift_stance,
    the_fight,
    whose_turn,
)


def _roll_initiative(table: Draft, characters: Iterable[Character]) -> tuple[Place, ...]:
    """Everyone starts shifted as early as they can go."""
    bodies = [Vitals(table, each) for each in characters if each.sheet and not sheet_of(each).condition.dead]
    places = tuple(
        Place(
            character=body.character.id, rolled=table.dice(100), shift=-body.initiative_shift, agility=body.score("AGI")
        )
        for body in bodies
    )
    seen = [(table.character(place.character), place) for place in sorted(places, key=lambda place: place.precedence)]
    if rolls := [_in_words(who, place) for who, place in seen if not table.is_hidden(who)]:
        table.note(f"Initiative, lowest first: {listed(rolls)}.")
    return places


def _in_words(who: Character, place: Place) -> str:
    return f"{who.name} {place.initiative}" + ("" if who.npc else f" (rolled {place.rolled})")


def _fresh_stances(table: Reader, before: Lull) -> dict[int, Stance]:
    """Being prone or in cover outlasts a round."""
    olds = ((each.id, before.stance(each.id)) for each in table.cast)
    fresh = {id: Stance(prone=old.prone, cover=old.cover, start=start_of(table, id)) for id, old in olds}
    return {id: stance for id, stance in fresh.items() if stance.prone or stance.cover or stance.start}


class StartFight(Command):
    ambushers: tuple[int, ...] = Field(default=(), max_length=100)

    def decide(self, table: Draft) -> None:
        if fight_in(table):
            raise Refusal("The fight has already begun.")
        ambushers = targets(table, self.ambushers)
        number = SURPRISE_ROUND if ambushers else 1
        table.tell(RoundBegan(round=number))
        places = _roll_initiative(table, ambushers or table.cast)
        table.set_scene_state(Fight(round=number, places=places, stances=_fresh_stances(table, lull_in(table))))


@derived
def why_not_shift(table: Reader, character: int) -> str | None:
    fight = fight_in(table)
    if not fight or not fight.place(character):
        return f"{table.character(character).name} has not rolled initiative."
    seen = (fight.stance(each.id) for each in table.unhidden_cast)
    if fight.round > 1 or any(stance.spent or stance.done for stance in seen):
        return "Initiative is settled once anyone has acted."
    return None


class ShiftInitiative(Command):
    sender = "player"

    character: int
    by: Annotated[int, Field(ge=-100, le=100)]

    def decide(self, table: Draft) -> None:
        character = table.actor(self.character)
        refuse_if(why_not_shift(table, character.id))
        fight, most = the_fight(table), Vitals(table, character).initiative_shift
        if abs(self.by) > most:
            raise Refusal(f"{character.name} can shift initiative by {most} at most.")
        places = tuple(each.but(shift=self.by) if each.character == character.id else each for each in fight.places)
        table.set_scene_state(fight.but(places=places))
        table.note(f"{character.name} shifts their initiative.", character)


class EndTurn(Command):
    sender = "player"

    character: int

    def decide(self, table: Draft) -> None:
        character = table.actor(self.character)
        if character.id not in whose_turn(table):
            raise Refusal(f"It is not {character.name}’s turn.")
        shift_stance(table, character, done=True)
        table.note(f"{character.name} ends their turn.", character)


@derived
def why_not_move_on(table: Reader) -> str | None:
    waiting = any(isinstance(prompt.question, Incoming | Blast) for prompt in table.prompts)
    return "An attack is still waiting to be settled." if waiting else None


class NextRound(Command):
    leaving: int  # the round that the GM saw, so that two presses do not end two

    def decide(self, table: Draft) -> None:
        fight = the_fight(table)
        if fight.round != self.leaving:
            raise Refusal("That round has already ended.")
        refuse_if(why_not_move_on(table))
        pass_time(table, ROUND_SECONDS)
        table.tell(RoundBegan(round=fight.round + 1))
        here = {each.id for each in table.cast}  # whoever has left comes back as a latecomer
        kept = [place for place in fight.places if place.character in here and fight.round != SURPRISE_ROUND]
        placed = {place.character for place in kept}
        places = (*kept, *_roll_initiative(table, (each for each in table.cast if each.id not in placed)))
        table.set_scene_state(fight.but(round=fight.round + 1, places=places, stances=_fresh_stances(table, fight)))


class EndFight(Command):
    def decide(self, table: Draft) -> None:
        the_fight(table)
        refuse_if(why_not_move_on(table))
        pass_time(table, ROUND_SECONDS)
        table.set_scene_state(None)
        table.note("The fight is over.")
