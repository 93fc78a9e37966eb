"""Where the campaign stands: its Episode and session, and what is renewed as each of those, or a scene, passes."""

from collections.abc import Iterable
from typing import Self

from rules.common.tracks import TrackChanged
from rules.engine import CampaignState, Character, Draft, Reader, View, derived

from ..character.ability_effects import Period
from ..character.sheet import Bonuses, Pony

BONUS_LABELS = {"experience": "Experience bonus", "dragonheart": "Kindled Dragonheart"}


class Series(CampaignState):
    episode: int = 1
    sessions: int = 0  # begun in this Episode
    in_session: bool = False

    def shown(self, view: View) -> Self:
        return self


@derived
def series(table: Reader) -> Series:
    return Series.of(table.campaign.state or Series())


@derived
def after_a_session(table: Reader) -> bool:
    """One has ended, and the next has not begun."""
    now = series(table)
    return not now.in_session and now != Series()


def renewed(sheet: Pony, period: Period) -> Pony:
    return sheet.but(abilities=tuple(each.but(used=0) if each.per == period else each for each in sheet.abilities))


def end_scene(table: Draft, party: Iterable[Character] | None = None) -> None:
    for character in table.party if party is None else party:
        sheet = renewed(Pony.of(table.character(character).sheet), "scene")
        for bonus, label in BONUS_LABELS.items():
            if before := getattr(sheet.bonuses, bonus):
                table.tell(
                    TrackChanged(who=character.who, label=label, before=before, after=0, reason="The scene is over")
                )
        crusade = sheet.crusade and sheet.crusade.but(tried=False, surging=False)
        table.update(character, sheet=sheet.but(bonuses=Bonuses(), crusade=crusade))
