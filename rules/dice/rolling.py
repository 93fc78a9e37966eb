"""Works out an expression, writing down each part as it goes."""

import operator
from collections.abc import Callable

from lark import Token

from rules.dice.limits import DiceError, checked_total
from rules.dice.notation import Expression, Node, display, parse
from rules.dice.pools import Cup, roll_pool, score
from rules.dice.results import Part, Roll, Step
from rules.dice.sources import Source
from rules.dice.terms import CountSuccesses, Faces, Select, read_modifiers, read_term

_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


def roll(text: str, source: Source) -> Roll:
    """Roll dice notation such as "4d6dl1 + 2 # strength". Raises DiceError for text that cannot be rolled."""
    return roll_expression(parse(text), Cup(source))


def roller(text: str) -> Callable[[Source], Roll]:
    """For rolling the same notation many times, as reading it takes longer than rolling it."""
    expression = parse(text)
    return lambda source: roll_expression(expression, Cup(source))


def roll_expression(expression: Expression, cup: Cup) -> Roll:
    tally = _Tally(cup)
    total = tally.value(expression.tree)
    return Roll(notation=expression.notation, total=total, comment=expression.comment, parts=tuple(tally.parts))


class _Tally:
    def __init__(self, cup: Cup) -> None:
        self.cup = cup
        self.parts: list[Part] = []

    def value(self, node: Node) -> int:
        if isinstance(node, Token):
            return self._dice(node) if node.type == "DICE" else self._number(node)
        rules = {
            "sum": self._arithmetic,
            "product": self._arithmetic,
            "signed": self._signed,
            "labelled": self._labelled,
            "brackets": self._brackets,
            "group": self._group,
        }
        return checked_total(rules[node.data](*node.children))  # type: ignore[operator]

    def _operator(self, token: Node) -> str:
        self.parts.append(Part(kind="operator", text=str(token)))
        return str(token)

    def _number(self, token: Token) -> int:
        self.parts.append(Part(kind="number", text=token.value))
        return int(token.value)

    def _dice(self, token: Token) -> int:
        total, dice, steps = roll_pool(read_term(token.value), self.cup)
        self.parts.append(Part(kind="dice", text=display(token), dice=dice, steps=steps))
        return total

    def _arithmetic(self, first: Node, *rest: Node) -> int:
        total = self.value(first)
        for token, operand in zip(rest[::2], rest[1::2], strict=True):
            sign, value = self._operator(token), self.value(operand)
            if sign == "/" and value == 0:
                raise DiceError("That roll divides by zero. Change what follows the /.")
            total = checked_total(_ARITHMETIC[sign](total, value))
        return total

    def _signed(self, *nodes: Node) -> int:
        minuses = [self._operator(sign) for sign in nodes[:-1]].count("-")
        value = self.value(nodes[-1])
        return -value if minuses % 2 else value

    def _labelled(self, node: Node, label: Token) -> int:
        value = self.value(node)
        self.parts.append(Part(kind="label", text=label.value[1:-1]))
        return value

    def _brackets(self, opening: Token, node: Node, closing: Token) -> int:
        self._operator(opening)
        value = self.value(node)
        self._operator(closing)
        return value

    def _group(self, *nodes: Node) -> int:
        """A group's modifiers act on each member's total."""
        *members, closing = nodes
        assert isinstance(closing, Token)
        modifiers = read_modifiers(closing.value[1:], None)
        if len(members) == 2 and any(isinstance(modifier, Select) for modifier in modifiers):
            raise DiceError("A group keeps or drops whole members, so it needs two or more, as in {d8,d6}kh1.")
        kept: dict[int, int] = {}
        ends: dict[int, int] = {}
        for separator, member in zip(members[::2], members[1::2], strict=True):
            self._operator(separator)
            start = len(self.parts)
            kept[start] = self.value(member)
            ends[start] = len(self.parts)

        successes: Faces | None = None
        steps = []
        for modifier in modifiers:
            if isinstance(modifier, Select):
                for start in modifier.losers(kept):
                    del kept[start]
                    self.parts[start : ends[start]] = map(_dropped, self.parts[start : ends[start]])
            elif isinstance(modifier, CountSuccesses):
                successes = modifier.faces
            steps.append(Step(name=str(modifier), total=score([*kept.values()], successes)))
        self.parts.append(Part(kind="operator", text="}", steps=tuple(steps)))
        return score([*kept.values()], successes)


def _dropped(part: Part) -> Part:
    if part.dropped:
        return part
    dice = tuple(die.model_copy(update={"dropped": True, "success": False}) for die in part.dice)
    return part.model_copy(update={"dropped": True, "dice": dice})
