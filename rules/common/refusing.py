"""A `why_not_…` function gives a reason or None, so one sentence both disables a button and refuses its command."""

from rules.engine import Refusal


def refuse_if(reason: str | None) -> None:
    if reason:
        raise Refusal(reason)
