"""A topic is registered in two files, and the pages that span topics ask it for the rest."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from core.rules.findings import findings
from ui.topics import TOPICS

ROOT = Path(__file__).parents[1]
SPANNING = [
    *(path for folder in ("ui/home", "ui/screen") for path in sorted((ROOT / folder).glob("*.py"))),
    *(ROOT / f"pages/{name}.py" for name in ("home", "game", "screen", "sources")),
    *(
        ROOT / f"{name}.py"
        for name in ("ui/sources", "ui/sitemap", "benchmarks/__main__", "benchmarks/painting")
    ),
]
# Its files are fenced with tildes, since test_docs.py takes any TOML between backticks for a game of today's topics.
GUIDE = re.findall(
    r"^`(\S+)`:\n\n~~~(\w+)\n(.*?)^~~~", (ROOT / "docs/adding-a-topic.md").read_text("utf-8"), re.M | re.S
)
SHOW_PAGES = """
import json
import sys
from streamlit.testing.v1 import AppTest

for address in sys.argv[1:]:
    app = AppTest.from_string(
        f"from ui import shell; from ui.kit.visit import enter; enter({address!r}); shell.run_page({address!r})",
        default_timeout=60,
    )
    app.query_params.update({"system": "circus"} | ({"tab": "juggling"} if address == "sources" else {}))
    assert not app.run().exception, app.exception[0].message
    scripts = [json.loads(element.proto.bytes) for element in app.get("bidi_component")]
    print(ascii([app.title[0].value, *(element.proto.body for element in app.get("html")), *scripts]))
"""


def python(folder, *arguments):
    return subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)


def copy_with_example(folder, without=""):
    """The project, after following the guide. In a diff, each added line goes below the line before it."""
    for part in ("benchmarks", "core", "data", "pages", "ui"):
        shutil.copytree(ROOT / part, folder / part)
    for name, language, text in GUIDE:
        path = folder / name
        if name == without:
            continue
        if language == "diff":
            source = path.read_text("utf-8")
            for above, added in re.findall(r"^ (.*\n)((?:\+.*\n)+)", text, re.M):
                assert source.count(above) == 1, above
                source = source.replace(above, above + re.sub(r"(?m)^\+", "", added))
            text = source
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
    return folder


@pytest.mark.parametrize("path", SPANNING, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_code_that_spans_topics_neither_imports_nor_names_one(path):
    words = set()
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            words.update(node.module.split("."))
        elif isinstance(node, ast.alias):
            words.update(node.name.split("."))
        elif isinstance(node, ast.Constant):
            words.add(node.value)
    assert not words & {*TOPICS, *(topic.address for topic in TOPICS.values())}


def topics_loaded_by(code):
    result = python(ROOT, "-c", f"{code}; import sys; print(*sys.modules)")
    assert not result.returncode, result.stderr
    return {topic for topic in TOPICS if f"ui.{topic}" in result.stdout.split()}


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPICS.values(), ids=TOPICS)
def test_a_topic_s_page_loads_no_other_topic(topic):
    assert topics_loaded_by(f"from ui.shell import page_script; page_script({topic.address!r})") == {topic.id}


@pytest.mark.slow
def test_the_front_page_has_its_chart_before_it_loads_the_other_topics():
    code = "import pages.home, ui.home.findings as f; f.rule_and_story(f.findings()[0], 'metric')"
    assert topics_loaded_by(code) == {findings()[0].topic}


def test_the_guide_edits_two_files_of_code():
    edited = {name for name, _, _ in GUIDE if (ROOT / name).exists()}
    assert edited == {"core/rules/games.py", "ui/topics.py", "data/findings.toml"}


@pytest.mark.slow
def test_the_guide_s_topic_appears_everywhere(tmp_path):
    project = copy_with_example(tmp_path)
    shown = python(project, "-c", SHOW_PAGES, "juggling", "home", "game", "screen", "sources")
    assert not shown.returncode, shown.stderr
    page, home, game, screen, sources = shown.stdout.splitlines()
    # d4 + 1 has a mean of 3.5, which is 0.5 from three balls.
    assert "How many can they juggle?" in page
    assert "They juggle 3.5 balls" in page
    assert "In Circus Quest, they keep up 3.5 balls" in home
    assert "<b>Juggling</b><span>How many can they juggle?</span>" in home
    assert re.search(r'data-value="0.5"><a href="./juggling\?[^>]*><span[^>]*>A<', home)
    assert re.search(r">Juggling</a></h2>.*>A<.*is 0.5 balls from real life", game)
    assert re.search(r'id="panel-juggling".*>3.5</td>', screen)
    assert "Grades: A up to 1 balls" in sources
    assert "Circus Quest, page 3" in sources
    assert "Every grade" in python(project, "-m", "benchmarks", "juggling").stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("left_out", "place"),
    [("core/rules/games.py",) * 2, ("ui/topics.py",) * 2, ("data/notes/juggling.toml", "data/notes")],
)
def test_a_half_registered_topic_stops_any_page(tmp_path, left_out, place):
    project = copy_with_example(tmp_path, without=left_out)
    result = python(project, "-c", "from ui.sitemap import page_script; page_script('dice')")
    assert f"The topic 'juggling' is missing from {place}." in result.stderr
