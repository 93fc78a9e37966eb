"""A threat, a reaction to it, and a resistance check against whatever gets through."""

from typing import Annotated, Literal, Self

from pydantic import Field

from rules.engine import Character, Command, Draft, Event, Line, Prompt, Reader, Record, Refusal, View, Who, derived

from .attempts import Attempt, Intent
from .attributes import Secondary
from .checks import Answer, Loss, roll, tell
from .difficulty import Difficulty, Setting, Target
from .rounds import cinematic, is_sidelined
from .tasks import chosen

HarmKind = Literal["fatigue", "intimidation", "injury"]
DRAINS: dict[HarmKind, Secondary] = {"fatigue": "energy", "intimidation": "courage", "injury": "fortitude"}
USUAL_LOSS = 2


class Harm(Record):
    kind: HarmKind
    difficulty: Difficulty
    loss: int | None  # on a failure; None where it is hidden along with the difficulty
    weak: bool = False  # a success loses nothing

    @property
    def track(self) -> Secondary:
        return DRAINS[self.kind]

    def shown(self) -> Self:
        return self.but(difficulty=self.difficulty.shown(), loss=None, weak=False) if self.difficulty.hidden else self


class Peril(Attempt):
    danger: str
    harm: Harm | None

    def shown(self, view: View) -> Self | None:
        shown = super().shown(view)
        return shown.but(harm=self.harm.shown()) if shown and self.harm else shown

    def land_on(self, table: Draft, who: Who) -> None:
        if self.harm:
            resistance = Resistance(
                who=who,
                doing=f"Resist {self.harm.kind}",
                danger=self.danger,
                harm=self.harm,
                difficulty=self.harm.difficulty,
                basis=(self.harm.track,),
            )
            table.ask(resistance, who.id)


class Reaction(Peril):
    waiting = "To react"

    def why_not_roll(self, table: Reader) -> str | None:
        return why_not_react(table)

    def lapse(self, table: Draft, prompt: Prompt) -> None:
        table.delete(prompt)
        self.land_on(table, self.who)


class Resistance(Peril):
    waiting = "To resist"

    harm: Harm

    def lapse(self, table: Draft, prompt: Prompt) -> None:
        """Even the sidelined resist."""


@derived
def why_not_react(table: Reader) -> str | None:
    state = cinematic(table)
    return "Reactions begin when the GM’s turn ends." if state and state.phase == "gm" else None


class Threatened(Event):
    topic = "story"

    who: tuple[Who, ...]
    danger: str
    harm: HarmKind | None


class Threaten(Command):
    """With no harm it only grants a reaction. With no reaction the harm is resisted at once."""

    characters: tuple[int, ...] = Field(default=(), max_length=50)
    danger: Line = ""
    harm: HarmKind | Literal["none"] = "injury"
    difficulty: Setting = Setting()
    resistance: Target | None = None  # where it differs from the difficulty of avoiding the harm
    loss: Annotated[int, Field(ge=1, le=99)] = USUAL_LOSS
    weak: bool = False
    direct: bool = False

    def reaction_for(self, table: Draft, character: Character) -> Reaction:
        difficulty, harm = self.difficulty.facing(table, character.id), None
        if self.harm != "none":
            if character.sheet is None:
                raise Refusal(f"{character.name} has no stats to harm. Just say what becomes of them.")
            to_resist = difficulty.but(base=self.resistance or difficulty.base)
            harm = Harm(kind=self.harm, difficulty=to_resist, loss=self.loss, weak=self.weak)
        elif self.direct:
            raise Refusal("Choose the kind of harm, or allow a reaction.")
        elif is_sidelined(table, character.id):
            raise Refusal(f"{character.name} is sidelined, and cannot react.")
        return Reaction(who=character.who, doing="React", danger=self.danger, harm=harm, difficulty=difficulty)

    def decide(self, table: Draft) -> None:
        characters = chosen(table, self.characters)
        for character in characters:
            reaction = self.reaction_for(table, character)
            if self.direct:
                reaction.land_on(table, character.who)
            else:
                table.ask(reaction, character)
        whole = Threatened(
            who=tuple(each.who for each in characters),
            danger=self.danger,
            harm=None if self.harm == "none" else self.harm,
        )
        seen = tuple(each for each in whole.who if not table.is_secret(each.id))
        table.tell(whole.but(who=seen or whole.who), for_gm=whole)


def _take_reaction(table: Draft, prompt: int) -> Reaction:
    row, reaction = table.answering(prompt, Reaction)
    if reason := why_not_react(table):
        raise Refusal(reason)
    table.delete(row)
    return reaction


class React(Answer):
    """Defending avoids the harm on a success. Striking back accepts it, whatever the result."""

    strike_back: bool = False
    how: Line = ""

    def decide(self, table: Draft) -> None:
        reaction = _take_reaction(table, self.prompt)
        doing = "Strike back" if self.strike_back else f"Avoid {reaction.harm.kind}" if reaction.harm else "React"
        checked = roll(table, reaction.but(doing=doing, intent=Intent(outcome=self.how)), self.claim)
        tell(table, checked)
        if self.strike_back or not checked.succeeded:
            reaction.land_on(table, reaction.who)


class AcceptHarm(Command):
    sender = "player"

    prompt: int

    def decide(self, table: Draft) -> None:
        reaction = _take_reaction(table, self.prompt)
        table.note(f"{reaction.who.name} lets it happen.", reaction.who.id)
        reaction.land_on(table, reaction.who)


def to_shield(table: Reader, character: int) -> list[tuple[Prompt, Peril]]:
    """Harm on its way to somebody else in the party."""
    perils = ((prompt, peril) for prompt, peril in table.questions(Peril) if peril.harm and peril.who.id != character)
    return [(prompt, peril) for prompt, peril in perils if not table.character(peril.who.id).npc]


class Shield(Command):
    """Spends a reaction on taking a friend's harm, as well as any that was coming anyway."""

    sender = "player"

    prompt: int
    friends_prompt: int

    def decide(self, table: Draft) -> None:
        reaction = _take_reaction(table, self.prompt)
        prompt, peril = table.question(self.friends_prompt, Peril)
        if (prompt, peril) not in to_shield(table, reaction.who.id) or not table.tracks(reaction.who.id):
            raise Refusal(f"That is not harm that {reaction.who.name} can take for a friend.")
        table.delete(prompt)
        table.note(f"{reaction.who.name} shields {peril.who.name}, and takes the harm instead.", reaction.who.id)
        reaction.land_on(table, reaction.who)
        peril.land_on(table, reaction.who)


class Resist(Answer):
    how: Line = ""

    def decide(self, table: Draft) -> None:
        prompt, resistance = table.answering(self.prompt, Resistance)
        table.delete(prompt)
        harm = resistance.harm
        checked = roll(table, resistance.but(intent=Intent(outcome=self.how)), self.claim)
        points = (0 if harm.weak else 1) if checked.succeeded else harm.loss or 0
        lost = -table.move_track(resistance.who.id, harm.track, -points)
        tell(table, checked.but(loss=Loss(track=harm.track, points=lost)))
