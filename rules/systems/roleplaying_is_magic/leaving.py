"""What a retired character leaves behind."""

from rules.engine import Character, Draft, Prompt

from .resting import RestRequest
from .stakes import Unsettled
from .tasks import Proposal


def withdraw_requests(table: Draft, character: Character) -> None:
    """These wait for the GM, so they do not go with the prompts that waited for the character."""
    for scene in table.scenes("live"):
        for prompt in table.children(Prompt, scene.id):
            if (
                isinstance(asked := prompt.question, Proposal | RestRequest | Unsettled)
                and asked.who.id == character.id
            ):
                table.delete(prompt)
