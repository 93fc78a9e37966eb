"""Changing a post after it was made. Its words may change or go; its rolls never do."""

import re
from itertools import count
from typing import NoReturn

from rules.dice import DiceError, Roll, split_inline
from rules.engine import Command, Draft, Entry, Prose, Refusal, View
from rules.engine.reader import missing

from .chat import Said, Version
from .editing import Edit

MOST_EDITS = 30
MARKER = re.compile(r"\[\[\s*roll\s*([0-9]{1,4})\s*\]\]", re.IGNORECASE)
NO_NEW_ROLLS = "An edit cannot roll dice. Make the roll in a new post."


def post_in(entry: Entry) -> Said | None:
    return next((event for event in entry.events if isinstance(event, Said)), None)


def may_edit(view: View, post: Said) -> bool:
    return not post.deleted_by and view.role != "spectator" and post.author.id == view.seat_id


def may_delete(view: View, post: Said) -> bool:
    return may_edit(view, post) or (view.is_gm and not post.deleted_by and not post.whispered_to)


def editable(post: Said) -> str:
    """The post's text, with a marker for each roll."""
    numbers = count(1)
    return "".join(part if isinstance(part, str) else f"[[roll {next(numbers)}]]" for part in post.parts)


def _no_dice(sides: int) -> NoReturn:
    raise Refusal(NO_NEW_ROLLS)


def _reworded(post: Said, text: str) -> tuple[str | Roll, ...]:
    """Markers are read as the constant rolls [[1]], [[2]]…, so one counts only where a roll would have shown."""
    if not text:
        raise Refusal("A post cannot be empty. Delete it instead.")
    try:
        parts = split_inline(MARKER.sub(r"[[\1]]", text) if post.rolls else text, _no_dice)
    except DiceError as error:
        raise Refusal(f"{NO_NEW_ROLLS} {error}") from error
    marked = [part.total for part in parts if isinstance(part, Roll)]
    if marked != list(range(1, len(post.rolls) + 1)):
        if not post.rolls:
            raise Refusal(NO_NEW_ROLLS)
        markers = "[[roll 1]]" if len(post.rolls) == 1 else f"[[roll 1]] to [[roll {len(post.rolls)}]], in order,"
        raise Refusal(f"Rolls stay as they fell. Keep {markers} in the text once, outside code and links.")
    return tuple(part if isinstance(part, str) else post.rolls[part.total - 1] for part in parts)


def _post_seen(view: View, entry: Entry) -> Said:
    seen = entry.seen_by(view)
    if seen is None:
        raise missing(Entry)
    post = post_in(seen)
    if post is None:
        raise Refusal("That entry is not a post.")
    if post.deleted_by:
        raise Refusal("That post has been deleted.")
    return post


def _replace(table: Draft, number: int, old: Said, new: Said) -> None:
    entry = table.find(Entry, number)
    table.update(entry, tellings=tuple(each.but(event=new) if each.event == old else each for each in entry.tellings))


class EditPost(Edit):
    sender = "player"

    entry: int
    text: Prose | None = None

    def decide(self, table: Draft) -> None:
        post = self._own_post(table.view, table.find(Entry, self.entry))
        if self.text is None or self.text == editable(post):
            return
        self.check_unchanged({"text": editable(post)}, {"text": self.text})
        if len(post.earlier) >= MOST_EDITS:
            raise Refusal(f"A post can be edited {MOST_EDITS} times. Write a new one.")
        earlier = (*post.earlier, Version(parts=post.parts, until=table.now))
        _replace(table, self.entry, post, post.but(parts=_reworded(post, self.text), earlier=earlier))

    def preview(self, table: View) -> Said:
        post = self._own_post(table, table.find(Entry, self.entry))
        return post if self.text is None else post.but(parts=_reworded(post, self.text))

    def _own_post(self, view: View, entry: Entry) -> Said:
        post = _post_seen(view, entry)
        if not may_edit(view, post):
            raise Refusal("Only its author can edit a post.")
        return post


class DeletePost(Command):
    sender = "player"
    undoable = False

    entry: int

    def decide(self, table: Draft) -> None:
        post = _post_seen(table.view, table.find(Entry, self.entry))
        if not may_delete(table.view, post):
            raise Refusal(f"Only its author {'' if post.whispered_to else 'or the GM '}can delete that post.")
        rolls = tuple(part for roll in post.rolls for part in (" ", roll))[1:]
        _replace(table, self.entry, post, post.but(parts=rolls, earlier=(), deleted_by=table.seat.name))
