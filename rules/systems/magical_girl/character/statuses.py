"""The badges on a character."""

from rules.engine import Reader, Status, derived

from ..harm.illness import illnesses
from ..harm.resting import Resting
from ..harm.tracks import DROWSY_AT, sleep_lost
from ..house_rules import house_rules
from .sheet import Girl


@derived
def statuses_of(table: Reader, character: int) -> tuple[Status, ...]:
    sheet = table.character(character).sheet
    if not isinstance(sheet, Girl):
        return ()
    hp = table.track(character, sheet.health).current
    badges = (
        (sheet.transformed, Status("Transformed", "good", "sparkles")),
        (not hp, Status("Down", "bad")),
        (0 < hp <= house_rules(table).critical_hp_threshold, Status("Critical", "bad", "heart-crack")),
        (table.track(character, "stamina").current <= DROWSY_AT, Status("Drowsy", icon="moon")),
        (sleep_lost(table, character), Status("Short of sleep")),
        (table.effects(character, Resting), Status("Resting", icon="moon")),
    )
    sick = (
        Status(
            f"{each.disease}{f' −{each.penalty}' if each.penalty else ''}{', mending' * each.mending}",
            "bad",
            "thermometer",
        )
        for each in illnesses(table, character)
    )
    return (*(badge for holds, badge in badges if holds), *sick)
