"""How large a roll may be, and the error for one that cannot be made."""

MAX_LENGTH = 500
MAX_DICE = 1_000
MAX_DEPTH = 20
MAX_MODIFIERS = 10  # On one term or group. Each of them reads every die.
MAX_NUMBER = 10**9
MAX_TOTAL = 10**15  # Still exact as a JSON number in a browser.

TOO_MANY_DICE = f"That takes more than {MAX_DICE:,} dice, counting explosions and rerolls. Roll fewer at a time."


class DiceError(ValueError):
    """A roll that cannot be made. The message tells the player why."""


def read_number(digits: str) -> int:
    number = int(digits)
    if abs(number) > MAX_NUMBER:
        raise DiceError(f"A number in that roll is too large. The limit is {MAX_NUMBER:,}.")
    return number


def checked_total(total: int) -> int:
    if abs(total) > MAX_TOTAL:
        raise DiceError(f"That total is too large. The limit is {MAX_TOTAL:,}.")
    return total
