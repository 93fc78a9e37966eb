import pytest

from rules.engine.records import NAMED
from vtt.templating import template_names, templates_for


@pytest.mark.parametrize("folder", ["cards", "prompts", "previews"])
def test_each_card_prompt_and_preview_is_where_its_class_looks_for_it(folder):
    looked_for = {f"{templates_for(kind)}/{folder}/{kind.slug}.html" for kind in NAMED.values()}
    found = {name for name in template_names() if f"/{folder}/" in name}

    assert found
    assert found - looked_for == set()
