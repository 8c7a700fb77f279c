"""Is my die lucky? The record of its rolls, the verdict and the working."""

import streamlit as st
from markupsafe import Markup

from core.dice_tools import luck
from core.dice_tools.face_counts import read_counts
from core.dice_tools.luck import LuckTest
from core.dice_tools.roll_lists import LONGEST_RECORD, MOST_RECORDED, RecordError, decode, read_record
from core.dice_tools.whole_die import Evenness, evenness
from core.packing import LONGEST_BYTES
from ui import blocks
from ui.blocks import Figure, bold, markup
from ui.charts import show_chart
from ui.dice.lucky_charts import faces_chart, fair_die_chart
from ui.dice.settings import MOST_COUNTED, DiceSettings
from ui.dice.words import method_text
from ui.tables import Cell, Table, show_table
from ui.text import listed, number, percent, quoted
from ui.view import View

_UPLOAD = "dice-upload"
_BIASES = (5, 10, 20, 50, 100)
_MOST_SKIPPED = 5


def show_lucky(view: View[DiceSettings]) -> None:
    settings = view.settings
    view.row("sides", "good", "face", "alpha")
    _draw_record(view)
    faces = luck.good_faces(int(settings.sides), int(settings.face), high=settings.good == "high")
    fair, test, whole = len(faces) / settings.sides, None, None
    with st.container():
        try:
            counts = _counts(settings)
            test = _test(settings, counts, faces, fair)
        except RecordError as error:
            blocks.notice(str(error), _zero_hint(settings, str(error)), _not_in_link(settings))
        else:
            whole = evenness(counts) if any(counts) else None
            _show_result(settings, counts, faces, test, whole)
    view.tabs(
        {"tests": lambda _: _tests(test, whole), "power": lambda view: _power(view, fair)}, "lucky_view"
    )
    blocks.method(method_text("Lucky dice", _working(test) if test else ""), method_text("The whole die"))


def _draw_record(view: View[DiceSettings]) -> None:
    settings = view.settings
    view.row("entry", *("good_rolls", "total") * (settings.entry == "totals"))
    with st.container():
        if settings.entry == "counts":
            view.draw("counts")
        elif settings.entry == "rolls":
            with st.container(horizontal=True, key="dice-record"):
                view.draw("rolls")
                _draw_upload(view)
            view.row("column", *["zero"] * settings.has_zero)


def _draw_upload(view: View[DiceSettings]) -> None:
    """A file's text goes into the box, where a bad roll can be put right."""
    uploads, fault = st.session_state.get(_UPLOAD, (0, ""))
    key = f"{_UPLOAD}-{uploads}"

    def take() -> None:
        fault = ""
        try:
            if file := st.session_state[key]:
                view.change(rolls=decode(file.getvalue()))
        except RecordError as error:
            fault = f"{quoted(file.name)} was not read. {error}"
        st.session_state[_UPLOAD] = uploads + 1, fault

    with st.container():
        st.file_uploader(
            "Or upload a text or CSV file",
            key=key,
            on_change=take,
            max_upload_size=1,
            help=f"Up to {MOST_RECORDED:,} rolls and {LONGEST_RECORD:,} characters.",
        )
        if fault:
            blocks.notice(fault)
            st.session_state[_UPLOAD] = uploads, ""


def _counts(settings: DiceSettings) -> tuple[int, ...]:
    if settings.entry == "rolls":
        return settings.recorded_counts()
    counts = read_counts(settings.counts, int(settings.sides)) if settings.entry == "counts" else ()
    if sum(counts) > MOST_COUNTED:
        raise RecordError(f"These add up to {sum(counts):,} rolls, and the limit is {MOST_COUNTED:,}.")
    return counts


def _test(settings: DiceSettings, counts: tuple[int, ...], faces: range, fair: float) -> LuckTest | None:
    if settings.entry != "totals":
        return luck.from_counts(counts, faces, float(settings.alpha)) if any(counts) else None
    good, total = int(settings.good_rolls), int(settings.total)
    if good > total:
        raise RecordError(f"There cannot be {good:,} good rolls out of {total:,}.")
    return LuckTest(good, total, fair, float(settings.alpha))


def _zero_hint(settings: DiceSettings, error: str) -> str:
    shows_zero = settings.has_zero and settings.entry == "rolls" and ("“0”" in error or "“00”" in error)
    return (
        f"If 0 stands for {settings.sides} on your die, switch on “0 is the highest face”."
        if shows_zero
        else ""
    )


def _not_in_link(settings: DiceSettings) -> str:
    too_long = settings.entry == "rolls" and len(settings.rolls.encode()) > LONGEST_BYTES
    return "A list this long goes into the link only once it can be read." if too_long else ""


def _p_text(chance: float) -> str:
    if 0.9999 < chance < 1:
        return ">0.9999"
    return "<0.0001" if chance < 0.0001 else number(chance, 4, pad=True)


def _show_result(
    settings: DiceSettings,
    counts: tuple[int, ...],
    faces: range,
    test: LuckTest | None,
    whole: Evenness | None,
) -> None:
    if test is None:
        blocks.note("Roll the die 30 times or more, write down every result, and enter them above.")
        return
    blocks.note(_what_was_read(settings) if settings.entry == "rolls" else "")
    good = str(faces[0]) if len(faces) == 1 else f"{faces[0]}–{faces[-1]}"
    sentence = markup(
        "{} It rolled {} in {:,} of {:,} {}. A fair d{} does at least that well {} of the time.",
        bold("This die looks lucky." if test.lucky else "No good evidence that this die is lucky."),
        good,
        test.good,
        test.rolls,
        "roll" if test.rolls == 1 else "rolls",
        settings.sides,
        bold(percent(test.p_value)),
    )
    figures = [
        Figure(_p_text(test.p_value), "exact p", "orange" if test.lucky else "blue"),
        Figure(number(test.z, 2, pad=True), "z score"),
        Figure(number(test.expected), "good rolls expected", "reality"),
    ]
    blocks.answer(sentence, figures, markup('<div class="rc-note">{}</div>', _caveats(test, whole)))
    if whole:
        show_chart(faces_chart(counts, faces, test.alpha), key="lucky-faces")
    else:
        show_chart(fair_die_chart(test), key="lucky-totals")


def _caveats(test: LuckTest, whole: Evenness | None) -> str:
    if test.lucky:
        lines = [f"That is evidence, not proof: up to {test.alpha:.0%} of fair dice look lucky too."]
    elif test.needed is None:
        lines = ["That does not prove it fair: with so few rolls, no die could look lucky."]
    else:
        lines = [
            f"That does not prove it fair. It would have taken {test.needed:,} good rolls to look lucky."
        ]
    if test.lucky_by_z != test.lucky:
        lines.append(
            f"The z test says {'lucky' if test.lucky_by_z else 'otherwise'}, but it only approximates the exact test."
        )
    if whole:
        looks = "look uneven" if luck.is_rare(whole.p_value, test.alpha) else "show no clear bias"
        lines.append(
            f"Taken together, its faces {looks}: "
            f"a fair die is at least this uneven {percent(whole.p_value)} of the time."
        )
    return " ".join(lines)


def _what_was_read(settings: DiceSettings) -> str:
    record, lines = read_record(settings.rolls), []
    if heading := record.headings.get(settings.column):
        lines.append(f"Read the column {quoted(heading)}.")
    if skipped := [quoted(text) for text in record.skipped[:_MOST_SKIPPED]]:
        more = [f"{len(record.skipped) - _MOST_SKIPPED:,} more"] * (len(record.skipped) > _MOST_SKIPPED)
        lines.append(f"Read as headings, not rolls: {listed(skipped + more)}.")
    return " ".join(lines)


def _tests(test: LuckTest | None, whole: Evenness | None) -> None:
    if test is None:
        blocks.note("The tests appear here once there are rolls to test.")
        return

    def row(name: str, statistic: str, chance: float, passed: bool, finding: str) -> list[str | Cell]:
        return [name, statistic, Cell(_p_text(chance), chance), finding if passed else "No evidence"]

    z = f"z = {number(test.z, 2, pad=True)}; needs over {number(test.z_threshold, 3)}"
    needs = f"; needs {test.needed:,}" if test.needed else ""
    rows = [
        row("Exact binomial test", f"{test.good:,} good{needs}", test.p_value, test.lucky, "Lucky"),
        row("z test (approximate)", z, test.p_value_by_z, test.lucky_by_z, "Lucky"),
    ]
    if whole:
        name = f"Whole die ({'exact' if whole.exact else 'chi-squared curve'})"
        uneven = luck.is_rare(whole.p_value, test.alpha)
        rows.append(row(name, f"χ² = {number(whole.chi_squared, 2)}", whole.p_value, uneven, "Uneven"))
    show_table(
        Table(f"The tests, at α = {test.alpha}", ["Test", "Statistic", "p", "Finding"], rows, highlight=0),
        "p is how often a fair die gives a result at least this striking. It is not the chance that your die is fair.",
        "" if whole else "Enter each face's count, or every roll, to test the whole die and chart its faces.",
        key="lucky-tests",
    )


def _power(view: View[DiceSettings], fair: float) -> None:
    bias, alpha = view.settings.bias, float(view.settings.alpha)
    view.row("bias")
    true = luck.biased(fair, bias / 100)
    rolls = f"{luck.rolls_to_detect(fair, true, alpha):,}"
    sentence = markup(
        "If your die really rolls well {} of the time, where a fair one does {}, "
        "it takes {} to catch it {:.0%} of the time.",
        percent(true),
        percent(fair),
        bold(f"{rolls} rolls"),
        luck.POWER,
    )
    blocks.answer(sentence, [Figure(rolls, "rolls to make", "blue")])
    chances = {luck.biased(fair, more / 100): more for more in reversed(_BIASES)}
    rows = [
        [Cell(f"{more}%", more), Cell(percent(chance), 100 * chance), Cell(f"{needed:,}", needed)]
        for chance, more in sorted(chances.items())
        for needed in [luck.rolls_to_detect(fair, chance, alpha)]
    ]
    headings = ["Good rolls more often by", "Chance of a good roll", "Rolls to make"]
    show_table(
        Table("A small bias takes many rolls to find", headings, rows),
        "Fix the number before you start. Stopping as soon as the die looks lucky makes many fair dice look lucky.",
        key="lucky-rolls-needed",
    )


def _working(test: LuckTest) -> Markup:
    fair = number(test.fair, 4)
    z = number(test.z, 2, pad=True)
    formula = f"z = ({test.good}/{test.rolls} − {fair}) / √({fair} × (1 − {fair}) / {test.rolls}) = {z}"
    return markup("The z test, as SimAntics gives it: {}", blocks.code(formula))
