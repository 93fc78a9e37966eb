"""Saying no, in a sentence that a player can act on."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails


class Refusal(Exception):
    """The command changes nothing, and its sender alone reads why."""


class Conflict(Refusal):
    """Someone else saved a field while this editor was open. `theirs` lets the page show both texts."""

    def __init__(self, theirs: dict[str, str]) -> None:
        super().__init__("Someone else changed this while you were editing. Save again to keep yours.")
        self.theirs = theirs


def explain(error: ValidationError) -> Refusal:
    return Refusal(" ".join(dict.fromkeys(_sentence(detail) for detail in error.errors()[:3])))


def _sentence(detail: ErrorDetails) -> str:
    words = [part for part in detail["loc"] if isinstance(part, str) and not part.isdigit() and "[" not in part]
    field = " ".join(words[-2:]).replace("_", " ").capitalize()[:60] or "That"
    bounds = detail.get("ctx", {})
    match detail["type"]:
        case "value_error":
            return str(bounds["error"])
        case "missing" | "string_too_short":
            return f"{field} is needed."
        case "string_too_long":
            return f"{field} is too long: the limit is {bounds['max_length']:,} characters."
        case "too_long" if "actual_length" in bounds and isinstance(detail["input"], str):
            return f"{field} is too long: the limit is {bounds['max_length']:,} characters."
        case "too_long":
            return f"{field}: choose at most {bounds['max_length']}."
        case "too_short" if isinstance(detail["input"], str):
            return f"{field} is needed."
        case "too_short":
            return f"{field}: choose at least {bounds['min_length']}."
        case "greater_than_equal":
            return f"{field} must be {bounds['ge']:,} or more."
        case "less_than_equal":
            return f"{field} must be {bounds['le']:,} or less."
        case "int_parsing" | "int_type" | "int_from_float":
            return f"{field} must be a whole number."
        case _:
            return f"{field}: {detail['msg'][:1].lower()}{detail['msg'][1:]}."
