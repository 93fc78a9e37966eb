"""The JSON schema of every stored type, and the ways in which a new schema can reject what an old one allowed."""

from math import inf, nextafter

from pydantic.json_schema import GenerateJsonSchema

from rules.engine import Event, commands, parts
from rules.engine.alarms import Appointment
from rules.engine.entities import ENTITIES
from rules.engine.records import TAGGED

BASES = (
    *(parts.Sheet, parts.ToolProperties, parts.HouseRules, parts.CampaignState, parts.SceneState),
    *(parts.Question, parts.Effect, parts.Content, Event, Appointment),
)
LOWER_BOUNDS = ("minimum", "minLength", "minItems", "minProperties")
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems", "maxProperties")
WORDING = ("title", "description", "default", "examples")


class Generator(GenerateJsonSchema):
    def function_plain_schema(self, schema):
        return {"type": "tagged"}

    def model_schema(self, schema):
        upgrade = getattr(schema["cls"], "upgrade_fields", None)
        return super().model_schema(schema) | ({"upgrade": upgrade.__name__} if upgrade else {})


def schema_of(kind):
    whole = kind.model_json_schema(schema_generator=Generator)
    definitions = whole.pop("$defs", {})

    def inlined(node, within):
        if isinstance(node, list):
            return [inlined(each, within) for each in node]
        if not isinstance(node, dict):
            return node
        if name := node.get("$ref", "").rpartition("/")[2]:
            return {"type": "recursive"} if name in within else inlined(definitions[name], {*within, name})
        return {
            key: {name: inlined(each, within) for name, each in value.items()}
            if key == "properties"
            else inlined(value, within)
            for key, value in node.items()
            if key not in WORDING
        }

    return inlined(whole, set())


def _shipped(kinds):
    return {name: kinds[name] for name in sorted(kinds) if _is_shipped(kinds[name].__module__)}


def stored_types():
    """Classes that only serve as bases are left out by the freezer, which finds no instance of them."""
    return {tag: kind for tag, kind in _shipped(TAGGED).items() if issubclass(kind, BASES) and kind not in BASES}


def base_of(kind):
    return next(base.tag for base in BASES if issubclass(kind, base))


def present_schemas():
    return {
        "types": {
            tag: {"base": base_of(kind), "version": kind.version, "schema": schema_of(kind)}
            for tag, kind in stored_types().items()
        },
        "rows": {name: schema_of(kind) for name, kind in _shipped(ENTITIES).items()},
        "commands": {kind.tag: {"blocks_retcon": kind.blocks_retcon} for kind in _shipped(commands()).values()},
    }


def narrowings(old, new, path=""):
    """A sentence for each way in which `new` rejects a value that `old` allowed."""
    if new in (True, {}) or old is False:
        return []
    if new is False or old is True:
        return [f"{path} allows less"]
    if options := old.get("anyOf") or old.get("oneOf"):
        return [fault for option in options for fault in narrowings(option, new, path)]
    if options := new.get("anyOf") or new.get("oneOf"):
        if len(values := _values(old) or ()) > 1:
            return [fault for each in values for fault in narrowings(old | {"enum": [each]}, new, path)]
        alike = [option for option in options if option.get("type") == old.get("type")]
        return min((narrowings(old, option, path) for option in alike or options), key=len)
    if new.get("upgrade", old.get("upgrade")) != old.get("upgrade"):
        return []  # the frozen instances test the function
    if "type" in new and new["type"] != old.get("type") and (old.get("type"), new["type"]) != ("integer", "number"):
        return [f"{path} was {old.get('type', 'anything')} and is now {new['type']}"]
    return [*_tighter_limits(old, new, path), *_narrower_contents(old, new, path)]


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _with_inclusive_bounds(schema):
    for exclusive, inclusive, sign in (("exclusiveMinimum", "minimum", 1), ("exclusiveMaximum", "maximum", -1)):
        if (bound := schema.get(exclusive)) is not None:
            nearest = bound + sign if schema.get("type") == "integer" else nextafter(bound, sign * inf)
            schema = schema | {inclusive: nearest}
    return schema


def _tighter_limits(old, new, path):
    old, new = _with_inclusive_bounds(old), _with_inclusive_bounds(new)
    if _values(new) is not None:
        if _values(old) is None:
            yield f"{path} now allows only {_values(new)}"
        elif lost := [each for each in _values(old) if each not in _values(new)]:
            yield f"{path} no longer allows {lost}"
    for key in new.keys() & {*LOWER_BOUNDS, *UPPER_BOUNDS}:
        was = old.get(key)
        if was is None and _values(old):
            sizes = [len(each) if isinstance(each, str) else each for each in _values(old)]
            was = min(sizes) if key in LOWER_BOUNDS else max(sizes)
        if was is None or (new[key] > was if key in LOWER_BOUNDS else new[key] < was):
            yield f"{path} has a tighter {key}: {new[key]}, from {was}"
    for key in new.keys() & {"pattern", "format", "multipleOf", "uniqueItems"}:
        if new[key] != old.get(key):
            yield f"{path} has a new {key}"


def _narrower_contents(old, new, path):
    for name, field in old.get("properties", {}).items():
        now = new.get("properties", {}).get(name, new.get("additionalProperties", True))
        yield from [f"{path}.{name} was removed"] if now is False else narrowings(field, now, f"{path}.{name}")
    for name in new.get("required", ()):
        if name not in old.get("required", ()):
            yield f"{path}.{name} is newly required"
    for key in ("items", "additionalProperties", "propertyNames"):
        if key in new and "prefixItems" not in old:
            yield from narrowings(old.get(key, {}), new[key], f"{path}[]")
    for pattern, value in new.get("patternProperties", {}).items():
        yield from narrowings(old.get("patternProperties", {}).get(pattern, True), value, f"{path}[]")
    for place, item in enumerate(old.get("prefixItems", ())):
        now = new["prefixItems"][place : place + 1] if "prefixItems" in new else [new.get("items", True)]
        yield from narrowings(item, now[0] if now else False, f"{path}[{place}]")


def _is_shipped(module):
    return module.startswith(("rules.", "vtt.")) and module != "rules.testing"
