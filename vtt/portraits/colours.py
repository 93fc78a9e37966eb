"""The colours that a look's choices stand for."""

from rules.looks import Look

COATS = {
    **{"snow": "#fbf7ff", "cream": "#ffedcb", "butter": "#ffe083", "peach": "#ffbf94", "rose": "#ffb3cf"},
    **{"lilac": "#cdb4f6", "sky": "#9fd6fb", "mint": "#a9ecc9", "teal": "#4fc3bd", "leaf": "#93cc68"},
    **{"coral": "#f5826f", "tan": "#dba869", "cocoa": "#a8734f", "ash": "#bdbcc9", "slate": "#7f88a3"},
    **{"midnight": "#625fae", "porcelain": "#ffe6d8", "sand": "#f9d0ab", "honey": "#e8b27f", "bronze": "#c98c5a"},
    **{"chestnut": "#a3693f", "ebony": "#7c4d32"},
}
DYES = {
    **{"red": "#e5404f", "orange": "#ff8f3a", "gold": "#ffcf3f", "lime": "#b4e04c", "green": "#2fa866"},
    **{"aqua": "#35cbd6", "blue": "#3d86ee", "navy": "#33428f", "violet": "#8d55dd", "pink": "#f65aa6"},
    **{"blush": "#ffb5d6", "white": "#fffaf2", "silver": "#c3c9dc", "brown": "#7b4b30", "auburn": "#b44e2c"},
    **{"black": "#38304a"},
}
BACKDROPS = {
    **{"sunrise": "#ffd98a", "meadow": "#b5e39a", "sky": "#a9dcff", "candy": "#ffc4dd", "lavender": "#cfbdfa"},
    **{"lagoon": "#4dbcc4", "dusk": "#7d55a8", "night": "#2c3470", "rust": "#96502f", "ruin": "#56634b"},
}
OF_PART = {"coat": COATS, "hair": DYES, "streak": DYES, "eyes": DYES, "paint": DYES, "backdrop": BACKDROPS}


def colours_of(look: Look) -> dict[str, str]:
    return {part: colours[getattr(look, part)] for part, colours in OF_PART.items()}


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(mine + (theirs - mine) * share) for mine, theirs in pairs).hex()
