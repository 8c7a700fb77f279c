"""The saved scenes on the sheet, each with its ruling and odds for the party as it is now."""

from functools import lru_cache, partial

from markupsafe import Markup

from core.campaign.campaign import MOST_SCENES, Campaign, format_view, parse_view
from core.campaign.house_rules import usable_rules, with_rules
from core.campaign.scenes import Scene, scenes, swap_scenes
from core.dice import DiceError
from ui.host.widgets import run_input
from ui.kit import blocks, saved_views
from ui.kit.answer import Answer
from ui.kit.blocks import joined, markup
from ui.kit.party import PartySettings
from ui.kit.settings import query_string
from ui.kit.storage import storage
from ui.kit.text import quoted
from ui.kit.undo import show_last_action, undoable
from ui.kit.visit import visit
from ui.sitemap import answering, scene_title

_SPOT = "scenes"
_BUTTONS = {"up": ("↑", "Move up"), "down": ("↓", "Move down"), "delete": ("×", "Delete")}


def _odds(answer: Answer) -> Markup:
    figures = joined((markup("{} {}", each.value, each.label) for each in answer.figures), " · ")
    return markup(
        "{}<p>{}{}</p>{}",
        markup('<p class="rc-scene-ruling">{}</p>', answer.ruling) if answer.ruling else "",
        answer.sentence,
        joined(map(blocks.tag, answer.tags)),
        blocks.paragraphs(answer.members.text if answer.members else figures, *answer.exceptions),
    )


@lru_cache(maxsize=2 * MOST_SCENES)
def _worked_out(page: str, query: str, shared: tuple[tuple[str, str], ...]) -> tuple[str, Markup]:
    """A scene's address and its answer. `shared` are the campaign's parties and house rules."""
    if (found := answering(page)) is None:
        return "", blocks.paragraphs(
            "This scene is from a page that this version of Reality Check does not have."
        )
    (model, answer), link, campaign = found, parse_view(query), Campaign(dict(shared))
    given = {} if "house" in link else {"house": usable_rules(campaign)}
    settings, _ = model.from_parameters(link, given)
    if isinstance(settings, PartySettings) and not settings.pc:
        settings, _ = model.from_parameters({**link, **saved_views.from_campaign(settings, campaign)}, given)
    address = f"./{page}?{query_string(with_rules(settings.to_link(), settings.house))}"
    try:
        return address, _odds(answer(settings))
    except DiceError as error:
        return address, blocks.paragraphs(blocks.rule_failure(error))


def _scene(scene: Scene, shared: tuple[tuple[str, str], ...]) -> Markup:
    address, odds = _worked_out(scene.page, format_view(scene.link) or "", shared)
    title = scene_title(scene)
    buttons = (
        markup(
            '<button type="button" data-scene="{}" value="{}" aria-label="{} {}">{}</button>',
            scene.id,
            action,
            label,
            title,
            sign,
        )
        for action, (sign, label) in _BUTTONS.items()
    )
    heading = markup('<a href="{}">{}</a>', address, title) if address else title
    return markup(
        '<li><div><h4>{}</h4><span class="rc-unprinted">{}</span></div>{}</li>',
        heading,
        joined(buttons),
        odds,
    )


def scenes_panel(campaign: Campaign) -> Markup:
    shared = tuple(item for item in campaign.entries.items() if item[0].startswith(("party/", "house/")))
    items = joined(_scene(scene, shared) for scene in scenes(campaign))
    return (
        markup('<section id="panel-scenes"><h3>Scenes</h3><ol>{}</ol></section>', items)
        if items
        else Markup()
    )


def _on_press(message: tuple[str, str]) -> None:
    action, id = message
    order = scenes(storage().campaign)
    place = next((place for place, scene in enumerate(order) if scene.id == id), None)
    if place is None:
        return
    scene, other = order[place], place + (1 if action == "down" else -1)
    if action == "delete":
        with undoable(_SPOT, f"Deleted the scene {quoted(scene_title(scene))}."):
            visit().save(lambda campaign: campaign.changed({scene.key: None}))
    elif 0 <= other < len(order):
        visit().save(partial(swap_scenes, one=id, other=order[other].id))


def show_scene_actions() -> None:
    """The sheet is one element, so a script listens to its buttons."""
    run_input("scenes", {}, _on_press, key="scene-buttons")
    show_last_action(_SPOT)
