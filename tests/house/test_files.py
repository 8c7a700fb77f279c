import tomllib

import pytest

from core.falling.grading import grade
from core.house import files
from core.house.faults import RuleError
from core.house.fit_falling import fit_roll
from core.house.forms import Form
from core.house.games import fault_in, house_game, house_games
from core.house.lookups import lookups, with_rows
from core.house.offers import Kit
from core.packing import pack
from core.rules import games
from core.rules.files import DATA
from ui.falling.settings import FallingSettings


def test_a_downloaded_file_loads_unchanged_from_the_systems_folder(tmp_path, monkeypatch):
    offer = fit_roll(Kit((6,)), "imperial")[-1]
    text = files.for_download(files.finish(offer.draft, 'Åsa\'s "falls"'))
    (tmp_path / "systems").mkdir()
    (tmp_path / "systems" / files.file_name("Åsa's falls")).write_text(text, "utf-8")
    monkeypatch.setattr(games, "DATA", tmp_path)
    (game,) = games.printed_games.__wrapped__()
    assert game.name == 'Åsa\'s "falls"'
    assert game.falling[0].summary.startswith("To survive a fall, roll")
    assert grade(game.falling[0]).gap == pytest.approx(offer.gap)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
    ],
)
def test_a_file_saved_by_another_system_is_the_same_file(rule_file, saved):
    text = rule_file("falling", 'dead = """\n3d6\n< height"""', name="Åsa")
    assert files.read_upload(saved(text).encode()) == (text, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_an_upload_is_read_in_the_encoding_that_it_was_saved_in(rule_file, encoding):
    text = rule_file("falling", 'dead = "3d6 < height"', name="Ada’s “gritty” falls")
    assert files.read_upload(text.encode(encoding)) == (text, [])


@pytest.mark.parametrize(
    ("data", "says"),
    [(bytes(range(256)) * 4, "not a text file"), (b"#" * 40_000, "over 32,000")],
    ids=["binary", "long"],
)
def test_an_upload_that_cannot_be_read_says_why(data, says):
    with pytest.raises(RuleError, match=says):
        files.read_upload(data)


def test_an_upload_keeps_every_topic():
    text, left_out = files.read_upload((DATA / "systems" / "gurps-4e.toml").read_bytes())
    assert (fault_in(text), left_out) == (None, [])
    assert {"falling", "lifting", "skills", "pointbuy", "missiles"} <= set(house_game(text).topics)


def test_keeping_under_a_known_name_updates_that_rule_in_its_place(rule_file):
    first, second = (rule_file("falling", 'dead = "0"', name=name) for name in ("One", "Two"))
    kept, place = files.keep((first, second), rule_file("lifting", 'lift = "50"', name="one"))
    kept, _ = files.keep(kept, rule_file("falling", 'dead = "1"', name="One"))
    one, two = house_games(kept)
    assert (place, one.falling[0].dead, one.lifting[0].lift, two.id, two.name) == (
        0,
        "1",
        "50",
        "house-2",
        "Two",
    )


def test_a_rule_past_the_twentieth_is_refused(rule_file):
    *twenty, another = (rule_file("falling", 'dead = "0"', name=f"Rule {number}") for number in range(21))
    with pytest.raises(RuleError, match="holds 20"):
        files.keep(twenty, another)


def test_a_deleted_or_refused_rule_does_not_hand_its_id_to_the_next(rule_file):
    first, second = (rule_file("falling", 'dead = "0"', name=name) for name in ("One", "Two"))
    link = {"house": [pack(first), pack(second)], "system": ["house-2"], "compare": ["house-1", "brp"]}
    settings, _ = FallingSettings.from_link(link)
    deleted, notices = FallingSettings.from_link(
        settings.changed(house=files.delete(settings.house, 0)).to_link()
    )
    assert (deleted.game.name, deleted.compare, notices) == ("Two", ("brp",), [])
    refused, notices = FallingSettings.from_link(link | {"house": [pack(first + "oops"), pack(second)]})
    assert (refused.game.name, refused.compare) == ("Two", ("brp",))
    assert "An = is missing" in notices[0]
    assert "compare=house-1" in notices[1]


def test_a_further_weight_is_edited_and_removed_like_any_formula(rule_file):
    form = Form.of(rule_file("lifting", 'lift = "9"', 'loads."Max. load" = { 3 = 30 }'), "lifting")
    assert form.text(key := form.formula_keys[-1]) == "lookup(strength, {3: 30})"
    assert tomllib.loads(form.with_text(key, "5"))["lifting"][0]["loads"] == {"Max. load": "5"}
    assert "loads" not in form.with_text(key, "")


def test_a_half_typed_table_stays_a_table():
    rows = (("3", "max(30, d6)"), ("", "45"), ("9", ""))
    formula = with_rows("2 * lookup(floor(strength / 2), {1: 10}) + 1", 0, rows)
    assert [(table.of, table.rows) for table in lookups(formula)] == [("floor(strength / 2)", rows)]


def test_a_table_in_a_file_is_edited_as_rows(rule_file):
    form = Form.of(rule_file("lifting", "lift = { 3 = 30, 9 = 60 }"), "lifting")
    assert lookups(form.text("lift"))[0].rows == (("3", "30"), ("9", "60"))


def test_half_typed_traits_are_kept_and_named_values_survive(rule_file):
    strength = 'strength = { label = "Die", default = 1, min = 1, max = 2, names = { 1 = "d4", 2 = "d6" } }'
    form = Form.of(rule_file("lifting", 'lift = "9"', strength), "lifting")
    rows = (("strength", "Might", 2, 1, 2), (None, "Size", None, None, None), (None, None, 3, None, None))
    edited = form.with_traits(rows)
    assert Form.of(edited, "lifting").trait_rows == rows
    assert tomllib.loads(edited)["lifting"][0]["strength"]["names"] == {"1": "d4", "2": "d6"}
