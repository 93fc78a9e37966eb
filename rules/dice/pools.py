"""Rolls one term's dice and applies its modifiers from left to right."""

from rules.dice.limits import MAX_DICE, TOO_MANY_DICE, DiceError
from rules.dice.results import Die, Sides, Step
from rules.dice.sources import Source
from rules.dice.terms import Explode, Faces, Reroll, Select, Term, faces_of

# Without a bound, hundreds of modifiers on hundreds of dice would store every die hundreds of times.
MAX_STEP_DICE = 200


class Cup:
    """Hands out the dice for one roll, or for all the rolls in one message, up to the limit."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._rolled = 0
        self._pictured = 0

    def roll(self, sides: Sides) -> Die:
        self._rolled += 1
        if self._rolled > MAX_DICE:
            raise DiceError(TOO_MANY_DICE)
        faces = faces_of(sides)
        return Die(sides=sides, face=faces.start - 1 + self._source(len(faces)))

    def picture(self, dice: list[Die]) -> tuple[Die, ...]:
        """The dice to store with a step, while there is room for them."""
        self._pictured += len(dice)
        return tuple(dice) if self._pictured <= MAX_STEP_DICE else ()


def roll_pool(term: Term, cup: Cup) -> tuple[int, tuple[Die, ...], tuple[Step, ...]]:
    """The term's total, its dice as they end up, and a step for each modifier."""
    dice = [cup.roll(term.sides) for _ in range(term.count)]
    successes: Faces | None = None
    steps = []
    for number, modifier in enumerate(term.modifiers, start=1):
        if isinstance(modifier, Select):
            for position in modifier.losers({at: die.face for at, die in enumerate(dice) if not die.dropped}):
                dice[position] = _marked(dice[position], "dropped")
        elif isinstance(modifier, Explode):
            dice = [each for die in dice for each in _explode(die, modifier, cup)]
        elif isinstance(modifier, Reroll):
            dice = [each for die in dice for each in _reroll(die, modifier, cup)]
        else:
            successes = modifier.faces
        pictured = cup.picture(dice) if number < len(term.modifiers) else ()
        steps.append(Step(name=str(modifier), total=_total(dice, successes), dice=_judged(pictured, successes)))
    return _total(dice, successes), _judged(tuple(dice), successes), tuple(steps)


def score(values: list[int], successes: Faces | None) -> int:
    return sum(values) if successes is None else sum(value in successes for value in values)


def _total(dice: list[Die], successes: Faces | None) -> int:
    return score([die.face for die in dice if not die.dropped], successes)


def _judged(dice: tuple[Die, ...], successes: Faces | None) -> tuple[Die, ...]:
    if successes is None:
        return dice
    return tuple(_marked(die, "success") if not die.dropped and die.face in successes else die for die in dice)


def _marked(die: Die, *marks: str) -> Die:
    return die.model_copy(update=dict.fromkeys(marks, True))


def _explode(die: Die, modifier: Explode, cup: Cup) -> list[Die]:
    chain = []
    while not die.dropped and not die.exploded and die.face in modifier.faces:
        chain.append(_marked(die, "exploded"))
        die = cup.roll(die.sides)
    return [*chain, die]


def _reroll(die: Die, modifier: Reroll, cup: Cup) -> list[Die]:
    chain = []
    while not die.dropped and die.face in modifier.faces:
        chain.append(_marked(die, "rerolled", "dropped"))
        die = cup.roll(die.sides)
        if modifier.once:
            break
    return [*chain, die]
