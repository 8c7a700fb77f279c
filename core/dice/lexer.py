"""Text to tokens. Whether `dx` or `x` is a name or dice notation depends on what precedes it."""

import re
from collections.abc import Iterator

from lark import Token

from .errors import RollError
from .limits import MAX_BRACKETS, MAX_TOKENS

_PASTED = str.maketrans("−–×÷“”", '--*/""')
_TOKEN = re.compile(
    r"""(?P<NUMBER>[0-9]+(?:\.[0-9]+)?|\.[0-9]+) | (?P<word>[^\W\d]\w*) | (?P<LABEL>"[^"]*")
    | (?P<COMPARE>[<>=]=?|[≤≥]) | (?P<BANG>!!?) | (?P<mark>[^\s\u200b\ufeff])""",
    re.VERBOSE,
)
_SPELLINGS = {"≤": "<=", "≥": ">=", "==": "="}
_MARKS = {
    "+": "PLUS", "-": "MINUS", "*": "TIMES", "/": "TIMES", "^": "POWER", "%": "PERCENT",
    "(": "OPEN", ")": "CLOSE", "{": "BEGIN", "}": "END", ",": "_COMMA", ":": "_COLON", ";": "_SEMICOLON",
}  # fmt: skip
_KEYWORDS = {
    "if": "IF", "then": "_THEN", "else": "_ELSE", "and": "_AND", "or": "_OR", "not": "NOT",
    "repeat": "REPEAT", "until": "_UNTIL",
}  # fmt: skip
_NOTATION = {
    "kh": "KEEP", "kl": "KEEP", "dh": "KEEP", "dl": "KEEP", "df": "DF", "ro": "TEST", "rr": "TEST",
    "cs": "TEST", "k": "KEEP", "d": "D", "r": "UNCLEAR", "x": "UNCLEAR", "f": "F",
}  # fmt: skip
_PIECE = re.compile("|".join(_NOTATION) + "|[0-9]+")
_DIE = re.compile(r"d$|d[0-9]|df")
_RESERVED = re.compile(r"(k|kh|kl|dh|dl|ro|rr|cs)[0-9]*")
_ENDS_A_VALUE = {"NUMBER", "NAME", "CLOSE", "END", "PERCENT", "BANG", "KEEP", "D", "DF"}


def tokenize(text: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text.translate(_PASTED)):
        kind, value, start = match.lastgroup or "", match.group(), match.start()
        if kind == "word":
            after_value = bool(tokens) and tokens[-1].type in _ENDS_A_VALUE
            tokens += _word(value.lower(), start, text, after_value=after_value)
            continue
        if kind == "mark":
            if value not in _MARKS:
                cause = (
                    "This quote is never closed." if value == '"' else f"“{value}” has no meaning in a roll."
                )
                raise RollError(cause, start)
            kind = _MARKS[value]
        tokens.append(Token(kind, _SPELLINGS.get(value, value), start, end_pos=match.end()))
    if len(tokens) > MAX_TOKENS:
        raise RollError(
            f"The roll has more than {MAX_TOKENS:,} numbers, names and signs, which is the limit."
        )
    while tokens and tokens[-1].type == "_SEMICOLON":
        tokens.pop()
    _mark_assignments(tokens)
    return tokens


def _word(word: str, start: int, text: str, *, after_value: bool) -> Iterator[Token]:
    if (after_value or _DIE.match(word)) and "".join(pieces := _PIECE.findall(word)) == word:
        for piece in pieces:
            yield Token(_NOTATION.get(piece, "NUMBER"), piece, start, end_pos=start + len(piece))
            start += len(piece)
        return
    if _RESERVED.fullmatch(word):
        raise RollError(f"“{word}” is dice notation: it must follow dice, and cannot be a name.", start)
    kind = _KEYWORDS.get(word, "NAME")
    if word == "mod" and after_value:
        kind = "TIMES"
    elif word in ("lookup", "draw") and text[start + len(word) :].lstrip().startswith("("):
        kind = word.upper()
    yield Token(kind, word, start, end_pos=start + len(word))


def _mark_assignments(tokens: list[Token]) -> None:
    """`a = …` sets a name where it is a whole statement, and is a comparison anywhere else."""
    starts, openers = [0], []
    for index, token in enumerate(tokens):
        if token.type in ("OPEN", "BEGIN"):
            starts.append(index + 1)
            openers.append(index)
            if len(openers) > MAX_BRACKETS:
                raise RollError(f"Brackets nest more than {MAX_BRACKETS} deep here.", token.start_pos)
        elif token.type == "_SEMICOLON":
            _mark(tokens[starts[-1] : index])
            starts[-1] = index + 1
        elif token.type in ("CLOSE", "END") and openers:
            start = starts.pop()
            if tokens[openers.pop() - 1].type == "REPEAT":
                _mark(tokens[start:index])
    if openers:
        raise RollError(f"This “{tokens[openers[-1]]}” is never closed.", tokens[openers[-1]].start_pos)


def _mark(statement: list[Token]) -> None:
    if len(statement) > 1 and statement[0].type == "NAME" and statement[1].value == "=":
        statement[1].type = "_ASSIGN"
