"""A scene's text to read aloud, which the GM posts a passage at a time."""

import re
from hashlib import sha256
from typing import NamedTuple

from rules.chat.messages import Say
from rules.engine import Command, Draft, Refusal, Scene

RULE = re.compile(r"^[ \t]*(?:-{3,}|[—–][-—–]*)[ \t]*$", re.MULTILINE)  # a phone turns typed hyphens into long dashes


class Passage(NamedTuple):
    text: str
    digest: str  # It follows the words, so editing or reordering other passages does not move the mark.
    posted: bool


def passages(scene: Scene) -> list[Passage]:
    """The text to read aloud, cut at each line of dashes."""
    texts = [text for each in RULE.split(scene.read_aloud) if (text := each.strip())]
    digests = [sha256(text.encode()).hexdigest()[:12] for text in texts]
    return [Passage(text, digest, digest in scene.posted) for text, digest in zip(texts, digests, strict=True)]


class PostPassage(Command):
    undoable = False

    passage: str  # its digest
    again: bool = False

    def decide(self, table: Draft) -> None:
        known = {each.digest: each for each in passages(table.scene)}
        passage = known.get(self.passage)
        if passage is None:
            raise Refusal("That passage has been changed, or belongs to another scene.")
        if passage.posted and not self.again:
            raise Refusal("That passage has already been posted.")
        table.update(table.scene, posted=tuple(key for key, each in known.items() if each.posted or each is passage))
        Say(text=passage.text, voice="narrator", as_written=True).decide(table)
