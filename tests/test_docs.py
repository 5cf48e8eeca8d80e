import re
from pathlib import Path

import pytest

import settings_reference
from shutbox import Rules
from shutbox.play import rival
from shutbox.variants import GAMES, VARIANTS, offered
from shutbox_firmware.settings.definitions import SECTIONS, definitions
from shutbox_firmware.settings.file import load_settings

ROOT = Path(__file__).parents[1]
PATTERNS = "README.md", "docs/*.md", "firmware/*.md", "hardware/**/*.md"
PAGES = [page for pattern in PATTERNS for page in sorted(ROOT.glob(pattern))]


def examples(language):
    return [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, code in enumerate(
            re.findall(f"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
        )
    ]


@pytest.mark.parametrize("code", examples("python"))
def test_each_example_runs_and_prints_what_its_comments_say(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", code)


@pytest.mark.parametrize("text", examples("toml"))
def test_each_example_of_settings_is_taken(text, settings_file):
    assert load_settings(settings_file(text)) != load_settings(None)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_to_a_heading_find_it(page):
    text = page.read_text(encoding="utf-8")
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", text):
        target = (page.parent / (file or page.name)).read_text(encoding="utf-8")
        headings = re.findall(r"(?m)^#+ (.*)", target.lower())
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_every_setting_is_in_the_table():
    page = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
    for section in SECTIONS:
        table = page.split(f"## `[{section}]`")[1].split("\n## ")[0]
        assert [key for key in definitions(section) if f"| `{key}` |" not in table] == []


def test_the_example_file_and_the_manuals_tables_are_not_stale():
    example, manual = settings_reference.EXAMPLE, settings_reference.MANUAL
    assert example.read_text("utf-8") == settings_reference.example_file(), "run `make settings`"
    assert manual.read_text("utf-8") == settings_reference.manual(), "run `make settings`"


def test_every_game_and_variant_is_named():
    words = re.findall(r"[\w-]+", (ROOT / "docs/games.md").read_text(encoding="utf-8"))
    values = [*GAMES, *(value for key in VARIANTS for value in offered(key))]
    assert [value for value in values if value not in words] == []


@pytest.mark.parametrize("name", GAMES)
def test_the_rivals_averages_are_right(name):
    averages = (
        f"{rival.average_of(level, Rules.named(name)):.4f}" for level in rival.BEST_MOVE_CHANCE
    )
    row = f"| `{name}` | {' | '.join(averages)} |"
    assert row in (ROOT / "docs/rival.md").read_text(encoding="utf-8")
