"""What the game's templates reach as `page`."""

from rules.common.prompts import is_asked
from rules.library.tools import wares

from .calls import USUAL_DIFFICULTIES
from .gear import at_hand
from .house_rules import house_rules
from .kinds import kinds
from .ladder import LADDER, dice_of, die_name
from .levelling import RETIREMENT_LEVEL
from .pools import basis_label, extra_talents
from .rescue import offers
from .rest import MEALS, SLEEP, why_not_rest, why_not_treat
from .scuffles import is_scuffling, scuffle, why_not_at_leisure, why_not_next_round
from .sheet import ELEMENTS, pony
from .shop import why_not_buy
from .stamina import why_not_act, why_not_awake
from .talents import TALENTS, TRAITS
from .tokens import HIGHEST_PRICE, tokens_of

__all__ = [
    "ELEMENTS",
    "HIGHEST_PRICE",
    "LADDER",
    "MEALS",
    "RETIREMENT_LEVEL",
    "SLEEP",
    "TALENTS",
    "TRAITS",
    "USUAL_DIFFICULTIES",
    "at_hand",
    "basis_label",
    "dice_of",
    "die_name",
    "extra_talents",
    "house_rules",
    "is_asked",
    "is_scuffling",
    "kinds",
    "offers",
    "pony",
    "scuffle",
    "tokens_of",
    "wares",
    "why_not_act",
    "why_not_at_leisure",
    "why_not_awake",
    "why_not_buy",
    "why_not_next_round",
    "why_not_rest",
    "why_not_treat",
]
