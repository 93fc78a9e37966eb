"""What the game's templates reach as `page`."""

from .assisting import why_not_assist
from .attempts import why_not_act
from .attributes import PRIMARIES, SECONDARIES
from .claims import harmony_bonus, score, willpower_bonus
from .difficulty import USUAL_DIFFICULTY, scale
from .harm import DRAINS, USUAL_LOSS, to_shield, why_not_react
from .origins import ATTRIBUTE_POINTS, DRAKE_TALENTS, RACES, TALENTS, TALENTS_TO_CHOOSE
from .recovery import second_winds, why_not_restore_faith, why_not_second_wind
from .resting import episode, missing_points, why_not_rest
from .rounds import cinematic, is_cinematic, is_sidelined, why_not_standing
from .sheet import BONUS_LABELS, ELEMENTS
from .statuses import is_occupied, yet_to_act
from .tools import GRADES, usual_grade
from .turns import why_not_end_action, why_not_move_on, why_not_pass

__all__ = [
    "ATTRIBUTE_POINTS",
    "BONUS_LABELS",
    "DRAINS",
    "DRAKE_TALENTS",
    "ELEMENTS",
    "GRADES",
    "PRIMARIES",
    "RACES",
    "SECONDARIES",
    "TALENTS",
    "TALENTS_TO_CHOOSE",
    "USUAL_DIFFICULTY",
    "USUAL_LOSS",
    "cinematic",
    "episode",
    "harmony_bonus",
    "is_cinematic",
    "is_occupied",
    "is_sidelined",
    "missing_points",
    "scale",
    "score",
    "second_winds",
    "to_shield",
    "usual_grade",
    "why_not_act",
    "why_not_assist",
    "why_not_end_action",
    "why_not_move_on",
    "why_not_pass",
    "why_not_react",
    "why_not_rest",
    "why_not_restore_faith",
    "why_not_second_wind",
    "why_not_standing",
    "willpower_bonus",
    "yet_to_act",
]
