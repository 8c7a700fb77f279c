"""The grammar, and the tree that it builds."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.util import cache_from_source
from typing import Any, TypedDict

from lark import Lark, Token, Transformer, UnexpectedToken, v_args
from lark.lexer import Lexer

from .arithmetic import FUNCTIONS
from .errors import RollError
from .lexer import tokenize
from .limits import MAX_MAGNITUDE, MAX_MODIFIERS
from .nodes import (
    COMPARISONS,
    COUNTS,
    FUDGE_FACES,
    ONE,
    SET_STATISTICS,
    ZERO,
    Assign,
    Block,
    Call,
    Choice,
    Label,
    Modifier,
    Name,
    Node,
    Number,
    Pool,
    Repeat,
)
from .symbols import joined, symbol_die

_GRAMMAR = r"""
?block: either | (statement _SEMICOLON)+ either
?statement: assign | REPEAT BEGIN assign (_SEMICOLON assign)* _SEMICOLON? END _UNTIL either -> repeat
assign: NAME _ASSIGN either

?either: both | either _OR both
?both: negation | both _AND negation
?negation: comparison | NOT negation -> prefix
?comparison: sum | sum COMPARE sum -> infix | sum COMPARE sum F test -> with_failures
?sum: product | sum (PLUS | MINUS) product -> infix
?product: unary | product TIMES unary -> infix
?unary: value | value POWER unary -> infix | (PLUS | MINUS) unary -> prefix
    | IF either _THEN either _ELSE either -> condition
?value: count | pool | NAME -> name | LABEL -> label | LOOKUP OPEN either _COMMA table CLOSE -> lookup
?count: amount | NAME OPEN list CLOSE -> call
?amount: NUMBER -> number | OPEN block CLOSE -> brackets

?pool: dice | pool modifier
dice: die | count die | BEGIN list END -> unlike | DRAW OPEN either _COMMA table CLOSE -> deck
die: D amount | D PERCENT -> percentile | DF -> fudge | D F -> fudge | D BEGIN list END -> faces
modifier: (KEEP | D) [amount] -> keep | (TEST | DF) test | UNCLEAR test?
    | BANG -> explode | BANG OPEN COMPARE sum CLOSE -> explode
test: amount | COMPARE amount | COMPARE MINUS amount

list: either (_COMMA either)*
table: BEGIN entry (_COMMA entry)* _COMMA? END
entry: unary _COLON either

%declare NUMBER NAME LABEL COMPARE BANG PLUS MINUS TIMES POWER PERCENT OPEN CLOSE BEGIN END _COMMA _COLON
%declare _SEMICOLON _ASSIGN IF _THEN _ELSE _AND _OR NOT REPEAT _UNTIL LOOKUP DRAW KEEP TEST UNCLEAR D DF F
"""

_STATISTICS = ("count", "highest", "lowest", *SET_STATISTICS)
_Table = tuple[tuple[float, ...], tuple[Node, ...]]


class _Span(TypedDict):
    start: int
    end: int


def _span(first: Node | Token, last: Node | Token) -> _Span:
    return {
        "start": first.start if isinstance(first, Node) else first.start_pos or 0,
        "end": last.end if isinstance(last, Node) else last.end_pos or 0,
    }


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def block(self, *parts: Any) -> Node:
        return Block(parts[:-1], parts[-1], **_span(parts[0], parts[-1]))

    def repeat(self, keyword: Token, *parts: Any) -> Node:
        return Repeat(parts[1:-2], parts[-1], **_span(keyword, parts[-1]))

    def assign(self, name: Token, value: Node) -> Node:
        return Assign(name.value, value, **_span(name, value))

    def either(self, left: Node, right: Node) -> Node:
        return Choice("or", left, (ONE, Call("truth", (right,))), **_span(left, right))

    def both(self, left: Node, right: Node) -> Node:
        return Choice("and", left, (Call("truth", (right,)), ZERO), **_span(left, right))

    def condition(self, keyword: Token, test: Node, then: Node, otherwise: Node) -> Node:
        return Choice("if", test, (then, otherwise), **_span(keyword, otherwise))

    def lookup(self, keyword: Token, _: Token, selector: Node, table: _Table, close: Token) -> Node:
        return Choice("lookup", selector, table[1], table[0], **_span(keyword, close))

    def infix(self, left: Node, operator: Token, right: Node) -> Node:
        if operator.value == "+" and (pool := joined(left, right)):
            return pool
        return Call(operator.value, (left, right), operator.start_pos or 0, **_span(left, right))

    def with_failures(self, left: Node, operator: Token, right: Node, mark: Token, test: Modifier) -> Node:
        failures = replace(test, kind="f", **_span(mark, test))
        return Call("f", (self.infix(left, operator, right), failures), **_span(left, test))

    def prefix(self, operator: Token, operand: Node) -> Node:
        span = _span(operator, operand)
        if operator.value == "-" and isinstance(operand, Number):
            return Number(0.0 - operand.value, **span)
        name = {"-": "negative", "+": "positive"}.get(operator.value, "not")
        return Call(name, (operand,), span["start"], **span)

    def number(self, token: Token) -> Node:
        if float(token) > MAX_MAGNITUDE:
            raise RollError("This number is too large.", token.start_pos)
        return Number(float(token), **_span(token, token))

    def name(self, token: Token) -> Node:
        return Name(token.value, **_span(token, token))

    def label(self, token: Token) -> Node:
        return Label(" ".join(token[1:-1].split()), **_span(token, token))

    def brackets(self, opening: Token, inner: Node, close: Token) -> Node:
        return replace(inner, bracketed=True, **_span(opening, close))

    def call(self, name: Token, _: Token, arguments: tuple[Node, ...], close: Token) -> Node:
        span = _span(name, close)
        if name in _STATISTICS:
            return _statistic(name.value, arguments, span)
        if name not in FUNCTIONS:
            known = ", ".join(sorted([*FUNCTIONS, *_STATISTICS, "draw", "lookup"]))
            raise RollError(f"There is no function “{name}”. Use one of these: {known}.", name.start_pos)
        wanted = FUNCTIONS[name]
        if len(arguments) != wanted if wanted else len(arguments) < 2:
            amount = {0: "two or more numbers", 1: "one number", 2: "two numbers"}[wanted]
            raise RollError(f"{name}() takes {amount}, not {len(arguments)}.", name.start_pos)
        return Call(name.value, arguments, span["start"], **span)

    def pool(self, pool: Pool, modifier: Modifier) -> Node:
        if pool.form == "symbols":
            raise RollError("Dice with symbols take no modifiers. To add more dice, write +.", modifier.start)
        if len(pool.modifiers) >= MAX_MODIFIERS:
            raise RollError(
                f"These dice have more than {MAX_MODIFIERS} modifiers, which is the limit.", pool.start
            )
        return replace(pool, modifiers=(*pool.modifiers, modifier), end=modifier.end)

    def dice(self, first: Any, die: Pool | None = None) -> Any:
        if die and die.form == "symbols":
            return replace(die, parts=(first,), start=first.start)
        return replace(die, count=first, start=first.start) if die else first

    def die(self, letter: Token, sides: Node) -> Node:
        return Pool("repeated" if sides.random else "sides", ONE, (sides,), **_span(letter, sides))

    def percentile(self, letter: Token, sign: Token) -> Node:
        return Pool("sides", ONE, (Number(100.0),), **_span(letter, sign))

    def fudge(self, *letters: Token) -> Node:
        return Pool("faces", ONE, FUDGE_FACES, **_span(letters[0], letters[-1]))

    def faces(self, letter: Token, _: Token, faces: tuple[Node, ...], close: Token) -> Node:
        if any(isinstance(face, Label) for face in faces):
            return Pool("symbols", ONE, (ONE,), symbol_dice=(symbol_die(faces),), **_span(letter, close))
        for face in faces:
            if face.random:
                raise RollError("A face is a number. For a die made of a roll, write d(3d6).", face.start)
        return Pool("faces", ONE, faces, **_span(letter, close))

    def unlike(self, opening: Token, rolls: tuple[Node, ...], close: Token) -> Node:
        return Pool("unlike", ONE, rolls, **_span(opening, close))

    def deck(self, keyword: Token, _: Token, count: Node, table: _Table, close: Token) -> Node:
        return Pool("deck", count, table[1], cards=table[0], **_span(keyword, close))

    def keep(self, kind: Token, count: Node | None) -> Node:
        return Modifier("kh" if kind == "k" else kind.value, "", count or ONE, **_span(kind, count or kind))

    def modifier(self, kind: Token, test: Modifier | None = None) -> Node:
        return replace(test or Modifier(""), kind=kind.value, **_span(kind, test or kind))

    def explode(self, kind: Token, *test: Any) -> Node:
        if test:
            return Modifier(kind.value, test[1].value, test[2], **_span(kind, test[-1]))
        return Modifier(kind.value, **_span(kind, kind))

    def test(self, *parts: Any) -> Node:
        number = self.prefix(*parts[1:]) if len(parts) == 3 else parts[-1]
        return Modifier("", parts[0].value if len(parts) > 1 else "=", number, **_span(parts[0], number))

    def list(self, *items: Node) -> tuple[Node, ...]:
        return items

    def entry(self, key: Node, value: Node) -> tuple[Number, Node]:
        if not isinstance(key, Number):
            raise RollError("Each row of a table starts with a plain number, as in {1: 5, 4: 10}.", key.start)
        return key, value

    def table(self, *parts: Any) -> _Table:
        entries: dict[float, Node] = {}
        for key, value in parts[1:-1]:
            if key.value in entries:
                raise RollError(f"The table has {key.value:g} twice.", key.start)
            entries[key.value] = value
        keys = tuple(sorted(entries))
        return keys, tuple(entries[key] for key in keys)


def _statistic(statistic: str, arguments: tuple[Node, ...], span: _Span) -> Node:
    subject, comparison, target, symbol = arguments[0], "", None, ""
    if (
        statistic in ("count", *SET_STATISTICS)
        and isinstance(subject, Call)
        and subject.operator in COMPARISONS
    ):
        comparison, (subject, target) = subject.operator, subject.arguments
    if isinstance(target, Label):
        if (statistic, comparison) != ("count", "=") or not target.text:
            raise RollError('A symbol can only be counted, as in count(p = "success").', target.start)
        symbol, target = target.text, None
    if len(arguments) == 1 and (statistic != "count" or comparison):
        is_dice = isinstance(subject, Pool) and all(each.kind not in COUNTS for each in subject.modifiers)
        kind = None if symbol else {"count": "cs", "highest": "kh", "lowest": "kl"}.get(statistic)
        if kind and is_dice and isinstance(subject, Pool) and subject.form != "symbols":
            modifier = Modifier(kind, comparison, target or ONE, **span)
            return replace(subject, modifiers=(*subject.modifiers, modifier), **span)
        if target and target.random:
            raise RollError(
                "To count dice against a roll, name that roll first, as in t = d6; p = 5d6; count(p >= t).",
                target.start,
            )
        if isinstance(subject, Name) and subject.statistic == "total":
            return Name(subject.name, statistic, comparison, target, symbol, **span)
        if is_dice:
            # No modifier gives this statistic, so the dice get a name that the test does not use.
            name = "pool"
            while target and name in target.reads:
                name += "_"
            result = Name(name, statistic, comparison, target, symbol, **span)
            return Block((Assign(name, subject, **span),), result, **span)
    example = "count(p >= 5)" if statistic == "count" else f"{statistic}(p)"
    raise RollError(f"{statistic}() takes one pool, as in p = 5d6; {example}.", span["start"])


class _Lexer(Lexer):
    def __init__(self, _: object) -> None:
        pass

    def lex(self, text: str) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokenize(text))


# Lark keeps its tables beside this file's bytecode, and builds them again if they are stale or missing.
_TABLES = f"{cache_from_source(__file__)}.lark"
_PARSER = Lark(_GRAMMAR, parser="lalr", lexer=_Lexer, transformer=_Builder(), start="block", cache=_TABLES)


def build_tree(text: str) -> Node:
    try:
        tree = _PARSER.parse(text)
    except UnexpectedToken as error:
        raise _unexpected(error, text) from None
    assert isinstance(tree, Node)
    return tree


_HINTS = {
    "NUMBER": "Is a sign such as + missing before it?",
    "OPEN": "To multiply, write *.",
    "_COMMA": "Write numbers without commas, as in 1000 or 1.5.",
    "NAME": "Is a sign such as + missing? A name inside dice needs parentheses, as in (n)d6 or d(n).",
    "D": "A name before dice needs parentheses, as in (n)d6.",
    "BANG": "Only dice explode. For “is not”, write not a = b.",
    "UNCLEAR": "To multiply, write *.",
    "F": "To take one off for each 1, write df=1.",
    "COMPARE": "Join two comparisons with “and”.",
    "_SEMICOLON": (
        "A semicolon comes after a named roll, as in a = d6; a + a. "
        "The name cannot look like dice, as d and d6 do."
    ),
}


def _unexpected(error: UnexpectedToken, text: str) -> RollError:
    token = error.token
    accepted = error.accepts or error.expected
    missing = [word for word in ("then", "else", "until") if f"_{word.upper()}" in accepted]
    hint = f"Is “{missing[0]}” missing?" if missing else _HINTS.get(token.type, "")
    if token.type == "$END":
        return RollError(f"The roll stops too soon. {hint or 'Is a number missing?'}", len(text))
    return RollError(
        f"“{text[token.start_pos : token.end_pos]}” cannot come here. {hint}".strip(), token.start_pos
    )
