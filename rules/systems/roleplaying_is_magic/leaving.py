"""What a character leaves behind on being retired, or sent to another scene."""

from rules.engine import Character, Draft, Prompt, Question

from .resting import RestRequest
from .rounds import Cinematic
from .stakes import Unsettled
from .tasks import Proposal, Task


def _needs(question: Question, character: Character) -> bool:
    """The cost of a spell that was cast is still owed in another scene."""
    if isinstance(question, Task) and question.opponent and question.opponent.id == character.id:
        return True
    if isinstance(question, Unsettled):
        return character.retired and question.who.id == character.id
    return isinstance(question, Proposal | RestRequest) and question.who.id == character.id


def withdraw_requests(table: Draft, character: Character) -> None:
    """These wait for somebody else, so they do not go with the prompts that waited for the character."""
    before = table.before.get(Character, character.id)
    if before is None or before.parent == character.parent:
        return
    for scene in table.scenes("live"):
        if character not in table.cast_of(scene):
            for prompt in table.children(Prompt, scene.id):
                if _needs(prompt.question, character):
                    table.delete(prompt)


def reunite_lone_faction(table: Draft, state: Cinematic) -> None:
    """With nobody left on one side, the group takes one turn again."""
    if state.aggressors and len({state.turn_of(each.id) for each in table.party}) < 2:
        table.set_scene_state(state.with_factions(()))
        table.note("The group acts as one.")
