"""Who hears what is said about a character's sheet."""

from rules.engine import GM_ALONE, Audience, Character, Draft, Event


def player_and_gm(character: Character) -> Audience:
    return Audience(gm=True, seats=(character.seat,) if character.seat else ())


def tell_privately(table: Draft, character: Character, event: Event) -> None:
    """For what concerns a sheet, track or tool, which of an NPC only the GM may read."""
    table.tell(event, to=GM_ALONE if character.npc else None)


def note_privately(table: Draft, character: Character, text: str) -> None:
    """As `tell_privately`, for a sentence."""
    table.note(text, character, to=GM_ALONE if character.npc else None)
