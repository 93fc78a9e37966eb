"""The GM looks over a player's new or changed sheet."""

from collections.abc import Callable, Iterable
from typing import Annotated, NamedTuple, Protocol, TypeVar, runtime_checkable

from pydantic import Field

from rules.engine import Character, Command, Draft, Line, Prompt, Question, Reader, Stored, Who, listed
from rules.engine.records import Tagged

from .telling import player_and_gm

P = TypeVar("P", bound="Purchase")


class Allowance(NamedTuple):
    label: str
    held: int
    allowed: int


@runtime_checkable
class Budgeted(Protocol):
    """A `System` whose builder has budgets. A character from a file may have outgrown them, so the GM is only shown."""

    def allowances(self, table: Reader, character: Character) -> Iterable[Allowance]: ...


def excesses_of(table: Reader, character: Character) -> tuple[str, ...]:
    allowances = table.system.allowances(table, character) if isinstance(table.system, Budgeted) else ()
    return tuple(f"{label} {held:,}, not {allowed:,}" for label, held, allowed in allowances if held > allowed)


class Purchase(Tagged):
    """Something bought for a sheet, which the GM may send back."""

    @property
    def label(self) -> str:
        """As it reads in a sentence: "the spell Blaze"."""
        raise NotImplementedError

    @property
    def price(self) -> str:
        raise NotImplementedError

    def refund(self, table: Draft, character: Character) -> None:
        """Takes it off the sheet, and gives back its price."""
        raise NotImplementedError


class SheetReview(Question):
    visible_to = "owner"

    character: Who
    excesses: tuple[str, ...] = ()  # over a new character, on a sheet that no builder made
    purchases: tuple[Annotated[Purchase, Stored], ...] = ()
    only_purchases: bool = False  # the rest of the sheet is already approved

    @property
    def about_ids(self) -> tuple[int, ...]:
        return (self.character.id,)


def _open_reviews(table: Draft, character: Character) -> list[tuple[Prompt, SheetReview]]:
    return [(prompt, review) for prompt, review in table.questions(SheetReview) if review.character.id == character.id]


def ask_for_approval(
    table: Draft, character: Character, excesses: tuple[str, ...] = (), *, purchase: Purchase | None = None
) -> Character:
    """The GM's own work needs none. Whether an unapproved character may act is for the game to say."""
    if table.is_gm:
        return character
    if not _open_reviews(table, character):
        new = SheetReview(character=character.who, excesses=excesses, only_purchases=character.approved)
        table.add(Prompt, question=new)
    for prompt, review in _open_reviews(table, character):
        wider = review.but(purchases=(*review.purchases, purchase)) if purchase else review.but(only_purchases=False)
        table.update(prompt, question=wider)
    return table.update(character, approved=False)


def amend_purchases(table: Draft, character: Character, kind: type[P], amended: Callable[[P], P]) -> None:
    """Keeps those that wait for the GM up to date, as when one is renamed or improved."""
    for prompt, review in _open_reviews(table, character):
        purchases = tuple(amended(each) if isinstance(each, kind) else each for each in review.purchases)
        table.update(prompt, question=review.but(purchases=purchases))


class ReviewSheet(Command):
    """Sending a sheet back refunds the purchases that wait, but for those whose labels are in `keep`."""

    undoable = False
    blocks_retcon = False

    character: int
    approve: bool
    note: Line = ""
    keep: tuple[Line, ...] = Field(default=(), max_length=200)

    def decide(self, table: Draft) -> None:
        character = table.character(self.character)
        refused: list[Purchase] = []
        only_purchases = False
        for prompt, review in _open_reviews(table, character):
            table.delete(prompt)
            only_purchases = review.only_purchases
            refused += [each for each in review.purchases if not self.approve and each.label not in self.keep]
        for purchase in refused:
            purchase.refund(table, table.character(character))
        # A refund is a game action. Otherwise a retcon could bring back the older sheet, with the purchase unasked.
        table.undoable = bool(refused)
        settled = self.approve or (only_purchases and bool(refused))
        table.update(character, approved=settled)
        table.note(
            f"{self._verdict(character, refused, settled)} {self.note}".strip(), character, to=player_and_gm(character)
        )

    def _verdict(self, character: Character, refused: list[Purchase], settled: bool) -> str:
        refunds = listed([f"{each.label} ({each.price} refunded)" for each in refused])
        if refused and settled:
            return f"The GM sends back {refunds} from {character.name}’s sheet."
        verdict = f"The GM {'approves' if settled else 'asks for changes to'} {character.name}’s sheet"
        return f"{verdict}, and sends back {refunds}." if refused else f"{verdict}."
