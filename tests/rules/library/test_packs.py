import json

import pytest

from rules.engine import Refusal
from rules.library.packs import ImportListings, read_pack, write_pack
from rules.library.shelves import everything


@pytest.fixture
def pack(table):
    table.do("GM", "write_tool", name="Rope", kind="item")
    table.do("GM", "write_tool", name="Helm", kind="armour")
    return json.loads(write_pack(table.table))


def bring_in(table, pack, **options):
    data = pack if isinstance(pack, bytes) else json.dumps(pack).encode("utf-8-sig")
    table.run(None, ImportListings(listings=read_pack(data, table.table.system), **options))


def tool(**data):
    return {"content": {"type": "listed_tool", "version": 1, "data": {"kind": "item", **data}}}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2, "more": 1}, "newer Paddock. Upgrade"),
        ({"system": "freeform"}, "is for Freeform, and this campaign plays Tails"),
        ({"format": "other"}, "not a library pack"),
        ({"listings": [{}] * 10_001}, "at most 10,000"),
    ],
)
def test_the_wrong_sort_of_pack_says_so(table, pack, change, words):
    with pytest.raises(Refusal, match=words):
        bring_in(table, pack | change)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"id": 1}, "id"),
        ({"name": "NEW"}, "name"),
        ({"name": "x" * 61}, "name"),
        (tool(quantity=-1), "content.quantity"),
        (tool(kind="spell"), "content"),
        (tool(kind="armour"), "content"),
        ({"content": {"type": "content", "version": 1, "data": {}}}, "content"),
    ],
)
def test_one_bad_field_is_named_and_stops_everything(table, pack, change, field):
    pack["listings"][0]["name"] = "New"
    pack["listings"][1] |= change

    with pytest.raises(Refusal, match=rf"^listings\[1\]\.{field}: "):
        bring_in(table, pack)
    assert [each.name for each in everything(table.table)] == ["Rope", "Helm"]


@pytest.mark.parametrize("data", [b"", b"[" * 100_000, b"\xff\x00\xfe", b"[]"], ids=["empty", "deep", "binary", "list"])
def test_other_files_are_refused(table, data):
    with pytest.raises(Refusal, match="not a library pack"):
        bring_in(table, data)


@pytest.mark.parametrize("change", [{"system": "\ud800"}, {"version": float("nan")}], ids=["half a character", "NaN"])
def test_json_that_nothing_could_show_or_store_is_refused(table, pack, change):
    with pytest.raises(Refusal, match="cannot be read as JSON"):
        bring_in(table, pack | change)


def test_a_namesake_is_kept_unless_the_gm_replaces_it(table, pack):
    pack["listings"][0]["note"] = "Frayed"

    with pytest.raises(Refusal, match="nothing in that file"):
        bring_in(table, pack)
    bring_in(table, pack, replace=True)

    assert [each.note for each in everything(table.table)] == ["Frayed", ""]
