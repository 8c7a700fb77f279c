"""The sheet: a masthead with its QR code, and the chosen panels."""

from typing import Any

from markupsafe import Markup

from core.conversions import with_conversions
from core.dice import DiceError
from core.rules.games import GameRule
from core.units import LENGTH, MASS
from ui.kit import blocks
from ui.kit.blocks import joined, markup
from ui.kit.panel import Panel
from ui.kit.text import listed
from ui.screen.d6 import d6_ways
from ui.screen.party import party_panel, whose_numbers
from ui.screen.qr_code import sheet_qr_code
from ui.screen.settings import PANEL_TITLES, RULE_PANELS, ScreenSettings


def sheet(settings: ScreenSettings, address: str, scenes: str = "") -> Markup:
    """`address` is the page's own, to which the QR code adds the settings. `scenes` go after the party."""
    ruled = {topic: entry for topic in settings.topics if (entry := settings.entry(topic))}
    panels = {topic: _rule_panel(settings, topic, entry) for topic, entry in ruled.items()}
    for topic in settings.topics:
        if topic not in ruled and (instead := settings.game.instead_of(topic)):
            panels[topic] = _section(
                topic, "no such rule", markup("<p>{}{}</p>", instead.why, blocks.tag(instead.tag))
            )
    if "d6" in settings.panel:
        panels["d6"] = _section("d6", "", d6_ways())
    jumps = (markup('<a href="#panel-{}">{}</a>', panel, PANEL_TITLES[panel]) for panel in panels)
    missing = [PANEL_TITLES[topic].lower() for topic in settings.topics if topic not in panels]
    remark = f"We have no rule for {listed(missing, 'or')} in this game." if missing else ""
    if not settings.panel:
        remark = "Choose a table to put on the screen."
    code, fits_masthead = sheet_qr_code(settings, address)
    return markup(
        '<div class="rc-panels {}">{}<nav>{}</nav>{}{}{}{}</div>',
        "rc-one-rule" if len(ruled) < 2 else "",
        _masthead(settings, remark, code if fits_masthead else Markup()),
        joined(jumps),
        markup('<section id="panel-party"><h3>Party</h3>{}</section>', party_panel(settings))
        if settings.pc
        else "",
        scenes,
        joined(panels.values()),
        ""
        if fits_masthead
        else markup('<section class="rc-way-back"><h3>Back to this screen</h3>{}</section>', code),
    )


def prepare_sheet(settings: ScreenSettings) -> None:
    for topic in settings.topics:
        if entry := settings.entry(topic):
            _panel(settings, topic, entry)


def panel_csv(settings: ScreenSettings, topic: str, entry: GameRule[Any]) -> bytes:
    return _panel(settings, topic, entry).table(PANEL_TITLES[topic]).csv()


def _panel(settings: ScreenSettings, topic: str, entry: GameRule[Any]) -> Panel:
    return RULE_PANELS[topic].build(settings, entry, settings.character(topic))


def _masthead(settings: ScreenSettings, remark: str, code: Markup) -> Markup:
    return markup(
        "<header><div><h2>{}</h2><p>GM screen in {} and {}, from Reality Check. {}</p></div>{}</header>",
        settings.game.name,
        LENGTH.unit(settings.units),
        MASS.unit(settings.units),
        remark,
        code,
    )


def _rule_panel(settings: ScreenSettings, topic: str, entry: GameRule[Any]) -> Markup:
    rule = entry.rule
    try:
        table = _panel(settings, topic, entry).html()
    except DiceError as error:
        table = markup('<p role="alert">{}</p>', blocks.rule_failure(error))
    whose = rule.name if entry.game is settings.game else entry.full_name
    names = whose_numbers(settings, RULE_PANELS[topic].traits(settings, entry), settings.character(topic))
    return _section(
        topic,
        markup(
            "{}{}",
            ", ".join(filter(None, [whose, f"for {listed(names)}" if names else ""])),
            blocks.tag(rule.source.tag),
        ),
        markup(
            '{}{}<p class="rc-small rc-book">{}</p>',
            blocks.prose(with_conversions(rule.summary, getattr(rule, "unit", None), settings.units)),
            table,
            blocks.book_link(entry),
        ),
    )


def _section(panel: str, whose: str, body: Markup) -> Markup:
    return markup(
        '<section id="panel-{}"><h3>{} <span>{}</span></h3>{}</section>',
        panel,
        PANEL_TITLES[panel],
        whose,
        body,
    )
