"""Works out an expression, writing down each part as it goes."""

import operator
from collections.abc import Sequence

from lark import Token

from rules.dice.limits import DiceError, checked_total
from rules.dice.notation import Expression, Node, display, parse
from rules.dice.pools import Cup, roll_pool, score
from rules.dice.results import Part, Roll, Step
from rules.dice.sources import Source
from rules.dice.terms import CountSuccesses, Faces, Modifier, Select, read_modifiers, read_term

_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


def roll(text: str, source: Source) -> Roll:
    """Roll dice notation such as "4d6dl1 + 2 # strength". Raises DiceError for text that cannot be rolled."""
    return roll_expression(parse(text), Cup(source))


def roll_expression(expression: Expression, cup: Cup) -> Roll:
    tally = _Tally(cup)
    total = tally.value(expression.tree)
    return Roll(notation=expression.notation, total=total, comment=expression.comment, parts=tuple(tally.parts))


def calculate(left: int, sign: str, right: int) -> int:
    if sign == "/" and right == 0:
        raise DiceError("That roll divides by zero. Change what follows the /.")
    return checked_total(_ARITHMETIC[sign](left, right))


def group_modifiers(nodes: Sequence[Node]) -> tuple[Modifier, ...]:
    """`nodes` are a group's members, with its braces and commas around them."""
    *members, closing = nodes
    assert isinstance(closing, Token)
    modifiers = read_modifiers(closing.value[1:], None)
    if len(members) == 2 and any(isinstance(modifier, Select) for modifier in modifiers):
        raise DiceError("A group keeps or drops whole members, so it needs two or more, as in {d8,d6}kh1.")
    return modifiers


def score_group(totals: Sequence[int], modifiers: Sequence[Modifier]) -> tuple[int, set[int], list[int]]:
    """From its members' totals: a group's total, the positions that it keeps, and its total after each modifier."""
    kept = dict(enumerate(totals))
    successes: Faces | None = None
    subtotals = []
    for modifier in modifiers:
        if isinstance(modifier, Select):
            for position in modifier.losers(kept):
                del kept[position]
        elif isinstance(modifier, CountSuccesses):
            successes = modifier.faces
        subtotals.append(score([*kept.values()], successes))
    return checked_total(score([*kept.values()], successes)), set(kept), subtotals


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
            total = calculate(total, self._operator(token), self.value(operand))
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
        modifiers = group_modifiers(nodes)
        totals, spans = [], []
        for separator, member in zip(nodes[:-1:2], nodes[1::2], strict=True):
            self._operator(separator)
            start = len(self.parts)
            totals.append(self.value(member))
            spans.append(slice(start, len(self.parts)))
        total, kept, subtotals = score_group(totals, modifiers)
        for position, span in enumerate(spans):
            if position not in kept:
                self.parts[span] = map(_dropped, self.parts[span])
        steps = (Step(name=str(each), total=subtotal) for each, subtotal in zip(modifiers, subtotals, strict=True))
        self.parts.append(Part(kind="operator", text="}", steps=tuple(steps)))
        return total


def _dropped(part: Part) -> Part:
    if part.dropped:
        return part
    dice = tuple(die.model_copy(update={"dropped": True, "success": False}) for die in part.dice)
    return part.model_copy(update={"dropped": True, "dice": dice})
