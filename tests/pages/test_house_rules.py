import re

import pytest

from core.house import files
from core.packing import pack
from ui.kit.settings import query_string


def house(name, topic="falling"):
    return "house=" + pack(files.finish(files.blank_draft(topic, False), name))


def press(page, key):
    page.app.button(key=key).click()
    return page.run()


def type_in(page, key, text):
    page.enter(f"house-rules-{key}", text)
    return page.run()


@pytest.mark.parametrize("tab", ["fit", "edit"])
@pytest.mark.parametrize(
    "link",
    [
        "system=marvel&kind=damage&hp=70&world=epic&units=imperial",
        "system=fate",
        "topic=lifting&system=savage-worlds&kind=table&world=grim&people=women",
        "topic=lifting&system=gurps-4e",
        "topic=lifting&system=fate&twists=plain",
        "topic=skills&system=shadowrun-4e&real=archery&world=heroic",
        "topic=skills&system=simantics-3d6&dice=d100",
    ],
)
def test_each_topic_draws_for_each_kind_of_game(open_page, link, tab):
    page = open_page(f"/house-rules?{link}&tab={tab}")
    assert "rc-notice" not in page.html
    assert " rule misses real life by " in page.text or "only an overhead lift" in page.text


def test_no_dice_asks_for_some(open_page):
    page = open_page("/house-rules?dice=")
    assert "Choose at least one kind of die" in page.text
    page.app.button(key="house-keep-it").click()
    assert "There is no rule to keep yet" in page.run().text


def test_a_broken_draft_stays_in_the_link_with_its_place_marked(open_page):
    page = type_in(open_page("/house-rules?tab=edit"), "falling-dead", "damage >= hitpoints")
    again = open_page(f"/house-rules?{query_string(page.settings.to_link())}")
    assert again.boxes["house-rules-falling-dead"]["text"] == "damage >= hitpoints"
    assert "damage &gt;= <mark>hitpoints</mark>" in again.html
    again.app.button(key="house-keep-it").click()
    assert "This rule was not kept" in again.run().text
    assert not again.settings.house


def test_a_draft_outlasts_a_change_of_topic_game_and_tab(open_page):
    settings = type_in(open_page("/house-rules?tab=edit"), "falling-dead", "oops +").settings
    moved = settings.changed(topic="skills", system="brp", tab="fit").changed(topic="falling", tab="edit")
    assert 'dead = "oops +"' in moved.shown


def test_starting_again_can_be_undone(open_page):
    page = press(type_in(open_page("/house-rules?tab=edit"), "falling-dead", "oops +"), "house-start-blank")
    assert "oops" not in page.settings.shown
    assert "oops +" in press(page, "undo").settings.shown


def test_an_ambiguous_roll_offers_its_readings(open_page):
    page = press(type_in(open_page("/house-rules?tab=edit"), "falling-damage", "1d6x10"), "house-reading-0")
    assert page.boxes["house-rules-falling-damage"]["text"] == "1d6*10"


def test_a_draft_that_is_not_toml_is_edited_as_text(open_page):
    page = open_page("/house-rules?tab=edit&draft=falling:" + pack("[[falling]]\ndead = 3d6"))
    assert "In line 2: There is more after the value" in page.text
    assert page.boxes["house-rules-file"]["text"] == "[[falling]]\ndead = 3d6"


def test_deleting_your_game_says_so_and_leaves_the_others_their_ids(open_page):
    page = press(open_page(f"/house-rules?system=house-1&{house('One')}&{house('Two')}"), "take-house-0")
    press(page, "delete-house-1")
    assert "Deleted “One”. Your game is now D&D 5e." in page.text
    assert (page.settings.games[0].id, page.settings.games[0].name) == ("house-2", "Two")
    assert press(page, "undo").settings.game.name == "One"


def test_editing_a_kept_rule_updates_it(open_page):
    page = press(open_page(f"/house-rules?{house('One', 'lifting')}&{house('Two')}"), "edit-house-1-lifting")
    page = press(type_in(page, "lifting-lift", "7 * strength"), "house-keep-it")
    assert "Updated “One”" in page.text
    assert (len(page.settings.house), page.settings.games[0].lifting[0].lift) == (2, "7 * strength")


@pytest.mark.parametrize("address", ["house-rules", "falling", "lifting", "skills", "sources"])
def test_a_crafted_rule_is_refused_and_the_page_still_draws(open_page, address):
    text = files.finish('[[falling]]\nunit = "m"\ndead = "lookup(height, {5: 1})"', "Bad")
    page = open_page(f"/{address}?house={pack(text)}")
    assert "the table starts at 5" in page.text
    assert "cannot be computed" not in page.text


def upload(page, name, data):
    page.app.file_uploader[0].set_value((name, data, "text/plain"))
    return page.run()


def test_a_file_with_only_its_formulas_is_kept_under_the_file_s_name(open_page):
    typed = b'[[falling]]\r\nunit = "m"\r\ncheck = "d20"\r\ndead = "check <= height"\r\n'
    page = upload(open_page("/house-rules"), "Long drop.toml", typed)
    assert "Kept “Long drop”" in page.text
    # Five faces of a d20 are 5 or under.
    falling = open_page(f"/falling?system=house-1&height=5&house={pack(page.settings.house[0])}")
    assert "kills 25.0%" in falling.text


def test_a_nameless_file_is_refused_for_its_real_mistake(open_page):
    typed = b'[[falling]]\nunit = "m"\ncheck = "d20"\ndead = "check <= hieght"\n'
    assert (
        "cannot be used. In the falling rule, under “Dead if”"
        in upload(open_page("/house-rules"), "a.toml", typed).text
    )


def test_an_empty_file_leaves_the_draft_alone(open_page):
    page = type_in(open_page("/house-rules?tab=edit"), "falling-dead", "damage >= 7")
    assert "It is empty" in upload(page, "a.toml", b"").text
    assert page.boxes["house-rules-falling-dead"]["text"] == "damage >= 7"


def test_the_editor_opens_on_the_fitted_rule_that_was_just_kept(open_page):
    page = open_page("/house-rules?most=1&twists=plain")
    visit = page.app.session_state["visit"]

    def check_after_keeping(die):
        visit.settings = visit.settings.changed(tab="fit", dice=(die,), name=die)
        press(page.run(), "house-keep-it")
        visit.settings = visit.settings.changed(tab="edit")
        return page.run().boxes["house-rules-falling-check"]["text"]

    assert "d20" in check_after_keeping("d20")
    assert "d8" in check_after_keeping("d8")
    type_in(page, "falling-check", "7d4")
    assert check_after_keeping("d6") == "7d4"


def test_every_formula_that_is_kept_is_in_sight(open_page):
    page = type_in(
        open_page("/house-rules?tab=edit&topic=lifting&system=dnd-5e"), "lifting-lift", "10 * strength"
    )
    assert {"10 * strength", "15 * strength", "30 * strength"} <= {box["text"] for box in page.boxes.values()}
    assert "you can carry 15 lb for each point of Strength" in page.text
    gurps = open_page("/house-rules?tab=edit&topic=lifting&system=gurps-4e")
    assert {box["label"]: box["text"] for box in gurps.boxes.values()}["One hand"] == "2 * base"


def test_a_file_edited_by_hand_is_described_by_its_new_formula_on_the_screen(open_page):
    saved = files.finish(files.blank_draft("lifting", False), "Ours").replace("10 * strength", "7 * strength")
    kept = upload(open_page("/house-rules"), "ours.toml", saved.encode()).settings.house[0]
    assert (
        "You can lift 7 kg for each point of Strength."
        in open_page(f"/screen?units=metric&house={pack(kept)}").text
    )


def test_a_metric_screen_gives_a_rule_s_pounds_in_kilograms(open_page):
    assert "15 lb (6.8 kg) for each point" in open_page("/screen?system=dnd-5e&units=metric").text
    ours = pack(files.finish(files.blank_draft("lifting", imperial=True), "Ours"))
    assert "lift 10 lb (4.54 kg) for each point" in open_page(f"/screen?house={ours}&units=metric").text


def has_share(page):
    return any(button.label == "Share this view" for button in page.app.button)


def test_a_rule_that_fails_in_a_tab_spoils_that_tab_alone(open_page):
    # The trial leaves out a team of two, for which this divides by zero.
    draft = '[[lifting]]\nunit = "kg"\nlift = "strength"\ntogether = "100 / abs(all_strength - 21)"'
    ours = pack(files.finish(draft, "Ours"))
    page = open_page(f"/lifting?house={ours}&system=house-1&tab=party&member=a:10&member=b:11")
    assert "The rule cannot be worked out for these numbers" in page.text
    assert "At character" not in page.text
    assert "How this is computed" in page.text
    assert has_share(page)


def test_a_party_whose_lifts_roll_many_dice_gets_an_answer(open_page):
    ours = pack(files.finish('[[lifting]]\nunit = "kg"\nlift = "(strength)d100"', "Ours"))
    party = "&member=a:18" * 12
    page = open_page(f"/lifting?house={ours}&system=house-1&tab=party&weight=100&units=metric{party}")
    assert "cannot be worked out" not in page.text
    assert "10,908" in page.text  # 216 dice at 50.5 each


def test_a_rule_that_fails_above_the_tabs_leaves_share(open_page):
    draft = files.blank_draft("falling", False).replace("damage >= hp", "damage / (hp - 7) >= 1")
    page = open_page(f"/falling?house={pack(files.finish(draft, 'Ours'))}&system=house-1&hp=7")
    assert "cannot be worked out" in page.text
    assert has_share(page)


def test_a_designer_copies_a_whole_game_and_edits_its_missiles_and_prices(open_page):
    page = press(press(open_page("/house-rules?system=dnd-5e"), "house-copy-game"), "house-copy-game")
    assert len(page.settings.house) == 1
    page = type_in(press(page, "edit-house-1-missiles"), "missiles-longest", "100")
    page = press(press(page, "house-keep-it"), "edit-house-1-pointbuy")
    page = type_in(page, "file", page.settings.edited.replace("budget = 27.0", "budget = 32"))
    (text,) = press(page, "house-keep-it").settings.house
    link = f"system=house-1&units=imperial&house={pack(text)}"
    assert "How real is Our D&D 5e?" in open_page(f"/game?{link}").app.title[0].value.replace("\\", "")
    assert open_page(f"/point-buy?{link}").settings.budget == 32
    assert open_page(f"/missiles?{link}&weapon=longbow").settings.armament.game_range_m == pytest.approx(
        30.48
    )
    # 3d6 reaches 8 in 181 rolls of 216, as in the printed game.
    assert "kills 83.8%" in open_page(f"/falling?{link}&height=30").text


def test_a_draft_that_fails_only_for_an_extreme_character_is_drawn_and_cannot_be_kept(open_page):
    # An average D&D commoner has 4 hit points, and the trial goes down to 1.
    page = type_in(open_page("/house-rules?tab=edit"), "falling-dead", "damage / (hp - 1) >= 2")
    assert "Our falling rule misses real life by" in page.text
    assert "hp = 1" in page.text
    assert "This rule was not kept" in press(page, "house-keep-it").text
    assert not page.settings.house


@pytest.mark.parametrize("formula", ["damage / (hp - 4) >= 2", "damage >=", "1000d1000 > height * 1000d1000"])
def test_a_draft_that_cannot_be_drawn_says_so(open_page, formula):
    page = type_in(open_page("/house-rules?tab=edit"), "falling-dead", formula)
    assert "Your rule has a mistake, so it is not drawn." in page.text


def test_a_draft_that_breaks_its_chart_can_still_be_corrected(open_page):
    page = open_page("/house-rules?tab=edit&topic=pointbuy&system=gurps-4e")
    draft = re.sub(r"(?m)^\[\[pointbuy\]\]$", '[[pointbuy]]\nroll = { rule = "level" }', page.settings.edited)
    page = type_in(page, "file", draft)
    assert "which the skill rule does not have" in page.text
    assert page.boxes["house-rules-file"]["text"] == draft
