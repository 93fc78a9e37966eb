"""Finding a spreadsheet's row of headings, below any titles."""

import csv
import io
import re
from itertools import islice
from typing import NamedTuple

from rules.engine import Refusal

from .cells import bare

HEADINGS = {
    "name": ("Name", "Tool", "Item", "Tool name", "Item name"),
    "kind": ("Type", "Kind", "Category"),
    "quantity": ("How many", "Quantity", "Qty", "Count", "Amount"),
    "note": ("Note", "Notes", "Description"),
    "hidden": ("Hidden", "Hidden from players", "Secret"),
}
MEANINGS = {bare(heading): name for name, headings in HEADINGS.items() for heading in headings}
ALSO_TYPES = {"item", "tool"}  # headings of the names that are common values too
LINES_ABOVE = 30  # titles and blank rows before the headings


class Line(NamedTuple):
    start: int
    delimiter: str
    cells: list[str]  # as `bare` leaves them

    @property
    def meanings(self) -> set[str]:
        return {MEANINGS[cell] for cell in self.cells if cell in MEANINGS}

    @property
    def width(self) -> int:
        return sum(map(bool, self.cells))


def _delimiter(line: str) -> str:
    try:
        return csv.Sniffer().sniff(line[:2_000], ",;\t|").delimiter
    except csv.Error:  # one column
        return ","


def _first_lines(text: str) -> list[Line]:
    lines, start = [], 0
    for line in islice(io.StringIO(text, newline=""), LINES_ABOVE):
        delimiter = _delimiter(line)
        cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
        lines.append(Line(start, delimiter, [bare(cell) for cell in cells]))
        start += len(line)
    return lines


def _is_data(line: Line, above: list[Line]) -> bool:
    """ "Lantern, Item, 1" holds a heading's word, but as a value."""
    if any(MEANINGS.get(cell) == "name" and cell not in ALSO_TYPES for cell in line.cells):
        return False
    if any(re.fullmatch(r"\d+", cell) for cell in line.cells):
        return True
    alone = len(line.meanings) == 1
    return alone and (line.cells[0] not in MEANINGS or any(each.width >= line.width > 1 for each in above))


def find_headings(text: str) -> Line:
    """A title may be a heading's word, but has fewer of them."""
    lines = _first_lines(text)
    candidates = [line for place, line in enumerate(lines) if line.meanings and not _is_data(line, lines[:place])]
    if not candidates:
        raise Refusal("No row of headings has a “Name” column. Add one, or start from the template.")
    return max(candidates, key=lambda line: (len(line.meanings) + ("name" in line.meanings), line.width))
