"""What the game's templates reach as `page`."""

from .actions import pain_chance, why_not_able, why_not_act, why_not_react
from .afflictions import Burns
from .appearances import apparent_kin
from .attacks import defence_chance, why_not_fire
from .battlefield import STRUCK_WITHIN, in_plain_sight, is_on_the_map
from .blasts import Blast, feet_from_blast, why_not_blast, why_not_launch
from .body import AIMS, PARTS, part_label, parts_in_words, parts_of
from .catalogue import BARE_HOOVES, EVERY_KIT, kits_on_offer, standard
from .checks import why_not_help
from .consciousness import is_afflicted, time_to_live
from .creation import HIGHEST_BOUGHT, POINTS, TAGS
from .distances import BAND_WIDTH, FURTHEST, USUAL_BLAST_DISTANCE, USUAL_RANGE
from .fight import ROUND_SECONDS, actions_left, fight_in, is_fighting, lull_in, stance_of, turn_order, whose_turn
from .gear import Area, Medicine, Weapon, at_hand, count_and_sides
from .house_rules import house_rules
from .ladder import NORMAL, RUNGS
from .manoeuvres import reloads, why_not_dodge, why_not_manoeuvre
from .medicine import FAILED_CARE, POTENCY, why_not_rest, why_not_treat
from .mending import Rests
from .pacing import paced, progress_of
from .rounds import why_not_move_on, why_not_shift
from .special import ATTRIBUTES, RACES, SKILL_NAMES, SKILLS, in_full, skills_of
from .splash import share_percent
from .vitals import Vitals

__all__ = [
    "AIMS",
    "ATTRIBUTES",
    "BAND_WIDTH",
    "BARE_HOOVES",
    "EVERY_KIT",
    "FAILED_CARE",
    "FURTHEST",
    "HIGHEST_BOUGHT",
    "NORMAL",
    "PARTS",
    "POINTS",
    "POTENCY",
    "RACES",
    "ROUND_SECONDS",
    "RUNGS",
    "SKILLS",
    "SKILL_NAMES",
    "STRUCK_WITHIN",
    "TAGS",
    "USUAL_BLAST_DISTANCE",
    "USUAL_RANGE",
    "Area",
    "Blast",
    "Burns",
    "Medicine",
    "Rests",
    "Vitals",
    "Weapon",
    "actions_left",
    "apparent_kin",
    "at_hand",
    "count_and_sides",
    "defence_chance",
    "feet_from_blast",
    "fight_in",
    "house_rules",
    "in_full",
    "in_plain_sight",
    "is_afflicted",
    "is_fighting",
    "is_on_the_map",
    "kits_on_offer",
    "lull_in",
    "paced",
    "pain_chance",
    "part_label",
    "parts_in_words",
    "parts_of",
    "progress_of",
    "reloads",
    "share_percent",
    "skills_of",
    "stance_of",
    "standard",
    "time_to_live",
    "turn_order",
    "whose_turn",
    "why_not_able",
    "why_not_act",
    "why_not_blast",
    "why_not_dodge",
    "why_not_fire",
    "why_not_help",
    "why_not_launch",
    "why_not_manoeuvre",
    "why_not_move_on",
    "why_not_react",
    "why_not_rest",
    "why_not_shift",
    "why_not_treat",
]
