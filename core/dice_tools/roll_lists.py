"""Reading a record of rolls as people keep it: a loose list, or a spreadsheet's column."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from heapq import merge
from itertools import pairwise
from typing import NamedTuple

LONGEST_RECORD = 1_000_000
MOST_RECORDED = 50_000
EVERY_COLUMN = "all"

_MOST_COLUMNS = 100
# So many rolls in rising order come less than once in 40,000 tries.
_TOO_ORDERLY = 8
_LINE_END = re.compile(r"\r\n?|\n")
_ENTRY = re.compile(r"[^\s,;|\"'\[\]\ufeff\u200b]+")
_WHOLE = re.compile(r"'?\+?(\d{1,9})(?:\.0*|,0{1,2})?")
_NUMBER = re.compile(r"[-−+]?\d[\d.,]*")
_WORD = re.compile(r"[^\W\d_]{2}|d[\d%]|#", re.IGNORECASE)
_RUN_OF_NUMBERS = re.compile(r"(?<![^\s:])\d+[\s,;|]+\d+(?![^\s,;|])")
_LABEL = re.compile(r"\s*([^\W\d][^:,;\t]{0,40}|\d{1,4}(?:[-/]\d{1,4}){1,2}):(?:\s|$)")
_BULLET = re.compile(r"\A\s*+[-*•]\s++(?=\w)")
_RULED_LINE = re.compile(r"[\s|:]*+[-=_]{3}[-=_\s|:]*+")
_NAMES_THE_DIE = re.compile(r"(die|dice)( type)?|type|roll|formula", re.IGNORECASE)
_DIE = re.compile(r"\d{0,3}(d\d{1,3})", re.IGNORECASE)
_NAMES_THE_ROLLS = re.compile(r"roll|result|value", re.IGNORECASE)
_ROLL_IN_WORDS = re.compile(r"\W*+(\d{1,3}\s++(?!rolls)|nat(ural)?\s*\d)", re.IGNORECASE)
_SUMMARY = re.compile(r"(grand )?(totals?|sum|average|mean|count):?", re.IGNORECASE)
_TALLY = re.compile(r"\b(counts?|times|frequency|freq|tally)\b", re.IGNORECASE)

# A line and its cells. The collector soon stops watching a tuple of text, but never a list.
_Row = tuple[int, tuple[str, ...]]


class RecordError(ValueError):
    """A record that cannot be read, or not without a guess."""


class Entry(NamedTuple):
    text: str
    line: int

    @property
    def value(self) -> int | None:
        return whole_value(self.text)


def whole_value(text: str) -> int | None:
    whole = _WHOLE.fullmatch(text)
    return int(whole[1]) if whole else None


@dataclass(frozen=True)
class Entries:
    """Held as two columns, since an object for each roll would keep the garbage collector busy."""

    texts: tuple[str, ...] = ()
    lines: tuple[int, ...] = ()

    @staticmethod
    def of(pairs: Iterable[tuple[str, int]]) -> "Entries":
        texts, lines = [], []
        for text, line in pairs:
            texts.append(text)
            lines.append(line)
        return Entries(tuple(texts), tuple(lines))

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Entry]:
        return map(Entry, self.texts, self.lines)


@dataclass(frozen=True)
class RollRecord:
    """What a record holds, before any die is known. `skipped` has the headings and labels that were passed over.

    A table has `columns`, by their numbers from 1, and `headings` for them. `loose` has a list's entries.
    """

    loose: Entries = Entries()
    columns: dict[str, Entries] = field(default_factory=dict)
    headings: dict[str, str] = field(default_factory=dict)
    skipped: tuple[str, ...] = ()

    @cached_property
    def evident_column(self) -> str:
        """The one column that can be the rolls, or nothing if the user must choose."""
        unsorted = [key for key, column in self.columns.items() if not _rises(column)]
        named = [key for key in self.columns if _NAMES_THE_ROLLS.fullmatch(self.headings[key])]
        likely = (
            [key for key in named if key in unsorted]
            or [key for key, column in self.columns.items() if not _counts_up(column)]
            or named
        )
        sure = len(likely) == 1 and self.headings[likely[0]] and not self._has_tally
        return likely[0] if sure else ""

    @property
    def _has_tally(self) -> bool:
        return any(map(_TALLY.search, self.headings.values()))

    def entries(self, column: str = "") -> Entries:
        if not self.columns:
            return self.loose
        if column == EVERY_COLUMN:
            return Entries.of(merge(*self.columns.values(), key=lambda entry: entry.line))
        if chosen := self.columns.get(column or self.evident_column):
            return chosen
        if self._has_tally:
            raise RecordError(
                "This looks like a count of each face, not a list of rolls. Enter it as counts."
            )
        raise RecordError("It is not clear which column holds the rolls. Choose which to read.")


def decode(data: bytes) -> str:
    """An uploaded file's text. A letter in another encoding can spoil only a heading, or be named as a bad roll."""
    if b"\0" in data:
        raise RecordError("This file is not plain UTF-8 text. Save it as “CSV UTF-8”, or paste the rolls.")
    _check_length(len(data))
    return data.decode("utf-8-sig", errors="replace")


def _check_length(length: int) -> None:
    if length > LONGEST_RECORD:
        raise RecordError(f"This is {length:,} characters long, and the limit is {LONGEST_RECORD:,}.")


def check_count(count: int) -> None:
    if count > MOST_RECORDED:
        raise RecordError(f"This has over {MOST_RECORDED:,} rolls, which is the limit. Enter them as counts.")


@lru_cache(maxsize=4)
def read_record(text: str) -> RollRecord:
    """Find the entries in a record.

    >>> [entry.value for entry in read_record("Date;Roll\\nMonday;14\\nFriday;3").entries()]
    [14, 3]
    """
    _check_length(len(text))
    lines = [
        (at, _BULLET.sub("", line))
        for at, line in enumerate(_LINE_END.split(text), 1)
        if _ENTRY.search(line) and not _RULED_LINE.fullmatch(line)
    ]
    check_count(len(lines) - _MOST_COLUMNS)
    start = _count_headings([line for _, line in lines])
    above, body = [line.strip("\ufeff") for _, line in lines[:start]], lines[start:]
    if not body and lines:
        raise RecordError(f"There are no rolls here, only words such as {excerpt(above[-1].strip())}.")
    return _as_table(above, body) or _as_list(above, body)


def _count_headings(lines: list[str]) -> int:
    """Lines of words at the top. They end at one that names the rolls, so that a first roll of “six” is named."""
    for count, line in enumerate(lines):
        cells = [cell.strip(" \"'\ufeff") for cell in re.split(r"[,;\t|]", line)]
        if not _is_heading(line, cells):
            return count
        if any(map(_NAMES_THE_ROLLS.fullmatch, cells)):
            return count + 1
    return len(lines)


def _is_heading(line: str, cells: list[str]) -> bool:
    if not _WORD.search(line) or _ROLL_IN_WORDS.match(line):
        return False
    if any(map(_NUMBER.fullmatch, cells)) or any(map(_RUN_OF_NUMBERS.search, cells)):
        return False
    label = _LABEL.match(line)
    return not (label and _NUMBER.fullmatch(line[label.end() :].strip()))


def _as_table(above: list[str], body: list[tuple[int, str]]) -> RollRecord | None:
    """The record as columns, if a heading names several and no row is wider."""
    delimiter = next((mark for mark in "\t;,|" if above and mark in above[-1]), None)
    if delimiter is None or not any(delimiter in line for _, line in body):
        return None
    (_, headings), *rows = _rows([(body[0][0] - 1, above[-1]), *body], delimiter)
    if wide := [at for at, cells in rows if any(cells[len(headings) :])]:
        if len(wide) > len(rows) / 2:
            return None
        raise RecordError(f"Line {wide[0]} has more cells than there are headings.")
    for at, cells in rows:
        _refuse_summary(at, cells)
    _refuse_mixed_dice(headings, rows)
    return _table(headings, rows, above[:-1])


def _refuse_summary(line: int, cells: Sequence[str]) -> None:
    if summary := next(filter(_SUMMARY.fullmatch, cells), None):
        raise RecordError(f"Line {line} is a {excerpt(summary)} row, not a roll. Remove it.")


def _refuse_mixed_dice(headings: Sequence[str], rows: list[_Row]) -> None:
    """A d6's rolls are all possible on a d20, and would make it look cursed."""
    for index in (index for index, heading in enumerate(headings) if _NAMES_THE_DIE.fullmatch(heading)):
        named = ((at, _DIE.fullmatch(cells[index])) for at, cells in rows if index < len(cells))
        for (_, before), (line, die) in pairwise((at, die[1].lower()) for at, die in named if die):
            if die != before:
                raise RecordError(
                    f"Line {line} is for a {die}, after rolls of a {before}. Keep one die's rolls."
                )


def _table(headings: Sequence[str], rows: list[_Row], skipped: list[str]) -> RollRecord | None:
    if len(headings) > _MOST_COLUMNS:
        raise RecordError(f"This has {len(headings):,} columns, and the limit is {_MOST_COLUMNS}.")
    columns: dict[str, Entries] = {}
    for index in range(len(headings)):
        column = Entries.of((row[index], at) for at, row in rows if index < len(row) and row[index])
        named = _NAMES_THE_ROLLS.fullmatch(headings[index])
        if any(named or _NUMBER.fullmatch(entry.text.lstrip("'")) for entry in column):
            columns[str(index + 1)] = column
    kept = {key: headings[int(key) - 1] for key in columns}
    return RollRecord(Entries(), columns, kept, tuple(map(str.strip, skipped))) if columns else None


def _rows(lines: list[tuple[int, str]], delimiter: str) -> list[_Row]:
    """Each row's first line and its cells. A cell in quotation marks may run over several lines."""
    texts = (f"{line.rstrip(' ')}\n" for _, line in lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, start = [], 0
    try:
        for cells in reader:
            rows.append((lines[start][0], tuple(map(str.strip, cells))))
            start = reader.line_num
    except csv.Error as error:
        raise RecordError(f"Line {lines[start][0]} has a quotation mark out of place.") from error
    return rows


def _as_list(above: list[str], body: list[tuple[int, str]]) -> RollRecord:
    skipped, rows = [line.strip() for line in above], []
    for at, line in body:
        if label := _LABEL.match(line):
            _refuse_summary(at, [label[1]])
            skipped.append(label[1])
        if row := tuple(_ENTRY.findall(line, label.end() if label else 0)):
            rows.append((at, row))
    check_count(sum(len(row) for _, row in rows))
    width = len(rows[0][1]) if rows else 0
    if width > 1 and all(len(row) <= width for _, row in rows):
        # Row numbers would pass for rolls, so a list that may have them is a table, and the user chooses.
        numbers = Entries.of((row[0].rstrip(".):"), at) for at, row in rows)
        numbered = _counts_up(numbers) or (len(numbers) >= _TOO_ORDERLY and _rises(numbers))
        if numbered and (table := _table([""] * width, rows, skipped)):
            return table
    loose = Entries.of((text, at) for at, row in rows for text in row)
    return RollRecord(loose, skipped=tuple(skipped))


def _rises(column: Entries) -> bool:
    return all((first.value or 0) < (second.value or 0) for first, second in pairwise(column))


def _counts_up(column: Entries) -> bool:
    first = whole_value(column.texts[0])
    return (
        len(column) > 2
        and first is not None
        and first <= 1
        and all(entry.value == first + step for step, entry in enumerate(column))
    )


def excerpt(text: str) -> str:
    return f"“{text[:30]}…”" if len(text) > 30 else f"“{text}”"
