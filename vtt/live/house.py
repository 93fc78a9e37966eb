"""Every room of this process. All of it runs on one thread, which takes what has queued up as one batch."""

import logging
import time
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError, connection

from rules.engine import Conflict, Decision, Refusal, Seat, authorise, parse
from rules.engine.gestures import parse_gesture
from vtt.campaigns.models import Campaign
from vtt.table import pipeline
from vtt.table.pipeline import Outcome, Request

from . import sign_ins
from .messages import Hello, Intention, Show
from .room import Frame, Page, Room

logger = logging.getLogger(__name__)

MOST_PREVIEWS = 40
SECONDS_BETWEEN_TRIES = 1  # Each try at a database that is down takes seconds, and what queues meanwhile needs answers.
SECONDS_BETWEEN_REVIEWS = 2
UNSAVED = "The server cannot reach its database, or its disk is full. Trying again…"
UNSAVABLE = "The server could not save that, and nothing was changed. The host’s log has the details."


class Visit(NamedTuple):
    page: Page
    message: Hello | Intention | Show | None  # None when the page has gone


class Gestured(NamedTuple):
    campaign: int
    seat: int
    name: str
    fields: dict[str, Any]


class Post(NamedTuple):
    frames: list[tuple[Page, Frame]]
    committed: set[int]
    gestures: list[Gestured]


class House:
    def __init__(self) -> None:
        self.rooms: dict[int, Room] = {}
        self._post = Post([], set(), [])
        self._next_try = self._next_review = 0.0

    def work(self, visits: Sequence[Visit], suspects: Collection[int] = (), heard: Sequence[Gestured] = ()) -> Post:
        """`suspects` are campaigns that another process may have changed; `heard`, gestures made on its pages."""
        post = self._post = Post([], set(), [])
        commands: list[tuple[Page, Request]] = []
        for page, message in visits:
            if isinstance(message, Intention) and message.type == "command":
                commands += self._read(page, message)
            elif message is None:
                self._see_out(page)
            elif not self._safely(self._serve, page, message):
                post.frames.append((page, {"reconnect": True}))
        if commands and not self._safely(self._commit, commands):
            post.frames.extend((page, {"reply": {"key": each.key, "retry": UNSAVED}}) for page, each in commands)
        if suspects:
            self._safely(self._check, suspects)
        if suspects and time.monotonic() > self._next_review:
            self._safely(self._review_sign_ins)
        for gestured in heard:
            self._safely(self._pass_on, gestured, None)
        return post

    def _safely(self, job: Callable[..., None], *args: object) -> bool:
        if time.monotonic() < self._next_try:
            return False
        try:
            job(*args)
        except Campaign.DoesNotExist:
            pass  # It was deleted, and the next check unseats its pages.
        except Error as error:
            logger.warning("The database failed: %s", error)
            if connection.connection is None:
                self._next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
            connection.close()
        except Exception:
            logger.exception("A table could not be served")
        else:
            return True
        return False

    def _room_of(self, page: Page) -> Room | None:
        room = self.rooms.get(page.holder.campaign)
        return room if room and page in room.pages else None

    def _see_out(self, page: Page) -> None:
        if room := self._room_of(page):
            room.leave(page)
            if not room.pages:
                del self.rooms[room.campaign]

    def _serve(self, page: Page, message: Hello | Intention | Show) -> None:
        if isinstance(message, Hello):
            self._greet(page, message)
        elif (room := self._room_of(page)) is None:
            return
        elif isinstance(message, Show):
            page.dialogs, page.onlooker = message.dialogs, None
            self._update(room, page)
        elif message.type == "gesture":
            self._pass_on(Gestured(room.campaign, page.holder.seat, message.name, message.fields), page)
        else:
            self._post.frames.append((page, {"reply": {"key": message.key} | self._preview(room, page, message)}))

    def _greet(self, page: Page, hello: Hello) -> None:
        if hello.build != settings.BUILD:
            self._post.frames.append((page, {"reload": True}))
            return
        if page.sign_in and sign_ins.ended([page.sign_in]):
            self._post.frames.append((page, {"reconnect": True}))
            return
        campaign = page.holder.campaign
        room = self.rooms[campaign] = self.rooms.get(campaign) or Room(campaign)
        self._refresh(room)
        room.pages.add(page)
        page.role, page.seq, page.dialogs, page.shown = hello.role, hello.seq, hello.dialogs, {}
        page.stream, page.onlooker = hello.stream, None
        if hello.seq == room.seq:
            room.take_as_shown(page)
        self._post.frames.append((page, room.frame(page) | {"seq": room.seq, "welcome": True}))

    def _read(self, page: Page, message: Intention) -> list[tuple[Page, Request]]:
        if (room := self._room_of(page)) is None:
            return []
        try:
            command = parse(room.panels.table.system.key, message.name, message.fields)
        except Refusal as refusal:
            self._post.frames.append((page, {"reply": _refused(message.key, refusal)}))
            return []
        except Exception:  # One game's faulty validator must not end the hub's only worker.
            logger.exception("The command %s could not be read", message.name)
            self._post.frames.append((page, {"reply": _refused(message.key, Refusal(pipeline.FAULT))}))
            return []
        return [(page, Request(room.campaign, command, page.holder, message.key, pipeline.fair_die))]

    def _preview(self, room: Room, page: Page, message: Intention) -> Frame:
        """Keeps it live until the page asks for another under that key, or with no name for none."""
        room.end_preview(page, message.key)
        onlooker = room.onlooker(page)
        if not message.name or onlooker is None:
            return {}
        try:
            command = parse(room.panels.table.system.key, message.name, message.fields)
            authorise(command, room.panels.table.get(Seat, page.holder.seat))
        except Refusal as refusal:
            return _refused(message.key, refusal)
        drawn = room.panels.preview(command, onlooker)
        page.previews[message.key] = command, drawn
        if len(page.previews) > MOST_PREVIEWS:
            room.end_preview(page, next(iter(page.previews)))
        return {"html": drawn.value}

    def _pass_on(self, gestured: Gestured, source: Page | None) -> None:
        room, gesture = self.rooms.get(gestured.campaign), parse_gesture(gestured.name, gestured.fields)
        if room is None or gesture is None:
            return
        if source:
            sender = None if source.borrowed else room.onlooker(source)
            if not (sender and gesture.allowed(room.panels.view(sender))):
                return
            self._post.gestures.append(gestured)
        if settings.REDIS_URL:
            self._refresh(room)  # Another process may just have hidden what is being dragged.
        for page in room.pages - {source}:
            if (each := room.onlooker(page)) and (shown := gesture.shown(room.panels.view(each), gestured.seat)):
                self._post.frames.append((page, {"gesture": {"name": gestured.name, **shown}}))

    def _commit(self, commands: list[tuple[Page, Request]]) -> None:
        outcomes = _submit([request for _, request in commands])
        for (sender, request), outcome in zip(commands, outcomes, strict=True):
            reply = _refused(request.key, outcome) if isinstance(outcome, Refusal) else {"key": request.key}
            room = self.rooms.get(request.campaign)
            if isinstance(outcome, Decision):
                self._post.committed.add(request.campaign)
            if room is None:
                continue
            if isinstance(outcome, Decision):
                room.advance(outcome)
                for page in room.pages - {sender}:
                    self._update(room, page)
            else:
                self._safely(self._refresh, room)
            self._post.frames.append((sender, room.frame(sender) | {"reply": reply}))

    def _check(self, suspects: Collection[int]) -> None:
        rooms = {campaign: self.rooms[campaign] for campaign in suspects if campaign in self.rooms}
        latest = dict(Campaign.objects.filter(pk__in=rooms).values_list("pk", "seq"))
        for campaign, room in rooms.items():
            room.panels.let_go()
            if campaign not in latest:
                self._post.frames.extend((page, {"unseated": True}) for page in room.pages)
            elif any(page.seq != latest[campaign] for page in room.pages):
                self._safely(self._refresh, room)

    def _review_sign_ins(self) -> None:
        """A page whose sign-in has ended connects again, and is admitted or not by what its browser holds now."""
        self._next_review = time.monotonic() + SECONDS_BETWEEN_REVIEWS
        pages = [(page, page.sign_in) for room in self.rooms.values() for page in room.pages if page.sign_in]
        ended = sign_ins.ended({sign_in for _, sign_in in pages})
        self._post.frames.extend((page, {"reconnect": True}) for page, sign_in in pages if sign_in in ended)

    def _refresh(self, room: Room) -> None:
        room.catch_up()
        for page in room.pages:
            if page.seq != room.seq:
                self._update(room, page)

    def _update(self, room: Room, page: Page) -> None:
        if frame := room.frame(page):
            self._post.frames.append((page, frame))


def _submit(requests: list[Request]) -> list[Outcome]:
    """A command that can never be saved is refused alone. Otherwise it would fail every flush that it was resent in."""
    try:
        return pipeline.submit_together(requests)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        if len(requests) > 1:
            return [outcome for request in requests for outcome in _submit([request])]
        logger.exception("The command %s could not be saved", requests[0].command.tag)
        return [Refusal(UNSAVABLE)]


def _refused(key: str | None, refusal: Refusal) -> Frame:
    return {"key": key, "refusal": str(refusal)} | ({"theirs": refusal.theirs} if isinstance(refusal, Conflict) else {})
