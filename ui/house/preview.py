"""The rule on its topic's own chart, over reality and the original, with its grade."""

from core.grades import Grade
from core.house.files import for_download
from core.house.games import house_game
from core.rules.games import topic_entries
from core.rules.notes import notes
from ui.house.settings import EDITORS, HouseSettings, rule_adjective
from ui.kit import blocks
from ui.kit.answer import Answer, Figure
from ui.kit.blocks import bold, markup
from ui.kit.charts import Chart, show_chart
from ui.kit.editor import Preview
from ui.kit.view import View
from ui.report import report_columns
from ui.topics import TOPICS


def _preview(settings: HouseSettings) -> Preview:
    """The rule being made counts as one more house rule, after those that are kept."""
    finished = settings.finished
    if finished.fault:
        return Preview(settings, None, finished.text)
    game = house_game(finished.text, len(settings.house) + 1)
    return Preview(settings, topic_entries([game], settings.topic).get(game.id), finished.text)


def answer(settings: HouseSettings) -> Answer:
    editor, preview, subject = EDITORS.get(settings.topic), _preview(settings), rule_adjective(settings.topic)
    said: list[str] = []
    figures, verdicts = [], set[str]()
    if settings.finished.fault and settings.shown:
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


def _written_out(preview: Preview) -> str:
    """The rule in words and as its file, since a saved view has none of the controls that show it."""
    if preview.own is None:
        return ""
    file = markup(
        "<h3>Its file</h3><p>Save this as a .toml file, and upload it on House rules.</p><pre>{}</pre>",
        for_download(preview.text),
    )
    return markup("<h2>The house rule</h2>{}{}", blocks.rule_text(preview.own), file)


def show_preview(view: View[HouseSettings]) -> None:
    settings, preview = view.settings, _preview(view.settings)
    view.answer(answer(settings), appendix=lambda: _written_out(preview))
    chart: Chart | None
    if settings.topic in EDITORS:
        chart = settings.editor.chart(preview)
    else:
        section = TOPICS[settings.topic].load().section
        chart = section.chart(
            [(entry, section.review(entry, settings.units)) for entry in preview.rules], settings.units
        )
    if chart:
        chart.height = 330
        show_chart(chart, key="house-rule")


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
