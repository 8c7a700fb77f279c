"""A whole roll as it is said at the table: a short phrase if it has one, and otherwise sentences."""

from contextlib import suppress
from dataclasses import dataclass

from core.dice.ambiguity import faces_in_words
from core.dice.api import evaluate, filled_in
from core.dice.nodes import COMPARISONS, ONE, ZERO, Assign, Block, Call, Modifier, Name, Node, Number, Pool
from core.dice.notation import die_text, number_text, precedence

from .description import sentences
from .whole_targets import with_whole_targets

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "<": "<", "<=": "≤", ">": ">", ">=": "≥", "=": "="}
_ENDS = {"kh": "highest", "kl": "lowest"}
_DECIMALS = 4


@dataclass(frozen=True)
class ShortPhrase:
    """A roll is its `phrase` with its `explanation`. Without a phrase, the explanation is the whole roll."""

    phrase: str
    explanation: tuple[str, ...] = ()  # sentences
    stops_at_zero: bool = False  # the phrase can come to less than 0, which counts as 0
    has_dice: bool = True

    @property
    def full_phrase(self) -> str:
        return f"{self.phrase}, at least 0" if self.stops_at_zero else self.phrase


def short_phrase(text: str, /, **values: float) -> ShortPhrase:
    """A roll with the given names filled in.

    >>> short_phrase("max((yards)d6 - 2 * yards, 0)", yards=10).full_phrase
    '10d6−20, at least 0'
    >>> roll = short_phrase("7 - 3d6cs>=5")
    >>> roll.phrase, roll.explanation
    ('7 − hits on 3d6', ('A hit is a die that shows 5 or more.',))
    """
    tree = with_whole_targets(filled_in(text, values))
    if isinstance(tree, Number):
        return ShortPhrase(_number(tree.value), has_dice=False)
    pools = [node for node in tree.walk() if isinstance(node, Pool)]
    if pools and not tree.reads and all(pool.count == ZERO for pool in pools):
        return ShortPhrase(_number(evaluate(text, **values).lowest), has_dice=False)
    if not tree.reads:
        for say in (_Phraser().as_phrase, _Phraser().as_steps):
            with suppress(_NoPhraseError):
                return say(tree)
    return ShortPhrase("", (sentences(tree),), has_dice=bool(pools))


def _number(value: float) -> str:
    return number_text(round(value, _DECIMALS)).replace("-", "−")


class _NoPhraseError(Exception):
    """No short phrase says all of this roll."""


class _Phraser:
    def __init__(self) -> None:
        self._terms: dict[str, str] = {}  # each term used, and the sentence that explains it
        self._named: Node | None = None  # the dice that the roll names, until the phrase has mentioned them
        self._mentioned = False

    def as_phrase(self, tree: Node) -> ShortPhrase:
        match tree:
            case Block(statements=(Assign(value=value),), result=result):
                self._named, tree = value, result
        match tree:
            case Call(operator="max", arguments=(inner, Number(value=0)) | (Number(value=0), inner)):
                phrase, stops_at_zero = self._phrase(self._unnamed(inner)), True
            case _:
                phrase, stops_at_zero = self._phrase(tree), False
        if self._named:
            raise _NoPhraseError
        return ShortPhrase(phrase, tuple(self._terms.values()), stops_at_zero)

    def as_steps(self, tree: Node) -> ShortPhrase:
        """A phrase for each roll that is named, then a sentence for what is made of them."""
        if not isinstance(tree, Block):
            raise _NoPhraseError
        steps = []
        for statement in tree.statements:
            if not isinstance(statement, Assign):
                raise _NoPhraseError
            steps.append(f"Roll {self._phrase(statement.value)}, and call that {statement.name}.")
        return ShortPhrase("", (*steps, sentences(tree.result), *self._terms.values()))

    def _phrase(self, node: Node) -> str:
        match node:
            case Number():
                return _number(node.value)
            case Pool():
                return self._pool(node)
            case Name(statistic="highest" | "lowest"):
                return f"{node.statistic} of {_dice(self._mention(), modifiers=0)}"
            case Call(
                operator="max",
                arguments=(Call(operator="-", arguments=(count, Number(value=1))), Number(value=0)),
            ):
                return self._extras(count)
            case Call(arguments=(left, right)) if node.operator in _SIGNS:
                return self._arithmetic(node, left, right)
        raise _NoPhraseError

    def _mention(self) -> Node:
        """The named dice, once only: to mention them again would read as another roll."""
        named, self._named = self._named, None
        if named is None:
            raise _NoPhraseError
        self._mentioned = True
        return named

    def _unnamed(self, node: Node) -> Node:
        return self._mention() if isinstance(node, Name) and node.statistic == "total" else node

    def _arithmetic(self, call: Call, left: Node, right: Node) -> str:
        level, sign = precedence(call), _SIGNS[call.operator]
        compares = call.operator in COMPARISONS
        left = self._unnamed(left)
        first = self._operand(left, level + compares)
        second = self._operand(self._unnamed(right), level + 1)
        if compares or not isinstance(right, Number):
            return f"{first} {sign} {second}"
        if _is_selection(left):  # “hits on 3d6 + 2” would read as hits on 3d6+2
            return f"({first}) {sign} {second}"
        tight = isinstance(left, Pool) and call.operator in ("+", "-")
        return f"{first}{sign}{second}" if tight else f"{first} {sign} {second}"

    def _operand(self, node: Node, least: int) -> str:
        phrase = self._phrase(node)
        return phrase if precedence(node) >= least else f"({phrase})"

    def _pool(self, pool: Pool) -> str:
        dice = _dice(pool, modifiers=1)
        match pool.modifiers:
            case ():
                return dice
            case (Modifier(kind="!" | "!!", number=None),):
                self._explain(
                    "exploding", "An exploding die that shows its highest face rolls again and adds."
                )
                return f"exploding {dice}"
            case (Modifier(kind="cs", comparison=comparison, number=Number(value=face)),):
                self._explain(
                    "hit", f"A hit is a die that shows {faces_in_words(comparison, _number(face))}."
                )
                return f"hits on {dice}"
            case (Modifier(kind="kh" | "kl" as kind, number=Number(value=kept)),):
                end = _ENDS[kind] if kept == 1 else f"{_ENDS[kind]} {_number(kept)}"
                return f"{end} of {dice}"
        raise _NoPhraseError

    def _extras(self, count: Node) -> str:
        """The named dice that show a face, less the first of them."""
        match count:
            case Name(statistic="count", comparison="=", target=Number(value=face)) if self._mentioned:
                extras = f"{_number(face)}s"
                self._explain(extras, f"Extra {extras} are the {extras} in that roll after the first.")
                return f"extra {extras}"
        raise _NoPhraseError

    def _explain(self, term: str, sentence: str) -> None:
        if self._terms.setdefault(term, sentence) != sentence:
            raise _NoPhraseError


def _dice(node: Node, *, modifiers: int) -> str:
    """Such as “3d6”, for a fixed number of ordinary dice with no more than so many modifiers."""
    match node:
        case Pool(form="sides" | "faces", count=Number(value=count)) if len(
            node.modifiers
        ) <= modifiers and all(isinstance(part, Number) for part in node.parts):
            return die_text(node) if node.count is ONE else f"{_number(count)}{die_text(node)}"
    raise _NoPhraseError


def _is_selection(node: Node) -> bool:
    """Whether its phrase picks or counts among dice."""
    if isinstance(node, Pool):
        return any(modifier.kind in ("cs", *_ENDS) for modifier in node.modifiers)
    return isinstance(node, Name)
