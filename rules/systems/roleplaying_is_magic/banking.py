"""An earth pony may bank a critical success, and spend it later to soften a critical failure."""

from typing import Self

from rules.engine import Command, Draft, Prompt, Question, View, Who


class CriticalOffer(Question):
    who: Who
    entry: int
    banking: bool
    # What the critical spared, and an ordinary success would not have.
    willpower: bool = False
    item: int | None = None
    crusade_points: int | None = None

    def shown(self, view: View) -> Self | None:
        return self if view.controls(self.who.id) else None


def withdraw_stale_offers(table: Draft) -> None:
    """The choice is open only until something else happens. Talk, such as the GM's narration, is not an action."""
    if table.undoable:
        for prompt, _ in table.questions(CriticalOffer):
            if table.before.get(Prompt, prompt.id):
                table.delete(prompt)


class LetCriticalStand(Command):
    sender = "player"

    prompt: int

    def decide(self, table: Draft) -> None:
        prompt, offer = table.answering(self.prompt, CriticalOffer)
        table.delete(prompt)
        table.note(f"{offer.who.name} lets the critical stand.", offer.who.id)
