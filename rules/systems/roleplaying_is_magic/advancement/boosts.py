"""What XP buys for the moment: a bonus for the scene, Willpower, or a dragon's Dragonheart."""

from typing import Literal

from rules.common.refusing import refuse_if
from rules.engine import Character, Command, Draft, Reader

from ..character.dragonheart import dragon_of, set_dragonheart
from ..character.sheet import player_sheet
from ..checks.dice import half_rounded_up
from .purchases import why_not_advance

Boost = Literal["small", "large", "willpower", "dragonheart"]
BOOST_COSTS: dict[Boost, int] = {"small": 2, "large": 3, "willpower": 1, "dragonheart": 1}
SITUATIONAL: dict[Boost, int] = {"small": 3, "large": 6}


def why_not_boost(table: Reader, character: Character, boost: Boost, by_gm: bool) -> str | None:
    sheet = player_sheet(character)
    most = sheet.maximum("willpower")
    rested = table.track(character, "willpower").current == most
    if boost in SITUATIONAL and sheet.bonuses.experience:
        return "One situational bonus at a time: this one lasts until the scene ends."
    if boost == "willpower" and rested:
        return f"{character.name} has lost no Willpower."
    if boost == "dragonheart":
        if dragon_of(character)[1].dragonheart >= most and rested:
            return f"{character.name} has no room for more Dragonheart or Willpower."
        if reason := why_not_advance(table, sheet, by_gm):
            return reason
    return sheet.why_not_pay(sheet.price(BOOST_COSTS[boost]))


class BuyBoost(Command):
    sender = "player"

    character: int
    boost: Boost

    def decide(self, table: Draft) -> None:
        character = table.controlled(self.character)
        refuse_if(why_not_boost(table, character, self.boost, table.is_gm))
        sheet = player_sheet(character)
        price, most = sheet.price(BOOST_COSTS[self.boost]), sheet.maximum("willpower")
        bonuses = sheet.bonuses.but(experience=SITUATIONAL.get(self.boost, sheet.bonuses.experience))
        table.update(character, sheet=sheet.paying(price).but(bonuses=bonuses))
        if self.boost in SITUATIONAL:
            bought = f"+{bonuses.experience} on every check this scene"
        elif self.boost == "willpower":
            bought = f"{table.move_track(character, 'willpower', half_rounded_up(most))} Willpower"
        else:
            bought, held = "Dragonheart", dragon_of(character)[1].dragonheart
            gained = max(0, min(sheet.heart, most - held))
            table.move_track(character, "willpower", sheet.heart - gained)
            set_dragonheart(table, character, held + gained)
        table.note(f"{character.name} spends {price} XP on {bought}.", character)
