"""A released tag or schema changes only with an upgrade: see "Changing what is stored" in the guide to systems."""

from typing import Literal

import pytest
from pydantic import Field, create_model

from rules.engine import Name, Record
from rules.engine.entities import ENTITIES, current_entity
from rules.engine.records import TAGGED, class_for
from rules.engine.upgrades import UPGRADES, upgrades_from
from tests.stored import releases, schemas_of
from tests.stored.schemas import base_of, narrowings, schema_of

each_release = pytest.mark.parametrize("release", releases(), ids=lambda folder: folder.name)


def faults_of(tag, old):
    steps = upgrades_from(tag, old["version"])
    last_tag, version = (steps[-1].tag, steps[-1].version) if steps else (tag, old["version"])
    kind = TAGGED.get(last_tag)
    if kind is None:
        return [f"No class is tagged {last_tag}: give the renamed class `stored_as`, or add an upgrade with `to`"]
    if version != kind.version:
        return [f"{last_tag} is at version {kind.version}, but what was stored as {tag} loads as version {version}"]
    if base_of(kind) != old["base"]:
        return [f"{tag} was a {old['base']} and is now a {base_of(kind)}"]
    if all(step.convert is dict for step in steps):
        return narrowings(old["schema"], schema_of(kind), tag)
    return []  # the frozen instances test the upgrade's function


@each_release
def test_every_released_type_still_loads_or_has_an_upgrade(release):
    faults = [fault for tag, old in schemas_of(release)["types"].items() for fault in faults_of(tag, old)]

    assert not faults, "\n".join(faults)


@each_release
def test_every_released_kind_of_row_still_loads_or_has_an_upgrade(release):
    rows = schemas_of(release)["rows"]
    kinds = {name: ENTITIES.get(current_entity(name)) for name in rows}
    assert all(kinds.values()), "give the renamed class `stored_as`"

    faults = [fault for name, old in rows.items() for fault in narrowings(old, schema_of(kinds[name]), name)]

    assert not faults, "\n".join(faults)


@each_release
def test_a_released_command_that_blocked_no_retcon_still_blocks_none(release):
    harmless = [tag for tag, old in schemas_of(release)["commands"].items() if not old["blocks_retcon"]]

    assert [tag for tag in harmless if getattr(class_for(tag), "blocks_retcon", True)] == []


def test_no_class_writes_a_tag_and_version_that_an_upgrade_reads():
    assert [tag for tag, version in UPGRADES if tag in TAGGED and TAGGED[tag].version <= version] == []


def holding(annotation, *default):
    inner = create_model("Inner", __base__=Record, value=(annotation, *(default or [...])))
    return schema_of(create_model("Outer", __base__=Record, parts=(tuple[inner, ...], ())))


@pytest.mark.parametrize(
    ("narrow", "wide"),
    [
        (holding(int), holding(int, 0)),
        (holding(int), holding(int | None)),
        (holding(int), holding(float)),
        (holding(Name), holding(str)),
        (holding(Literal["a", "b"]), holding(Name)),
        (holding(Literal["a"]), holding(Literal["a", "b"])),
        (holding(int, Field(le=5)), holding(int, Field(le=6))),
        (holding(int, Field(ge=1)), holding(float, Field(gt=0))),
        (holding(float, Field(lt=1)), holding(float, Field(le=1))),
        (holding(dict[str, int]), holding(dict[str, int | str])),
        (holding(dict[Name, int]), holding(dict[str, int])),
        (holding(tuple[int, int]), holding(tuple[int, ...])),
        (schema_of(Record), holding(int)),
    ],
)
def test_the_comparison_allows_widening_and_reports_narrowing(narrow, wide):
    assert narrowings(narrow, wide) == []
    assert narrowings(wide, narrow) != []
