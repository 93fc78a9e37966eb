"""The checks that a GM's post sets, which follow the post when it is edited or deleted."""

from collections.abc import Iterator, Sequence
from itertools import count, islice, takewhile

from rules.engine import Draft, Entry, Event, Prompt, Refusal

from ..house_rules.lists import lists_of
from .directions import Direction, brackets_in, directions_in, match_directions, names_in, read_direction
from .waiting import Check, CheckSet, Source, card_for

MOST_IN_A_POST = 10


def _cards(events: Sequence[Event]) -> list[CheckSet]:
    return [event for event in events if isinstance(event, CheckSet)]


def _words(card: CheckSet) -> str:
    return card.words or (card.source.words if card.source else "")


def _check_count(checks: int) -> None:
    if checks > MOST_IN_A_POST:
        raise Refusal(f"One post can set at most {MOST_IN_A_POST} checks.")


def _card(table: Draft, direction: Direction, source: Source | None) -> CheckSet:
    return card_for(table, Check(terms=direction.terms, source=source)).but(words=direction.words)


def _ask(table: Draft, card: CheckSet, answered: tuple[int, ...] = ()) -> None:
    waiting = [each for each in table.party if each.id not in answered]
    if waiting or not answered:
        table.ask(Check(terms=card.terms, source=card.source, answered=answered), *waiting)


def set_checks_from(table: Draft, text: str) -> None:
    told = len(_cards([each.event for each in table.tellings]))  # by the message's earlier parts
    for number, (words, terms) in enumerate(directions_in(text, lists_of(table)), start=told + 1):
        _check_count(number)
        card = _card(table, Direction(words, terms), Source(post=table.before.seq + 1, number=number))
        _ask(table, card)
        table.tell(card)


def follow_changed_post(table: Draft, number: int, place: int, old: str, new: str) -> None:
    """A reworded direction takes over the check of the one that it replaces, so that nobody rolls it twice."""
    entry = table.find(Entry, number)
    cards = _cards(list(takewhile(lambda event: isinstance(event, CheckSet), entry.events[place + 1 :])))
    directions = list(islice(_directions(table, cards, old, new), MOST_IN_A_POST + 1))
    others = sum(not each.withdrawn for each in _cards(entry.events)) - sum(not each.withdrawn for each in cards)
    _check_count(others + len(directions))
    prompts = _prompts(table, entry.scene, cards)
    matches = match_directions([Direction(_words(each), each.terms, each.withdrawn) for each in cards], directions)
    numbers = count(max((each.source.number for each in _cards(entry.events) if each.source), default=0) + 1)

    shown = []
    for position, direction in enumerate(directions):
        was = cards[matches[position]] if position in matches else None
        card = _card(table, direction, was.source if was else Source(post=number, number=next(numbers)))
        if was is None or (was.withdrawn and was.answered):
            if entry.scene != table.scene_id:
                raise Refusal("A post can set checks only while you are in its scene.")
            _ask(table, card, was.answered if was else ())
        elif prompt := prompts.get(matches[position]):
            table.update(prompt, question=prompt.question.but(terms=card.terms))
        shown.append(card)

    dropped = [(card, prompts.get(index)) for index, card in enumerate(cards) if index not in matches.values()]
    remembered = [kept for card, prompt in dropped if (kept := _withdraw(table, card, prompt)) and new]
    told = (entry.tellings[place].but(event=card) for card in [*shown, *remembered[:MOST_IN_A_POST]])
    table.update(entry, tellings=(*entry.tellings[: place + 1], *told, *entry.tellings[place + 1 + len(cards) :]))


def _directions(table: Draft, cards: Sequence[CheckSet], old: str, new: str) -> Iterator[Direction]:
    """One that has a card is not read again, since its skill may have been renamed. Nor is one that set no check."""
    known = {_words(card): card.terms for card in cards}
    names = names_in(lists_of(table))
    inert = {words for words, _ in brackets_in(old)} - known.keys()
    for words, closed in brackets_in(new):
        if closed and words in known:
            yield Direction(words, known[words])
        elif table.is_gm and words not in inert and (terms := read_direction(words, names, closed=closed)):
            yield Direction(words, terms)


def _prompts(table: Draft, scene: int, cards: Sequence[CheckSet]) -> dict[int, Prompt]:
    """The open ones, by the position of their card."""
    found: dict[int, Prompt] = {}
    for prompt in table.children(Prompt, scene):
        for position, card in enumerate(cards):
            if position not in found and isinstance(prompt.question, Check) and prompt.question.source == card.source:
                found[position] = prompt
                break
    return found


def _withdraw(table: Draft, card: CheckSet, prompt: Prompt | None) -> CheckSet | None:
    """Gives the card to keep out of sight, if anyone has answered it."""
    if prompt is None:
        return card.but(withdrawn=True)
    table.delete(prompt)
    answered = Check.of(prompt.question).answered
    return card.but(withdrawn=True, answered=answered) if answered else None


def follow_retcon(table: Draft) -> None:
    """Taking back a check's last answer reopens it as it was then, but its post may have changed since."""
    for old, prompt in table.steps():
        if old or not isinstance(prompt, Prompt) or not isinstance(check := prompt.question, Check):
            continue
        if check.source and (post := table.get(Entry, check.source.post)):
            cards = [each for each in _cards(post.events) if each.source == check.source and not each.withdrawn]
            if cards:
                table.update(prompt, question=check.but(terms=cards[0].terms))
            else:
                table.delete(prompt)
