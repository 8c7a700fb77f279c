"""The rule on its topic's own chart, over reality and the original, with its grade."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from core.dice import allowance
from core.grades import Grade
from core.house.files import for_download
from core.house.limits import UNTRIED_WORK
from core.rules.notes import notes
from ui.house.settings import EDITORS, HouseSettings, rule_adjective
from ui.kit import blocks
from ui.kit.answer import Answer, Figure
from ui.kit.blocks import bold, markup
from ui.kit.charts import Chart, show_chart
from ui.kit.editor import Preview
from ui.kit.numbers import Number
from ui.kit.view import View
from ui.report import report_columns
from ui.topics import TOPICS

Drawn = TypeVar("Drawn")


def _drawn(draw: Callable[[HouseSettings, Preview], Drawn], settings: HouseSettings) -> Drawn:
    """The rule is drawn ahead of its trial, unless that fails or is much work."""
    preview = Preview(settings, settings.own, settings.finished.text)
    try:
        with allowance(UNTRIED_WORK):
            return draw(settings, preview)
    except Exception:  # a faulty rule can fail in any way; any other failure comes again below
        return draw(settings, replace(preview, own=None) if settings.fault else preview)


def answer(settings: HouseSettings) -> Answer:
    return _drawn(_answer, settings)


def chart(settings: HouseSettings) -> Chart | None:
    return _drawn(_chart, settings)


def _answer(settings: HouseSettings, preview: Preview) -> Answer:
    editor, subject = EDITORS.get(settings.topic), rule_adjective(settings.topic)
    said: list[str] = []
    figures, verdicts = [], set[str]()
    if preview.own is None and settings.shown and settings.fault:
        said.append("Your rule has a mistake, so it is not drawn.")
    elif preview.own is None:
        said.append(f"There is no {subject} rule to draw yet.")
    for entry in preview.rules:
        name = bold(entry.name) if entry is preview.own else entry.name
        if editor is None:
            verdict = TOPICS[settings.topic].load().section.review(entry, settings.units).verdict
            said.append(markup("{} is the same." if verdict in verdicts else "{}. {}", name, verdict))
            verdicts.add(verdict)
            if isinstance(grade := report_columns()[settings.topic].grade(entry), Grade):
                figures.append(Figure(grade.letter, entry.name, entry.game.colour))
        elif isinstance(grade := editor.grade(settings, entry.rule), Grade):
            said.append(markup("{} misses real life by {}.", name, bold(editor.gap_text(grade.gap))))
            figures.append(Figure(grade.letter, entry.name, entry.game.colour))
        else:
            said.append(markup("{} {}, so it has no grade.", name, editor.ungraded))
    if settings.original is None:
        said.append(f"We have no {subject} rule for {settings.game.name}.")
    moved = settings.world != "real" and editor and editor.world_moves_target
    remarks = ["The grades compare with real life, not with the world that you chose."] if moved else []
    return Answer(blocks.joined(said, " "), figures, notes=remarks)


def _written_out(settings: HouseSettings) -> str:
    """The rule in words and as its file, since a saved view has none of the controls that show it."""
    if settings.own is None or settings.fault:
        return ""
    file = markup(
        "<h3>Its file</h3><p>Save this as a .toml file, and upload it on House rules.</p><pre>{}</pre>",
        for_download(settings.finished.text),
    )
    return markup("<h2>The house rule</h2>{}{}", blocks.rule_text(settings.own), file)


def _chart(settings: HouseSettings, preview: Preview) -> Chart | None:
    drawn: Chart | None
    if settings.topic in EDITORS:
        drawn = settings.editor.chart(preview)
    else:
        section = TOPICS[settings.topic].load().section
        reviews = [(entry, section.review(entry, settings.units)) for entry in preview.rules]
        drawn = section.chart(reviews, settings.units)
    if drawn:
        drawn.height = 330
        drawn.redraw_all_quickly()
    return drawn


def show_preview(view: View[HouseSettings]) -> None:
    settings = view.settings
    view.answer(answer(settings), appendix=lambda: _written_out(settings))
    if drawn := chart(settings):
        show_chart(drawn, key="house-rule")
    if settings.tab == "fit":
        names = chain.from_iterable(settings.editor.rows(settings))
        view.follow(
            *(name for name in names if isinstance(settings.controls[name], Number)),
            answer=answer,
            chart=chart,
        )


def show_method(settings: HouseSettings) -> None:
    original = blocks.rule_text(settings.original) if settings.original else ""
    if settings.topic not in EDITORS:
        topic_notes = notes(settings.topic)
        blocks.method(original, blocks.paragraphs(blocks.cut_offs(topic_notes) if topic_notes.grades else ""))
        return
    topic_notes = notes(settings.editor.cut_offs)
    passages = [
        method.text
        for method in notes("house-rules").methods
        if method.name.casefold().endswith((settings.topic, "fit"))
    ]
    ours = markup(
        "<h3>The fit and the grade</h3>{}", blocks.paragraphs(*passages, blocks.cut_offs(topic_notes))
    )
    blocks.method(original, ours)
