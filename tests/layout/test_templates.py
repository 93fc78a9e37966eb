import re
from pathlib import Path

import pytest

from rules.engine import systems
from rules.engine.records import NAMED
from vtt.templating import template_names, templates_for

TEMPLATES = Path(__file__).parents[2] / "templates"


@pytest.mark.parametrize("folder", ["cards", "prompts", "previews"])
def test_each_card_prompt_and_preview_is_where_its_class_looks_for_it(folder):
    looked_for = {f"{templates_for(kind)}/{folder}/{kind.slug}.html" for kind in NAMED.values()}
    found = {name for name in template_names() if f"/{folder}/" in name}

    assert found
    assert found - looked_for == set()


@pytest.mark.parametrize("key", systems())
def test_every_name_that_a_template_reads_from_its_game_has_one_meaning(key):
    sources = [file.read_text() for file in (TEMPLATES / "systems" / key).rglob("*.html")]
    names = {name for source in sources for name in re.findall(r"(?<![\w.])page\.(\w+)", source)}

    assert names
    assert [name for name in names if not hasattr(systems()[key].page, name)] == []
