"""A short mystery whose three threads teach posted checks, attribute rolls and opposed rolls."""

from collections.abc import Sequence

from rules.common.characters import add_character
from rules.common.founding import open_sample
from rules.common.scenes import add_scene
from rules.engine import HOUR, Draft, Seat, Tool

from .character.sheet import Profile, Trait
from .house_rules.lists import STARTING_LISTS, Counter


def _sheet(species: str, scores: tuple[int, ...], skills: dict[str, int], *traits: Trait) -> Profile:
    attributes = {each.name: score for each, score in zip(STARTING_LISTS.attributes, scores, strict=True)}
    return Profile(species=species, attributes=attributes, skills=skills, traits=traits)


PARTY = (
    (
        "Tuppence",
        "Knows every rooftop, and most of what is said under them.",
        _sheet(
            "Pegasus",
            (4, 6, 8, 6),
            {"Urban Tracking": 3, "Sneaking": 4, "Athletics": 3, "Persuasion": 2},
            Trait(name="From the air", value=2),
        ),
        "Spyglass",
    ),
    (
        "Cobble",
        "Mends the streets, and takes potholes personally.",
        _sheet("Earth pony", (10, 4, 5, 5), {"Athletics": 5, "Brawling": 3, "Tinkering": 4}),
        "Crowbar",
    ),
    (
        "Marginalia",
        "An archivist who corrects shop signs after dark.",
        _sheet(
            "Unicorn",
            (3, 9, 5, 7),
            {"Lore": 5, "Spellcraft": 3, "Persuasion": 4},
            Trait(name="Lost without her glasses", value=-2),
        ),
        "Street atlas",
    ),
)

MARKET_NOTES = """\
A young griffon has been taking the wicks from the street lamps. She is in the crowd now.

1. Write a post that ends with `[Roll 12 or higher to find the trail.]` It waits for each player, for days if need be.
2. Read the degrees: a marginal success finds a dropped wick, and a major one a tawny feather too.
3. A cart has tipped across the alley. Post `[Roll Strength +3 to heave the cart aside.]`
4. Flying over it comes naturally to Tuppence: press **Answer for…**, then her **No roll needed**.
5. Anyone can put `[d20]` in a post to leave something to luck. Then open the next scene."""

ROOFS_NOTES = """\
Bring the wick thief here (her sheet, then **Manage**) and reveal her.

- **Call for a roll** from her and a pursuer, and tick **Opposed**. The higher margin wins.
- The leap to the clock tower is `[Roll Athletics 13 or higher to clear the gap.]`
- A major failure or worse costs 2 Stamina: press **Counters** beside the character."""

LOFT_NOTES = """\
She wanted the wicks to keep three orphaned owlets warm.

- To win her trust, **Call for a roll**: tick **Hide the difficulty** and **Persuasion**, then press **Difficult**.
- The old tower stove is `[Roll Tinkering 11 or higher to get it burning.]`
- Afterwards give each character 2 skill points under **Edit the sheet**, and approve how they spend them."""


def set_up_sample(table: Draft, players: Sequence[Seat]) -> None:
    made = STARTING_LISTS.keys_made + 1
    stamina = Counter(key=f"k{made}", name="Stamina", maximum=6)
    table.update(table.campaign, state=STARTING_LISTS.but(counters=(stamina,), keys_made=made))
    for seat, (name, description, sheet, tool) in zip(players, PARTY, strict=False):
        character = add_character(table, name, sheet, seat=seat, description=description)
        table.add(Tool, owner=character.id, name=tool, kind="item")
    table.add(Tool, name="Storm lantern", kind="item", note="The last one on the street that still lights.")
    market = open_sample(
        table,
        "The lamps go out on Lantern Street",
        description="One by one the lamps of the night market die. In the dark, somebody small shoves past and runs.",
        notes=MARKET_NOTES,
        backdrop="town",
        time=21 * HOUR,
    )
    lamplighter = _sheet("Donkey", (5, 5, 6, 5), {"Tinkering": 3})
    add_character(table, "Old Taper", lamplighter, npc=True, description="The lamplighter, up a ladder and furious.")
    thief = _sheet("Griffon", (5, 6, 8, 5), {"Sneaking": 4, "Athletics": 3})
    add_character(table, "The wick thief", thief, npc=True, hidden=True, scene=market.id)
    roofs = "Wet slates, leaning chimneys, and a shadow two roofs ahead with a sack in its beak."
    add_scene(table, "Over the rooftops", description=roofs, notes=ROOFS_NOTES, backdrop="storm")
    loft = "Behind the clock face, forty stolen wicks burn in a ring. Something in the middle is cheeping."
    add_scene(table, "The loft behind the clock", description=loft, notes=LOFT_NOTES, backdrop="night")
