"""What the game's templates reach as `page`."""

from rules.common.lists import named
from rules.common.prompts import is_asked

from .checks import why_not_afford, why_not_effort
from .choosing import choices
from .creation import ATTRIBUTE_POINTS, REROLL_UNDER, attribute_dice, why_not_roll_attributes
from .dozing import why_not_hold_class
from .editing import was_sent_back
from .emotions import TRAIT_COST, why_not_change_trait
from .illness import illnesses, mending_time, recovery_check
from .improvement import ripe
from .learning import learnable
from .library import known_diseases
from .offers import callable_abilities, offered_abilities, offered_traits, untrained
from .resting import FULL_NIGHT, LONGEST_REST, until_bedtime, why_not_rest
from .sheet import ATTRIBUTES, KINDS
from .tools import aids
from .tracks import DROWSY_AT

__all__ = [
    "ATTRIBUTES",
    "ATTRIBUTE_POINTS",
    "DROWSY_AT",
    "FULL_NIGHT",
    "KINDS",
    "LONGEST_REST",
    "REROLL_UNDER",
    "TRAIT_COST",
    "aids",
    "attribute_dice",
    "callable_abilities",
    "choices",
    "illnesses",
    "is_asked",
    "known_diseases",
    "learnable",
    "mending_time",
    "named",
    "offered_abilities",
    "offered_traits",
    "recovery_check",
    "ripe",
    "until_bedtime",
    "untrained",
    "was_sent_back",
    "why_not_afford",
    "why_not_change_trait",
    "why_not_effort",
    "why_not_hold_class",
    "why_not_rest",
    "why_not_roll_attributes",
]
