"""Importing a package's modules, which registers their commands and stored types, and collecting their names."""

import pkgutil
from collections.abc import Collection, Iterable
from importlib import import_module
from types import ModuleType

NEVER_IMPORTED = ("__main__", "conftest", "tests")


def import_all(package: str, *, skip: Collection[str] = ()) -> list[ModuleType]:
    """The package and every module in it, at any depth, apart from its tests and those that it lists as `LAZY`."""
    modules = [import_module(package)]
    skip = {*skip, *getattr(modules[0], "LAZY", ())}
    for _, name, _ in pkgutil.iter_modules(getattr(modules[0], "__path__", ())):
        if name not in skip and name not in NEVER_IMPORTED and not name.startswith("test_"):
            modules += import_all(f"{package}.{name}")
    return modules


class PublicNames:
    """Has every public name of some modules as an attribute, unless two of them give it different values."""

    def __init__(self, modules: Iterable[ModuleType]) -> None:
        values: dict[str, dict[int, object]] = {}
        self._homes: dict[str, list[str]] = {}
        for module in modules:
            for name, value in vars(module).items():
                if not name.startswith("_") and not isinstance(value, ModuleType):
                    values.setdefault(name, {})[id(value)] = value
                    self._homes.setdefault(name, []).append(module.__name__)
        vars(self).update({name: each.popitem()[1] for name, each in values.items() if len(each) == 1})

    def __getattr__(self, name: str) -> object:
        if not name.startswith("_") and name in self._homes:
            raise NameError(f"“{name}” has more than one meaning in {', '.join(self._homes[name])}. Rename one.")
        raise AttributeError(name)
