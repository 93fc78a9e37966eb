"""The homebrew rules, and the numbers that the game leaves to each group."""

from functools import cache
from typing import Annotated, Any
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field

from rules.engine import HouseRules, Name, Reader, normalise_name

from .character.sheet import Pool


def _spoken(zone: str) -> str:
    return zone.replace("_", " ")


@cache
def _zones() -> dict[str, str]:
    # Names without a region are abbreviations, or the host's own "localtime".
    places = [zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")]
    return {normalise_name(_spoken(zone)): zone for zone in sorted([*places, "UTC"])}


def _known_zone(typed: str) -> str:
    zone = _zones().get(normalise_name(_spoken(typed)))
    if zone is None:
        raise ValueError(f"“{typed}” is not a time zone. Choose one such as Europe/Paris.")
    return zone


def _offer_zones(schema: dict[str, Any]) -> None:
    schema["enum"] = list(_zones().values())
    schema["labels"] = {zone: _spoken(zone) for zone in schema["enum"]}


class SchoolRules(HouseRules):
    magical_resistance: bool = Field(
        default=True, title="Magical resistance", description="A magical girl has +2 against catching a disease."
    )
    magical_recovery: bool = Field(
        default=True, title="Magical recovery", description="A magical girl has +2 on her daily recovery check."
    )
    magical_healing: bool = Field(
        default=True, title="Magical healing", description="A magical girl mends every 12 hours, not every 24."
    )
    magical_stamina: bool = Field(
        default=True, title="Magical stamina", description="A magical girl’s Stamina is twice her Fitness."
    )
    short_sleep: bool = Field(
        default=True, title="Short sleep", description="Each hour of sleep short of 8 costs 1 Stamina for the day."
    )
    natural_extremes: bool = Field(
        default=False, title="Natural extremes", description="On a check, a 1 always succeeds and a 10 always fails."
    )
    advance_at_midnight: bool = Field(
        default=True,
        title="Improve at midnight",
        description="For play by post. Switch it off to roll three marks only when the GM ends a session.",
    )
    advance_timezone: Annotated[Name, AfterValidator(_known_zone)] = Field(
        default="Europe/Paris", title="Whose midnight", json_schema_extra=_offer_zones
    )
    hp_human: Pool = Field(default=10, title="Starting HP", description="For new characters, in everyday form.")
    hp_magical: Pool = Field(default=20, title="Starting magical HP", description="For new magical girls, transformed.")
    mep: Pool = Field(default=10, title="Starting MEP", description="The magical energy that powers cost.")
    critical_hp_threshold: Pool = Field(
        default=3, title="Critical range", description="Each of the last so many HP also costs 1 Stamina when lost."
    )


def house_rules(table: Reader) -> SchoolRules:
    return SchoolRules.of(table.house_rules)
