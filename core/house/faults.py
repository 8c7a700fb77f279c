"""What is wrong with a house rule, and the place to point at."""

import re
import tomllib
from collections.abc import Iterable, Mapping

from pydantic import ValidationError

from core.dice import DiceError, parse
from core.house.topics import TOPICS, house_topic
from core.rules.files import DataError

_PLACE = re.compile(r"At (character \d+|the end): ")
_LINE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_CURLY_QUOTE = re.compile("[“”„‘’]")
_UNKNOWN_NAME = re.compile(r"`(\w+)` uses the unknown name `(\w+)`")
_KEY = re.compile(r"`([^`\s][^`]*)`")
_TEXT, _WHOLE_NUMBER = "This must be text, in straight quotes", "This must be a whole number"
_TABLE, _LIST = "This must be a table, in curly brackets", "This must be a list, in square brackets"
# In place of pydantic's words, by its type of error.
_PLAINER = {
    "missing": "This is missing. Add it",
    "extra_forbidden": "A rule has no such part. Check its spelling",
    "string_type": _TEXT,
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), _WHOLE_NUMBER),
    **dict.fromkeys(("bool_type", "bool_parsing"), "This must be true or false"),
    **dict.fromkeys(("dict_type", "model_type"), _TABLE),
    "tuple_type": _LIST,
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "This must be a number"),
    "greater_than": "This must be above {gt:g}",
    "greater_than_equal": "This must be at least {ge:g}",
    "less_than_equal": "This must be at most {le:g}",
    "string_too_short": "This cannot be blank",
    "too_short": "This needs more entries: at least {min_length}",
    "too_long": "This has too many entries. The limit is {max_length}",
    "string_pattern_mismatch": "This must be a short name in plain letters, without spaces",
}
# In place of tomllib's words, by how they begin.
_PLAINER_SYNTAX = {
    ("Invalid value",): "This value cannot be read. Put text and formulas in straight quotes",
    ("Illegal character '\\n'", "Unterminated string"): "A quote is never closed. Add the closing one",
    ("Cannot overwrite", "Cannot declare", "Duplicate"): "This is given twice. Remove one of them",
    ("Expected '='",): 'An = is missing. Write each line as in name = "My rule"',
    ("Expected ']",): "This heading's brackets are not closed. Write it as in [[falling]]",
    ("Unclosed array",): "This list needs a comma between its entries, and a ] at its end",
    ("Unclosed inline",): "This needs a comma between its entries, and a } before the line ends",
    ("Expected newline",): "There is more after the value. Put all of a formula or a text in straight quotes",
    (
        "Invalid statement",
    ): 'This line cannot be read. Write it as in name = "My rule", or start a remark with #',
}
_LONGEST_CAUSE = 300


class RuleError(DataError):
    """`key` is a path such as `falling.0.damage`. `position` is an index into `text`, a formula or a line.

    `readings` are what an ambiguous formula could mean.
    """

    def __init__(
        self,
        cause: str,
        key: str = "",
        text: str = "",
        position: int | None = None,
        readings: Iterable[str] = (),
    ) -> None:
        cause = _KEY.sub(lambda found: f"“{found[1]}”", cause)
        cause = cause if len(cause) <= _LONGEST_CAUSE else f"{cause[:_LONGEST_CAUSE]}…"
        stop = "" if cause.endswith((".", "?", "…")) else "."
        self.cause = cause[:1].upper() + cause[1:] + stop
        self.key, self.text, self.position, self.readings = key[:80], text, position, tuple(readings)
        at = "" if position is None else f" See character {position + 1}."
        super().__init__(f"In {self.place}: {self.cause}{at}" if key else self.cause)

    @property
    def place(self) -> str:
        """The key in words, with a formula under its label on the page.

        >>> [RuleError("", key).place for key in ("falling.0.dead", "falling.1.victim.hp.max", "line 3")]
        ['the falling rule, under “Dead if”', 'falling rule 2, under the trait “hp”, “max”', 'line 3']
        """
        topic, *path = self.key.split(".")
        if topic not in TOPICS:
            return (
                self.key if topic.startswith("line ") else ", ".join(f"“{part}”" for part in (topic, *path))
            )
        fields, index = house_topic(topic), int(path.pop(0)) if path and path[0].isdecimal() else 0
        rule = f"{topic} rule {index + 1}" if index else f"the {topic} rule"
        if not path:
            return rule
        if path[0] == fields.trait_table and path[1:]:
            return f"{rule}, under the trait {', '.join(f'“{part}”' for part in path[1:])}"
        if path[0] in fields.formulas:
            path[0] = fields.formulas[path[0]].label
        return f"{rule}, under {', '.join(f'“{part}”' for part in path)}"


def without_place(message: str) -> str:
    return _PLACE.sub("", message)


def _ends_within(roll: str, formula: str) -> list[int]:
    """Where a formula ends, each time that a roll holds it in brackets or as its last statement."""
    text = re.escape(formula)
    return [found.end() for found in re.finditer(rf"\({text}(?=\))|(?:^| ){text}\Z", roll)]


def in_formula(error: DiceError, key: str, formulas: Mapping[str, str], case: str = "") -> RuleError:
    """Blame one of a rule's formulas for an error in a roll that was put together from them."""
    fault, *advice = re.split(r"(?<=\.) ", without_place(error.message), maxsplit=1)
    cause = " ".join([fault, *([f"That happens {case}."] if case else []), *advice])
    longest_first = sorted(formulas, key=lambda name: -len(formulas[name]))
    ends = {name: _ends_within(error.text, formulas[name]) for name in longest_first}
    used = [name for name in ends if ends[name]]
    if error.position is None:
        # Too much work has no one place, but it must come from a formula that rolls.
        suspects = used if len(used) == 1 else [name for name in used if parse(formulas[name]).tree.random]
        return RuleError(cause, f"{key}.{suspects[0]}" if len(suspects) == 1 else key)
    for name in used:
        for end in ends[name]:
            # An error in the whole of a formula is placed on the bracket before it.
            if -1 <= (position := error.position - end + len(formulas[name])) <= len(formulas[name]):
                return RuleError(cause, f"{key}.{name}", formulas[name], max(position, 0))
    return RuleError(cause, key)


def in_syntax(error: tomllib.TOMLDecodeError, text: str) -> RuleError:
    lines, place = text.split("\n"), _LINE.search(str(error))
    row, column = (int(place[1]), int(place[2])) if place and place[1] else (len(lines), len(lines[-1]) + 1)
    line, cause = lines[row - 1], _LINE.sub("", str(error))
    # Phones and word processors put these in unasked, and they look like the right ones.
    if line[column - 1 : column] == "\u00a0":
        cause = "This has a no-break space. Type a plain space in its place"
    elif _CURLY_QUOTE.search(line, max(column - 2, 0), column):
        cause = 'This has a curly quote. Type a straight one, ", in its place'
    else:
        plainer = (words for openings, words in _PLAINER_SYNTAX.items() if cause.startswith(openings))
        cause = next(plainer, f"This line cannot be read ({cause[:1].lower()}{cause[1:]})")
    return RuleError(cause, f"line {row}", line, column - 1)


def in_model(error: ValidationError) -> RuleError:
    """The first of pydantic's complaints. A misspelt key comes before the missing one that it causes."""
    fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    key, raised = ".".join(map(str, fault["loc"])), fault.get("ctx", {}).get("error")
    plainer = _PLAINER.get(fault["type"], "").format_map(fault.get("ctx", {}))
    message = plainer or without_place(fault["msg"].removeprefix("Value error, "))
    if fault["type"] == "literal_error":
        message = re.sub(r"'([^']*)'", r"“\1”", message)
    message = re.sub(r"^(Input|String|Tuple|Dictionary) should", "This must", message)
    if isinstance(raised, DiceError):
        return RuleError(message, key, raised.text, raised.position, [each.text for each in raised.readings])
    table = fault["input"] if isinstance(fault["input"], dict) else {}
    formulas = {name: text for name, text in table.items() if isinstance(text, str)}
    if (unknown := _UNKNOWN_NAME.match(message)) and (text := formulas.get(unknown[1])):
        name = re.search(rf"\b{unknown[2]}\b", text, re.IGNORECASE)
        cause = f"This {message.split(' ', 1)[1]}"
        return RuleError(cause, f"{key}.{unknown[1]}", text, name.start() if name else None)
    if raised and isinstance(raised.__cause__, DiceError) and raised.__cause__.position is not None:
        placed = in_formula(raised.__cause__, key, formulas)
        if placed.text:
            return RuleError(message, placed.key, placed.text, placed.position)
    if (named := re.match(r"`(\w+)` fails", message)) and named[1] in table:
        key += f".{named[1]}"
    return RuleError(f"It {message}" if message.startswith("needs") else message, key)
