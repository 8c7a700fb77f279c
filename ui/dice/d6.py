"""Only d6s: steps to follow for any other die."""

from markupsafe import Markup

from core.dice_tools.d6_methods import MOST_SIDES, USUAL_DICE, D6Method, fewest, jackson
from ui.dice.answer import answer, mean_rolls_text
from ui.dice.formatting import method_text
from ui.dice.settings import DiceSettings
from ui.kit import blocks
from ui.kit.blocks import markup
from ui.kit.charts import Axis, Chart, show_chart
from ui.kit.tables import Cell, Table, show_table
from ui.kit.text import number
from ui.kit.view import View

_STEPS_IN_SIGHT = 4


def show_d6(view: View[DiceSettings]) -> None:
    sides = int(view.settings.die)
    simple, best = jackson(sides), fewest(sides)
    view.row("die")
    view.answer(answer(view.settings))
    extended = (
        f"His method cannot make a d{sides} directly, so these steps make a larger die and reroll what is too high."
        if simple.extended
        else ""
    )
    blocks.show(
        markup(
            '<div class="rc-cards rc-steps">{}{}</div>',
            _card("Jackson's method", "blue", simple, extended),
            _card("The fewest rolls", "orange", best, ""),
        )
    )
    show_chart(_chart(sides), key="d6")
    show_table(_table(sides), key="d6")
    blocks.method(method_text("Jackson's method"), method_text("The fewest rolls"))


def _card(name: str, colour: str, method: D6Method, note: str) -> Markup:
    steps = [markup("<li>{}</li>", step) for step in method.steps]
    later = markup(
        '<details><summary>The later steps, which you will seldom reach</summary><ol start="{}">{}</ol></details>',
        _STEPS_IN_SIGHT + 1,
        blocks.joined(steps[_STEPS_IN_SIGHT:]),
    )
    return markup(
        '<div><h3>{}{}</h3><ol>{}</ol>{}<div class="rc-note">{}</div></div>',
        blocks.swatch(colour),
        name,
        blocks.joined(steps[:_STEPS_IN_SIGHT]),
        later if len(steps) > _STEPS_IN_SIGHT else "",
        note,
    )


def _chart(sides: int) -> Chart:
    dice = range(2, MOST_SIDES + 1)
    means = {method: [float(method(die).mean_rolls) for die in dice] for method in (jackson, fewest)}
    chart = Chart(
        f"With the fewest rolls, no die up to a d{MOST_SIDES} "
        f"averages over {number(max(means[fewest]), 2)} rolls of a d6",
        Axis("Sides of the die you need"),
        Axis("Rolls of a d6, on average", decimals=2),
        "computed exactly; Jackson's method from notes on The Space Gamer 10.",
        height=300,
        layout={"yaxis": {"rangemode": "tozero"}},
    )
    chart.line(
        "Jackson's method", dice, means[jackson], "blue", steps="hvh", reading=mean_rolls_text(jackson(sides))
    )
    chart.line(
        "The fewest rolls",
        dice,
        means[fewest],
        "orange",
        "yours",
        steps="hvh",
        reading=mean_rolls_text(fewest(sides)),
    )
    chart.mark(x=sides, label=f"d{sides}")
    return chart


def _table(sides: int) -> Table:
    dice = sorted({*USUAL_DICE, sides})
    rows = [
        [
            Cell(f"d{die}", die),
            *(
                Cell(mean_rolls_text(method), float(method.mean_rolls))
                for method in (jackson(die), fewest(die))
            ),
        ]
        for die in dice
    ]
    return Table(
        "Rolls of a d6 for the usual dice, on average",
        ["Die", "Jackson's method", "The fewest rolls"],
        rows,
        dice.index(sides),
    )
