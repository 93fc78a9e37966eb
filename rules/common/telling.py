"""Who hears what is said about a character's sheet."""

from rules.engine import GM_ALONE, Audience, Character, Draft, Event


def player_and_gm(character: Character) -> Audience:
    return Audience(gm=True, seats=(character.seat,) if character.seat else ())


def tell_sheet_readers(table: Draft, character: Character, event: Event) -> None:
    """Tells whoever may read the sheet: everyone in the scene for a player's character, and only the GM for an NPC."""
    table.tell(event, to=GM_ALONE if character.npc else None)


def note_sheet_readers(table: Draft, character: Character, text: str) -> None:
    """As `tell_sheet_readers`, for a sentence."""
    table.note(text, character, to=GM_ALONE if character.npc else None)
