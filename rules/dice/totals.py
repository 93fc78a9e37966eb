"""The exact distribution of a roll's total, within a budget of work.

Independent parts are worked out separately and then combined, so 10d10 costs thousands of steps, not billions.
Modifiers, groups and arithmetic run the same functions as a real roll.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations_with_replacement, product
from math import comb, factorial, lcm, prod

from lark import Token

from rules.dice.limits import DiceError
from rules.dice.notation import Node, parse
from rules.dice.pools import Cup, roll_pool
from rules.dice.probability import odds
from rules.dice.rolling import calculate, group_modifiers, score_group
from rules.dice.sources import Source, scripted
from rules.dice.terms import Explode, Reroll, Select, Term, faces_of, read_term

MAX_STEPS = 40_000  # A step is one pair of totals combined.
STEPS_PER_DIE = 8  # The cost of rolling a die, or of one modifier reading it.

Ways = dict[int, int]
"""For each total, a count in proportion to its chance."""


def distribution(text: str) -> Ways | None:
    """None for a roll that has no largest number of dice, that can fail, or that would take too long to work out."""
    tree = parse(text).tree
    try:
        return _Counting().ways(tree)
    except DiceError:
        return None


class _Counting:
    def __init__(self) -> None:
        self.steps = 0

    def ways(self, node: Node) -> Ways:
        if isinstance(node, Token):
            return self._term(read_term(node.value)) if node.type == "DICE" else {int(node.value): 1}
        children = node.children
        match node.data:
            case "labelled":
                return self.ways(children[0])
            case "brackets":
                return self.ways(children[1])
            case "signed":
                return self._combine({0: 1}, "-" if children.count("-") % 2 else "+", self.ways(children[-1]))  # type: ignore[arg-type]
            case "group":
                return self._group(children)
        ways = self.ways(children[0])
        for sign, operand in zip(children[1::2], children[2::2], strict=True):
            ways = self._combine(ways, str(sign), self.ways(operand))
        return ways

    def _spend(self, steps: int) -> None:
        """Called before the work that it counts."""
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise DiceError("That roll has too many outcomes to count.")

    def _combine(self, left: Ways, sign: str, right: Ways) -> Ways:
        self._spend(len(left) * len(right))
        return _summed((calculate(a, sign, b), m * n) for a, m in left.items() for b, n in right.items())

    def _group(self, children: list[Node]) -> Ways:
        modifiers, members = group_modifiers(children), [self.ways(each) for each in children[1::2]]
        self._spend(prod(map(len, members)) * (len(members) + STEPS_PER_DIE) * (1 + len(modifiers)))
        falls = (zip(*fall, strict=True) for fall in product(*(each.items() for each in members)))
        return _summed((score_group(totals, modifiers)[0], prod(counts)) for totals, counts in falls)

    def _term(self, term: Term) -> Ways:
        if any(isinstance(each, Explode) or (isinstance(each, Reroll) and not each.once) for each in term.modifiers):
            raise DiceError("That roll could go on for ever.")
        if any(isinstance(each, Select) for each in term.modifiers):
            rerolls = any(isinstance(each, Reroll) for each in term.modifiers)
            return self._every_sequence(term) if rerolls else self._every_sorted_fall(term)
        ways = die = self._one_die(replace(term, count=1))
        for _ in range(term.count - 1):
            ways = self._combine(ways, "+", die)
        return ways

    def _one_die(self, term: Term) -> Ways:
        if term.modifiers:
            return self._every_sequence(term)
        self._spend(len(faces := faces_of(term.sides)))
        return dict.fromkeys(faces, 1)

    def _every_sequence(self, term: Term) -> Ways:
        def total(source: Source) -> int:
            def counted(sides: int) -> int:
                self._spend(STEPS_PER_DIE * (1 + len(term.modifiers)))
                return source(sides)

            return roll_pool(term, Cup(counted))[0]

        chances = odds(total)
        whole = lcm(*(each.denominator for each in chances.values()))
        return {total: int(chance * whole) for total, chance in chances.items()}

    def _every_sorted_fall(self, term: Term) -> Ways:
        """Keeping and dropping do not depend on the order of the dice, so one order stands for all of them."""
        sides, each_fall = len(faces_of(term.sides)), STEPS_PER_DIE * term.count * (1 + len(term.modifiers))
        self._spend(comb(sides + term.count - 1, term.count) * each_fall)
        falls = combinations_with_replacement(range(1, sides + 1), term.count)
        return _summed((roll_pool(term, Cup(scripted(fall)))[0], _orders(fall)) for fall in falls)


def _orders(fall: tuple[int, ...]) -> int:
    return factorial(len(fall)) // prod(map(factorial, Counter(fall).values()))


def _summed(counts: Iterable[tuple[int, int]]) -> Ways:
    ways: Ways = {}
    for total, count in counts:
        ways[total] = ways.get(total, 0) + count
    return ways
