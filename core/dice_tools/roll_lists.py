"""Reading a record of rolls as people keep it: a loose list, or a spreadsheet's columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from heapq import merge
from itertools import pairwise

from core.delimited import SEPARATORS, Line, Row, excerpt, is_number, split_cells, split_lines
from core.dice_tools import roll_columns
from core.dice_tools.roll_columns import NAMES_THE_ROLLS, Entries, whole_value

LONGEST_RECORD = 1_000_000
MOST_RECORDED = 50_000
EVERY_COLUMN = "all"

_MOST_COLUMNS = 100
_MOST_SAMPLED = 4
_FEWEST_NUMBERED_COLUMNS = 4
_ENTRY = re.compile(r"[^\s,;|\"'\[\]]+")
_WORD = re.compile(r"[^\W\d_]{2}|d[\d%]|#", re.IGNORECASE)
_RUN_OF_NUMBERS = re.compile(r"(?<![^\s:])\d+[\s,;|]+\d+(?![^\s,;|])")
_LABEL = re.compile(r"\s*([^\W\d][^:,;\t]{0,40}|\d{1,4}(?:[-/]\d{1,4}){1,2}):(?:\s|$)")
_BULLET = re.compile(r"\A\s*+[-*•]\s++(?=\w)")
_NAMES_THE_DIE = re.compile(r"(die|dice)( type)?|type|roll|formula", re.IGNORECASE)
_DIE = re.compile(r"\d{0,3}(d\d{1,3})", re.IGNORECASE)
_ROLL_IN_WORDS = re.compile(r"\W*+(\d{1,3}\s++(?!rolls)|nat(ural)?\s*\d)", re.IGNORECASE)
_SUMMARY = r"(?:grand |sub)?(?:totals?|sum|average|avg|mean|median|count|minimum|maximum|std?\.? ?dev)"
_SUMMARY_LINE = re.compile(rf"\W*+({_SUMMARY}(?: rolls?)?)\W++(?:\d|sum\()", re.IGNORECASE)
# Names too, so these count only under another summary.
_EXTREME_LINE = re.compile(r"\W*+(min|max)\W++\d", re.IGNORECASE)
_SUMMARY_CELL = re.compile(rf"{_SUMMARY}:?", re.IGNORECASE)


class RecordError(ValueError):
    """A record that cannot be read, or not without a guess."""


@dataclass(frozen=True)
class RollRecord:
    """What a record holds, before any die is known. `skipped` has the headings, labels and totals passed over.

    A table has `columns`, by their numbers from 1, and `headings` for them. `loose` has a list's entries.
    `headings_sure` is false if they may be the words of a title.
    """

    loose: Entries = field(default_factory=Entries)
    columns: dict[str, Entries] = field(default_factory=dict)
    headings: dict[str, str] = field(default_factory=dict)
    skipped: tuple[str, ...] = ()
    headings_sure: bool = True

    @cached_property
    def evident_column(self) -> str:
        return roll_columns.evident(self.columns, self.headings, headings_sure=self.headings_sure)

    @cached_property
    def is_numbered(self) -> bool:
        """Whether the first column numbers the rows, so that “all” leaves it out."""
        return roll_columns.starts_with_numbering(self.columns)

    def entries(self, column: str = "") -> Entries:
        if not self.columns:
            return self.loose
        if column == EVERY_COLUMN:
            columns = list(self.columns.values())[1 if self.is_numbered else 0 :]
            return Entries.of(merge(*columns, key=lambda entry: entry.line))
        if chosen := self.columns.get(column or self.evident_column):
            return chosen
        if roll_columns.is_tally(self.headings):
            raise RecordError(
                "This looks like a count of each face, not a list of rolls. Enter it as counts."
            )
        samples = " ".join(map(self._sample, list(self.columns)[:_MOST_SAMPLED]))
        raise RecordError(f"Which column holds the rolls? Choose which to read. {samples}")

    def _sample(self, key: str) -> str:
        name = excerpt(self.headings[key]) if self.headings[key] else f"Column {key}"
        return f"{name} starts {', '.join(text[:12] for text in self.columns[key].texts[:3])}."

    def is_same_sheet(self, other: "RollRecord") -> bool:
        """Whether a column of `other` is the same column here: by the headings or, without any, by most rows."""
        if self.headings != other.headings:
            return False
        if all(self.headings.values()):
            return True
        ours, theirs = (
            set(zip(*(column.texts for column in record.columns.values()), strict=False))
            for record in (self, other)
        )
        return 2 * len(ours & theirs) > min(len(ours), len(theirs))


def check_count(count: int) -> None:
    if count > MOST_RECORDED:
        raise RecordError(f"This has over {MOST_RECORDED:,} rolls, which is the limit. Enter them as counts.")


@lru_cache(maxsize=4)
def read_record(text: str) -> RollRecord:
    """Find the entries in a record. Raises RecordError.

    >>> read_record("Date;Roll\\nMonday;14\\nFriday;3").entries().values
    (14, 3)
    """
    if len(text) > LONGEST_RECORD:
        raise RecordError(f"This is {len(text):,} characters long, and the limit is {LONGEST_RECORD:,}.")
    lines = [(at, _BULLET.sub("", line)) for at, line in split_lines(text) if _ENTRY.search(line)]
    check_count(len(lines) - _MOST_COLUMNS)
    start = _count_headings([line for _, line in lines])
    above = [line for _, line in lines[:start]]
    body, asides = _without_asides(lines[start:], above)
    if not body and lines:
        raise RecordError(f"There are no rolls here, only words such as {excerpt(lines[-1][1].strip())}.")
    record = _under_headings(above, body) or _without_headings(above, body)
    return replace(record, skipped=tuple(text.strip(f" {SEPARATORS}") for text in (*record.skipped, *asides)))


def _count_headings(lines: list[str]) -> int:
    """Lines of words at the top. They end at one that names the rolls, so that a first roll of “six” is named."""
    for count, line in enumerate(lines):
        if not _is_heading(line):
            return count
        if any(map(NAMES_THE_ROLLS.fullmatch, _rough_cells(line))):
            return count + 1
    # With nothing under them, lines such as “Ann 14” are the rolls.
    ends_in_number = [is_number(line.split()[-1]) for line in lines]
    return ends_in_number.index(True) if sum(ends_in_number) > 2 else len(lines)


def _rough_cells(line: str) -> list[str]:
    return [cell.strip(" \"'") for cell in re.split(f"[{SEPARATORS}]", line)]


def _is_heading(line: str) -> bool:
    if not _WORD.search(line) or _ROLL_IN_WORDS.match(line):
        return False
    cells = _rough_cells(line)
    if any(map(is_number, cells)) or any(map(_RUN_OF_NUMBERS.search, cells)):
        return False
    label = _LABEL.match(line)
    return not (label and is_number(line[label.end() :].strip()))


def _without_asides(body: list[Line], above: list[str]) -> tuple[list[Line], list[str]]:
    """The lines of rolls, and apart from them totals, comments, and headings like one at the top but for a number."""
    shapes = {re.sub(r"\d+", "0", line.strip()) for line in above}
    kept, asides, summary = [], [], None
    for at, line in body:
        if not _WORD.search(line):
            kept.append((at, line))
        elif summary := _SUMMARY_LINE.match(line) or (summary and _EXTREME_LINE.match(line)):
            asides.append(summary[1])
        elif line.startswith("# ") or re.sub(r"\d+", "0", line.strip()) in shapes:
            asides.append(line)
        else:
            kept.append((at, line))
    return kept, asides


def _under_headings(above: list[str], body: list[Line]) -> RollRecord | None:
    """The record as columns, if a heading names several and no row is wider."""
    separator = next((mark for mark in SEPARATORS if above and mark in above[-1]), None)
    if separator is None or not any(separator in line for _, line in body):
        return None
    ((_, headings),), rows = split_cells([(0, above[-1])], separator), split_cells(body, separator)
    if wide := [at for at, cells in rows if any(cells[len(headings) :])]:
        if len(wide) > len(rows) / 2:
            return None
        raise RecordError(
            f"Line {wide[0]} has more cells than there are headings. Give each column a heading."
        )
    return _table(headings, rows, above[:-1])


def _without_headings(above: list[str], body: list[Line]) -> RollRecord:
    """A list of rolls, unless its lines are columns that cannot all be rolls."""
    labels, rows = [], []
    for at, line in body:
        if label := _LABEL.match(line):
            labels.append(label[1])
        if row := tuple(_ENTRY.findall(line, label.end() if label else 0)):
            rows.append((at, row))
    if table := _grid(above, rows, labels):
        return table
    check_count(sum(len(row) for _, row in rows))
    loose = Entries.of((text, at) for at, row in rows for text in row)
    return RollRecord(loose, skipped=(*above, *labels))


def _grid(above: list[str], rows: list[Row], labels: list[str]) -> RollRecord | None:
    if len(rows) < 2 or len(rows[0][1]) > _MOST_COLUMNS:
        return None
    if numbered := _under_numbers(rows, [*above, *labels]):
        return numbered
    width = len(rows[0][1])
    if width < 2 or any(len(row) > width for _, row in rows):
        return None
    is_full = all(len(row) == width for _, row in rows)
    words = above[-1].split() if above else []
    if len(words) == width and is_full and len(rows) > 2 and not is_number(words[-1]):
        return _table(words, rows, [*above[:-1], *labels], headings_sure=False)
    table = _table([""] * width, rows, [*above, *labels])
    if table is None:
        return None
    has_labels = is_full and sum(bool(column.values) for column in table.columns.values()) < width
    return table if has_labels or roll_columns.orderly(table.columns) else None


def _under_numbers(rows: list[Row], skipped: list[str]) -> RollRecord | None:
    """A grid headed 1, 2, 3 and on. Rows that are one cell wider than those numbers start with their own label."""
    (_, first), *below = rows
    numbers = first if is_number(first[0]) else first[1:]
    counts_up = [whole_value(cell) for cell in numbers] == list(range(1, len(numbers) + 1))
    margin = max(len(row) for _, row in below) - len(numbers)
    if not counts_up or len(numbers) < _FEWEST_NUMBERED_COLUMNS or margin not in (0, 1):
        return None
    cells = [(at, row[margin:]) for at, row in below]
    return _table([""] * len(numbers), cells, [*skipped, " ".join(first)])


def _table(
    headings: Sequence[str], rows: list[Row], skipped: list[str], *, headings_sure: bool = True
) -> RollRecord | None:
    """The columns that have numbers or are headed as rolls."""
    if len(headings) > _MOST_COLUMNS:
        raise RecordError(f"This has {len(headings):,} columns, and the limit is {_MOST_COLUMNS}.")
    columns: dict[str, Entries] = {}
    for index, heading in enumerate(headings):
        column = Entries.of((row[index], at) for at, row in rows if index < len(row) and row[index])
        _refuse_summary(column)
        if _NAMES_THE_DIE.fullmatch(heading) or not heading:
            _refuse_mixed_dice(column)
        if column and (NAMES_THE_ROLLS.fullmatch(heading) or any(map(is_number, column.texts))):
            columns[str(index + 1)] = column
    kept = {key: headings[int(key) - 1] for key in columns}
    return RollRecord(Entries(), columns, kept, tuple(skipped), headings_sure) if columns else None


def _refuse_summary(column: Entries) -> None:
    """A total that does not start its line could also be a remark on a roll."""
    if summary := next(filter(_SUMMARY_CELL.fullmatch, dict.fromkeys(column.texts)), None):
        line = column.lines[column.texts.index(summary)]
        raise RecordError(f"Line {line} is a {excerpt(summary)} row, not a roll. Remove it.")


def _refuse_mixed_dice(column: Entries) -> None:
    """A d6's rolls are all possible on a d20, and would make it look cursed."""
    named = zip(column.lines, map(_DIE.fullmatch, column.texts), strict=True)
    for (_, before), (line, die) in pairwise((at, die[1].lower()) for at, die in named if die):
        if die != before:
            raise RecordError(f"Line {line} is for a {die}, after rolls of a {before}. Keep one die's rolls.")
