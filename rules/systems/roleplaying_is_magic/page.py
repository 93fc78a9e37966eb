"""What the game's templates reach as `page`."""

from .abilities import Ability, why_not_use
from .advancing import for_sale, teachable, why_not_advance
from .ageing import KEEPING_TIRELESS
from .assisting import may_borrow, why_not_assist
from .attempts import why_not_act
from .attributes import PRIMARIES, SECONDARIES
from .claims import harmony_bonus, willpower_bonus, willpower_to_spare
from .difficulty import USUAL_DIFFICULTY, scale
from .dragonheart import DRAGONHEART_RULES, most_to_kindle, most_to_resist, most_to_stoke
from .experience import BOOST_COSTS, SITUATIONAL, why_not_boost
from .gifts import FIRST_ASPECTS
from .harm import DRAINS, USUAL_LOSS, may_burn, to_shield, why_not_react
from .origins import ATTRIBUTE_POINTS, DRAKE_TALENTS, NEXT_AGES, RACES, STARTING_XP, TALENTS, TALENTS_TO_CHOOSE
from .purchases import offers
from .recovery import free_faith, second_winds, why_not_restore_faith, why_not_second_wind
from .resting import missing_points, needs_rest, why_not_rest
from .rounds import cinematic, is_cinematic, is_sidelined, why_not_standing
from .series import BONUS_LABELS, after_a_session, series
from .sheet import CRUSADE_GOAL, ELEMENTS, FLIGHT_ATTRIBUTES
from .spells import DURATIONS, EFFECTS, GUARDED_PRIMES, PRIMES, RANGES, SUBJECTS
from .statuses import is_occupied, yet_to_act
from .tools import GRADES, TOOL_KINDS, usual_grade
from .turns import why_not_end_action, why_not_move_on, why_not_pass
from .uses import reroll_for

__all__ = [
    "ATTRIBUTE_POINTS",
    "BONUS_LABELS",
    "BOOST_COSTS",
    "CRUSADE_GOAL",
    "DRAGONHEART_RULES",
    "DRAINS",
    "DRAKE_TALENTS",
    "DURATIONS",
    "EFFECTS",
    "ELEMENTS",
    "FIRST_ASPECTS",
    "FLIGHT_ATTRIBUTES",
    "GRADES",
    "GUARDED_PRIMES",
    "KEEPING_TIRELESS",
    "NEXT_AGES",
    "PRIMARIES",
    "PRIMES",
    "RACES",
    "RANGES",
    "SECONDARIES",
    "SITUATIONAL",
    "STARTING_XP",
    "SUBJECTS",
    "TALENTS",
    "TALENTS_TO_CHOOSE",
    "TOOL_KINDS",
    "USUAL_DIFFICULTY",
    "USUAL_LOSS",
    "Ability",
    "after_a_session",
    "cinematic",
    "for_sale",
    "free_faith",
    "harmony_bonus",
    "is_cinematic",
    "is_occupied",
    "is_sidelined",
    "may_borrow",
    "may_burn",
    "missing_points",
    "most_to_kindle",
    "most_to_resist",
    "most_to_stoke",
    "needs_rest",
    "offers",
    "reroll_for",
    "scale",
    "second_winds",
    "series",
    "teachable",
    "to_shield",
    "usual_grade",
    "why_not_act",
    "why_not_advance",
    "why_not_assist",
    "why_not_boost",
    "why_not_end_action",
    "why_not_move_on",
    "why_not_pass",
    "why_not_react",
    "why_not_rest",
    "why_not_restore_faith",
    "why_not_second_wind",
    "why_not_standing",
    "why_not_use",
    "willpower_bonus",
    "willpower_to_spare",
    "yet_to_act",
]
