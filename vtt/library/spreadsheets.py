"""Tools from a CSV file: one a row, under a row of headings."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pydantic import ValidationError

from rules.engine import Reader, Refusal, System, fold
from rules.engine.refusals import explain
from rules.library import Listing
from rules.library.shelves import Unlisted
from rules.library.tools import ListedTool
from vtt.templating.form_fields import FormField, form_fields

from .cells import bare, choice_of, value_of

HEADINGS = {
    "name": ("Name", "Tool", "Item", "Tool name", "Item name"),
    "kind": ("Type", "Kind", "Category"),
    "quantity": ("How many", "Quantity", "Qty", "Count", "Amount"),
    "note": ("Note", "Notes", "Description"),
    "hidden": ("Hidden", "Hidden from players", "Secret"),
}
MEANINGS = {bare(heading): name for name, headings in HEADINGS.items() for heading in headings}
QUANTITY = FormField("quantity", "How many", "", "number", 1, [], None, None, None)
HIDDEN = QUANTITY._replace(name="hidden", label="Hidden", control="toggle")
TOTALS = ("total", "totals", "subtotal", "grandtotal", "sum")
LINES_ABOVE = 30  # titles and blank rows before the headings


class Reading(NamedTuple):
    listings: tuple[Unlisted, ...]
    bad_rows: Sequence[tuple[int, str]] = ()  # numbered as the spreadsheet numbers them
    unread: Sequence[str] = ()


def properties_of(game: System, kind: str) -> list[FormField]:
    shape = game.tool_kinds[kind].properties
    return form_fields(shape) if shape else []


def template_for(game: System) -> str:
    """Every column, and an example of each type. The byte-order mark tells Excel that it is UTF-8."""
    labels = dict.fromkeys(field.label for kind in game.tool_kinds for field in properties_of(game, kind))
    file = io.StringIO()
    writer = csv.DictWriter(file, [*(headings[0] for headings in HEADINGS.values()), *labels])
    writer.writeheader()
    for key, kind in game.tool_kinds.items():
        example = {"Name": f"Example {kind.label.lower()}", "Type": kind.label, "How many": 1, "Hidden": "no"}
        writer.writerow(example | {field.label: _written(field) for field in properties_of(game, key)})
    return f"\ufeff{file.getvalue()}"


def _written(field: FormField) -> object:
    if field.control == "toggle":
        return "yes" if field.value else "no"
    return dict(field.options).get(field.value, field.value)


def _delimiter(line: str) -> str:
    try:
        return csv.Sniffer().sniff(line[:2_000], ",;\t|").delimiter
    except csv.Error:  # one column
        return ","


def _find_headings(text: str) -> tuple[int, str]:
    """Where the line of headings starts, and its delimiter. A title may be a heading's word, but has fewer of them."""
    candidates, start = [], 0
    for line in islice(io.StringIO(text, newline=""), LINES_ABOVE):
        delimiter = _delimiter(line)
        cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
        if "name" in (meanings := {MEANINGS.get(bare(cell)) for cell in cells} - {None}):
            candidates.append((len(meanings), start, delimiter))
        start += len(line)
    if not candidates:
        raise Refusal("No row of headings has a “Name” column. Save the sheet as CSV, or start from the template.")
    return max(candidates, key=lambda each: each[0])[1:]


def _rows(text: str, delimiter: str, first: int) -> Iterator[tuple[int, list[str]]]:
    number = first - 1
    try:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
        for number, row in enumerate(rows, first):
            if any(cells := [cell.strip() for cell in row]):
                yield number, cells
    except csv.Error as error:
        raise Refusal(f"Row {number + 1} cannot be read ({error}). Check its quotation marks.") from error


class Columns:
    def __init__(self, table: Reader, headings: list[str], delimiter: str) -> None:
        self.table, self.headings, self.delimiter = table, headings, delimiter
        self.unread: dict[str, None] = {}
        self.own = {kind: self._by_heading(properties_of(table.system, kind)) for kind in table.system.tool_kinds}
        self.keys = [self._key(heading) for heading in headings]
        for place, key in enumerate(self.keys):
            if key and (first := self.keys.index(key)) < place:
                raise Refusal(f"The columns “{headings[first]}” and “{headings[place]}” mean the same. Keep one.")

    @staticmethod
    def _by_heading(fields: list[FormField]) -> dict[str, FormField]:
        return {bare(each.name): each for each in fields} | {bare(each.label): each for each in fields}

    def _key(self, heading: str) -> str:
        """Empty for a column that means nothing here. A game's own property outranks a synonym."""
        key = bare(heading)
        if any(key in fields for fields in self.own.values()) and key not in ("name", "type", "note"):
            return f"properties.{key}"
        return MEANINGS.get(key, "")

    def read(self, cells: list[str]) -> Unlisted:
        if any(cells[len(self.headings) :]):
            raise Refusal("It has more cells than there are headings.")
        filled = [each for each in zip(self.keys, self.headings, cells, strict=False) if each[2]]
        plain = {key: cell for key, _, cell in filled}
        kinds: list[tuple[object, str]] = [(key, each.label) for key, each in self.table.system.tool_kinds.items()]
        kind = str(choice_of(plain["kind"], "Type", kinds) if "kind" in plain else kinds[0][0])
        properties = {}
        for key, heading, cell in filled:
            if key not in HEADINGS and (field := self.own[kind].get(key.removeprefix("properties."))):
                properties[field.name] = value_of(cell, field, self.delimiter)
            elif key not in HEADINGS:
                column = f"“{heading[:60]}”" if heading else "a column with no heading"
                self.unread[f"{column} for the type {dict(kinds)[kind]}" if key else column] = None
        quantity = value_of(plain.get("quantity", "1"), QUANTITY, self.delimiter)
        return Unlisted.model_validate(
            {
                "name": plain.get("name", ""),
                "note": plain.get("note", ""),
                "hidden": value_of(plain.get("hidden", "no"), HIDDEN, self.delimiter),
                "content": ListedTool.from_fields(self.table, kind, quantity, properties),
            }
        )


def read_tools(data: bytes, table: Reader) -> Reading:
    from bs4 import UnicodeDammit  # A slow import, which a table in play never needs.

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    start, delimiter = _find_headings(text)
    above = len(io.StringIO(text[:start], newline="").readlines())
    (_, headings), *rows = islice(_rows(text[start:], delimiter, above + 1), Listing.limit + 2)
    if len(rows) > Listing.limit:
        raise Refusal(f"That file has too many rows. A library holds {Listing.limit:,} tools.")
    if not rows:
        raise Refusal("That file has headings but no tools.")
    columns, tools, bad_rows = Columns(table, headings, delimiter), [], []
    named: dict[str, int] = {}
    for number, cells in (row for row in rows if row[1] != headings):
        if bare(next(filter(None, cells))) in TOTALS:
            columns.unread[f"the totals in row {number}"] = None
            continue
        try:
            tool = columns.read(cells)
            if (first := named.setdefault(fold(tool.name), number)) != number:
                raise Refusal(f"{tool.name} is also in row {first}.")
            tools.append(tool)
        except (Refusal, ValidationError) as why:
            bad_rows.append((number, str(explain(why) if isinstance(why, ValidationError) else why)))
    return Reading(tuple(tools), bad_rows, list(columns.unread))
