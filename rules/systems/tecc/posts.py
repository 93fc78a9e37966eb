"""The checks that a GM's post sets, which follow the post when it is edited or deleted."""

from collections.abc import Sequence
from itertools import islice

from rules.common.chat import Said
from rules.common.posts import post_in
from rules.engine import Draft, Entry, Prompt, Refusal

from .checks import Check, CheckSet, Source, card_for, set_check
from .directions import brackets_in, directions_in
from .lists import lists_of

MOST_IN_A_POST = 10


def _checks_in(table: Draft, text: str, post: int, already_read: Sequence[str] = ()) -> list[Check]:
    directions = islice(directions_in(text, lists_of(table), already_read), MOST_IN_A_POST + 1)
    return [Check(terms=terms, source=Source(post=post, words=words)) for words, terms in directions]


def _check_count(count: int) -> None:
    if count > MOST_IN_A_POST:
        raise Refusal(f"One post can set at most {MOST_IN_A_POST} checks.")


def set_checks_from(table: Draft, text: str) -> None:
    checks = _checks_in(table, text, table.before.seq + 1)
    _check_count(len(checks))
    for check in checks:
        set_check(table, check, table.party)


def follow_changed_posts(table: Draft) -> None:
    for was, entry in table.steps():
        if isinstance(was, Entry) and isinstance(entry, Entry):
            old, new = post_in(was), post_in(entry)
            if old and new and old != new and not new.whispered_to:
                _follow(table, entry, _text(old), _text(new))


def _text(post: Said) -> str:
    return " ".join(part for part in post.parts if isinstance(part, str))


def _follow(table: Draft, entry: Entry, old: str, new: str) -> None:
    """A reworded direction takes over the check of the one that it replaces, so that nobody rolls it twice."""
    before, after = ([words for words, _ in brackets_in(text)] for text in (old, new))
    cards = [each for each in entry.events if isinstance(each, CheckSet) and each.source and each.source.words in after]
    dropped = [each for each in entry.events if isinstance(each, CheckSet) and each not in cards]
    added = _checks_in(table, new, entry.id, before) if table.is_gm else []
    if added and entry.scene != table.scene_id:
        raise Refusal("A post can set checks only while you are in its scene.")
    _check_count(len(cards) + len(added))
    for card in dropped:
        successor = added.pop(0) if added else None
        _hand_over(table, entry.scene, card, successor)
        cards += [card_for(table, successor)] if successor else []
    for check in added:
        table.ask(check, *table.party)
        cards.append(card_for(table, check))
    said = entry.tellings[0]
    table.update(entry, tellings=(said, *(said.but(event=card) for card in cards)))


def _hand_over(table: Draft, scene: int, card: CheckSet, successor: Check | None) -> None:
    for prompt in table.children(Prompt, scene):
        if isinstance(prompt.question, Check) and prompt.question.source == card.source:
            if successor:
                table.update(prompt, question=successor.but(answered=prompt.question.answered))
            else:
                table.delete(prompt)
            return
