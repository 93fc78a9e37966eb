"""Parses notation into a tree. Whatever can be refused without rolling is refused here."""

import re
from dataclasses import dataclass

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from rules.dice.comments import read_comment
from rules.dice.limits import MAX_DEPTH, MAX_DICE, MAX_LENGTH, TOO_MANY_DICE, DiceError, read_number
from rules.dice.other_rollers import advice_for, advice_for_repeat
from rules.dice.spelling import plain
from rules.dice.terms import DIE, read_modifiers, read_term

# Everything that touches a die is taken as its modifiers, so a misspelt one is refused and cannot become a comment.
_PARSER = Lark(
    rf"""
    start: sum REST?
    ?sum: product (SIGN product)*
    ?product: signed (SCALE signed)*
    ?signed: SIGN* labelled
    ?labelled: atom LABEL?
    ?atom: DICE | NUMBER | brackets | group
    brackets: OPEN sum CLOSE
    group: OPEN_GROUP sum (COMMA sum)* CLOSE_GROUP

    DICE.2: /[0-9]*{DIE}/ MODIFIERS
    NUMBER.1: /[0-9]+/
    SIGN.1: "+" | "-"
    SCALE.1: "*" | "/"
    LABEL.1: /\[[^\[\]]*\]/
    OPEN.1: "("
    CLOSE.1: ")"
    OPEN_GROUP.1: "{{"
    CLOSE_GROUP.1: "}}" MODIFIERS
    COMMA.1: ","
    MODIFIERS: /(?:[<>=≥≤] *-?(?=[0-9])|r[or]-(?=[0-9])|[a-z0-9!<>=≥≤])*/
    REST: /[^ ].*/
    %ignore " "
    """,
    parser="lalr",
)
_NESTING = {"OPEN": 1, "OPEN_GROUP": 1, "CLOSE": -1, "CLOSE_GROUP": -1}
_TIDY = str.maketrans({" ": "", "≥": ">=", "≤": "<="})
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")

Node = Tree[Token] | Token


@dataclass(frozen=True)
class Expression:
    tree: Node
    notation: str
    comment: str
    trailing_words: bool
    """Whether the comment came without a #."""


def parse(text: str) -> Expression:
    text = text.strip()
    if len(text) > MAX_LENGTH:
        raise DiceError(f"A roll can be at most {MAX_LENGTH} characters long. This one has {len(text):,}.")
    if _UNSTORABLE.search(text):
        raise DiceError("That roll holds a character that is not text. Type it again.")
    spelt = plain(text)
    if advice := advice_for_repeat(spelt):
        raise DiceError(advice)
    tokens: list[Token] = []
    parser = _PARSER.parse_interactive(spelt)
    try:
        for token in parser.iter_parse():
            tokens.append(token)
        tree = parser.feed_eof().children[0]  # type: ignore[no-untyped-call]
    except UnexpectedInput as error:
        raise DiceError(_explain(error, tokens, text, spelt)) from None

    rest = tokens.pop() if tokens[-1].type == "REST" else ""
    end = tokens[-1].end_pos
    comment = read_comment(text[end:], spelt[end:]) if rest else ""
    for token in tokens:
        token.value = _tidy(token, text)
    _check(tokens)
    notation = "".join(token.value if token.type == "LABEL" else display(token) for token in tokens)
    return Expression(tree, notation, comment, trailing_words=bool(rest) and not rest.startswith("#"))


def display(token: Token) -> str:
    return str(token.value).replace("df", "dF")


def _tidy(token: Token, text: str) -> str:
    if token.type == "LABEL":
        return f"[{text[token.start_pos : token.end_pos][1:-1].strip()}]"
    return token.translate(_TIDY)


def _check(tokens: list[Token]) -> None:
    depth = dice = 0
    for token in tokens:
        depth += _NESTING.get(token.type, 0)
        if depth > MAX_DEPTH:
            raise DiceError(f"Brackets can be nested at most {MAX_DEPTH} levels deep.")
        if token.type == "DICE":
            dice += read_term(token.value).count
        elif token.type == "NUMBER":
            read_number(token.value)
        elif token.type == "CLOSE_GROUP":
            read_modifiers(token.value[1:], None)
    if dice > MAX_DICE:
        raise DiceError(TOO_MANY_DICE)


def _explain(error: UnexpectedInput, tokens: list[Token], text: str, spelt: str) -> str:
    """Say what was expected where the grammar stopped."""
    at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    position = len(text) if at_end else error.pos_in_stream or 0
    read = [token for token in tokens if (token.end_pos or 0) <= position]
    rest = text[position:]
    if not read:
        start = f"“{rest}” does not start with dice or a number. " if rest else ""
        return f"{start}Say what to roll, as in d20+2 or 2d6."
    last = read[-1]
    depth = sum(_NESTING.get(token.type, 0) for token in read)
    if last.type in ("SIGN", "SCALE", "OPEN", "OPEN_GROUP", "COMMA"):
        if advice := advice_for(spelt[position:]):
            return advice
        advice = (
            f", not “{rest}”. Put a label in square brackets, as in 2d6[fire], or # before a comment" if rest else ""
        )
        return f"Dice or a number must follow “{last}”{advice}."
    if depth and at_end:
        return "A bracket is still open. Close each ( with ) and each { with }."
    if depth:
        return f"An operator or the matching closing bracket is missing before “{rest}”."
    if spelt[position] == ",":
        return "A comma belongs in a group, as in {d8,d6}kh1. Write numbers without one, and put # before a comment."
    read_comment(rest, spelt[position:])
    return f"“{rest}” does not belong there."
