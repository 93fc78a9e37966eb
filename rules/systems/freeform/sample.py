"""A short adventure with a small ruleset, whose three scenes teach rolls, initiative and changing the rules."""

from collections.abc import Sequence

from rules.common.characters import add_character
from rules.common.founding import open_sample
from rules.common.scenes import add_scene
from rules.engine import HOUR, Draft, Seat, Tool

from .character.sheet import FreeformSheet
from .house_rules.ruleset import Attribute, Ruleset, SavedRoll, Track

RULES = Ruleset(
    attributes=tuple(Attribute(key=name.lower(), name=name, default=1) for name in ("Strength", "Agility", "Wits")),
    tracks=(
        Track(key="health", name="Health", maximum="8 + 2 * @{strength}"),
        Track(key="stress", name="Stress", maximum="4 + @{wits}", counts_up=True),
    ),
    rolls=(
        SavedRoll(key="force", name="Force", formula="1d20 + @{strength}"),
        SavedRoll(key="dodge", name="Dodge", formula="1d20 + @{agility}"),
        SavedRoll(key="notice", name="Notice", formula="1d20 + @{wits}"),
    ),
    initiative="1d20 + @{agility}",
)
PARTY = (
    ("Maren", "Ferry pilot", (3, 1, 0), "Boat hook", "1d8 + @{strength}"),
    ("Tobin", "Egg collector", (0, 3, 1), "Sling", "1d6 + @{agility}"),
    ("Isaude", "Keeper’s apprentice", (1, 0, 3), "Signal flare", "2d6"),
)
CAUSEWAY = (
    "The lighthouse has been dark for two nights, and the herring boats are due at dawn. "
    "The tide is out. Half a mile of wet stones leads to a door that hangs open."
)
CAUSEWAY_NOTES = (
    "**Call for a roll** of Dodge, target 10, to cross the stones; whoever slips marks 1 Stress. Notice, target 12, "
    "finds claw marks and a trail of lamp oil.\n\nAt the door, reveal the crab and press **Roll initiative**. "
    "Force or Dodge against 12 hits, and the weapon’s own roll comes off Health. It flees at half Health."
)
STAIR_NOTES = (
    "The keeper is alive, shut in the oil store by a fallen beam: **Force**, target 14. "
    "Before anyone tries, open **Rules** and add a track called Oil with no maximum. Each can carry 2."
)
LAMP_NOTES = (
    "Young crabs have nested in the warm lens. Let any kind plan work on a roll against 12. "
    "Lighting the lamp takes 4 Oil, and the boats come home."
)


def _sheet(concept: str, scores: tuple[int, ...], weapon: str, damage: str) -> FreeformSheet:
    by_key = {each.key: score for each, score in zip(RULES.attributes, scores, strict=True)}
    return FreeformSheet(concept=concept, scores=by_key, rolls=(SavedRoll(key="weapon", name=weapon, formula=damage),))


def set_up_sample(table: Draft, players: Sequence[Seat]) -> None:
    table.update(table.campaign, state=RULES)
    for seat, (name, concept, scores, weapon, damage) in zip(players, PARTY, strict=True):
        character = add_character(table, name, _sheet(concept, scores, weapon, damage), seat=seat)
        table.add(Tool, owner=character.id, name=weapon, kind="item")
    table.add(Tool, name="Tallow candle", kind="item", quantity=6)
    scene = open_sample(
        table, "The causeway", description=CAUSEWAY, notes=CAUSEWAY_NOTES, backdrop="night", time=22 * HOUR
    )
    crab = _sheet("As wide as a cart", (4, 0, 0), "Claw", "1d4 + 1")
    add_character(table, "Lamp crab", crab, npc=True, hidden=True, scene=scene.id)
    stair = "Two hundred steps wind up into the dark. Somewhere behind the wall, someone is knocking."
    add_scene(table, "The stair", description=stair, notes=STAIR_NOTES, backdrop="cave")
    lamp = "Wind hums in the broken panes. The great lens is full of small, shining eyes."
    add_scene(table, "The lamp room", description=lamp, notes=LAMP_NOTES, backdrop="storm")
