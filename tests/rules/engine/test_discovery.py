import sys

import pytest

from rules.engine.discovery import PublicNames, import_all

FILES = {
    "__init__.py": "",
    "checks/__init__.py": "",
    "checks/dice.py": "SIDES = 6\n_SECRET = 1\ndef roll(): ...",
    "harm.py": "from .checks.dice import SIDES\ndef roll(): ...\ndef harm(): ...",
    "__main__.py": "raise SystemExit",
    "test_harm.py": "import a_test_dependency",
    "tests/__init__.py": "import a_test_dependency",
}


@pytest.fixture
def modules(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / "found" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "found" / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    modules = import_all("found")
    yield modules
    for module in modules:
        del sys.modules[module.__name__]


def test_every_module_is_imported_apart_from_tests_and_scripts(modules):
    assert [each.__name__ for each in modules] == ["found", "found.checks", "found.checks.dice", "found.harm"]


def test_public_names_are_reached_from_any_depth(modules):
    page = PublicNames(modules)

    assert (page.SIDES, page.harm) == (6, modules[-1].harm)
    assert not hasattr(page, "_SECRET")
    assert not hasattr(page, "checks")


def test_a_name_with_two_meanings_says_where_they_are(modules):
    with pytest.raises(NameError, match=r"found\.checks\.dice, found\.harm"):
        PublicNames(modules).roll  # noqa: B018
