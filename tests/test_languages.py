"""Each language is one .po file, and the box speaks it."""

import codecs
import gettext
import io
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import catalogue
from listening import heard
from playing import (
    faults,
    lift_all,
    menu,
    over_time,
    pick,
    play,
    score,
    start_and_throw,
    text,
    throw,
)
from proofreading import LONGER, Proofreader
from shutbox.wording.words import OWN_NAME, TAG, meaning
from shutbox_firmware.settings import languages
from shutbox_firmware.settings.file import load_settings

TRANSLATED = languages.tags()[1:]
POLISH = """msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 "
"|| n%100>=20) ? 1 : 2);\\n"

msgctxt "this language's name in itself, such as Deutsch"
msgid "English"
msgstr "Polski"

msgid "{count} player"
msgid_plural "{count} players"
msgstr[0] "{count} gracz"
msgstr[1] "{count} gracze"
msgstr[2] "{count} graczy"

#, fuzzy
#| msgid "Tap to roll"
msgid "Tap the button to play"
msgstr "Rzuć"

#~ msgid "Classic"
#~ msgstr "Stary"

msgid "{name}'s turn"
msgstr "Gra {imie}"
"""


def file_of(tag):
    return languages.FOLDER / f"{tag}.po"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Return a function that adds a language's file to a copy of the folder."""
    folder = shutil.copytree(languages.FOLDER, tmp_path / "languages")

    def forget():
        for remembered in languages.words_for, languages.own_names:
            remembered.cache_clear()

    def add(tag, content):
        (folder / f"{tag}.po").write_bytes(content)
        monkeypatch.setattr(languages, "FOLDER", folder)
        forget()

    yield add
    forget()


def test_there_are_four_and_each_is_named_in_itself():
    wanted = {"en": "English", "de": "Deutsch", "es": "Español", "fr": "Français"}
    assert wanted.items() <= languages.own_names().items()
    assert [languages.words_for(tag)(TAG) for tag in languages.tags()] == list(languages.tags())


@pytest.mark.parametrize("tag", TRANSLATED)
def test_no_message_is_missing_or_stale(tag):
    assert list(catalogue.flaws_of(file_of(tag))) == [], "run 'make catalogue', and translate these"


def test_a_missing_a_stale_and_a_spoilt_message_are_found(tmp_path):
    (file := tmp_path / "pl.po").write_text(POLISH + '\nmsgid "Gone"\nmsgstr "Nie ma"\n', "utf-8")
    assert set(catalogue.flaws_of(file)) >= {
        "missing: 'Classic'",
        "stale: 'Gone'",
        "not translated: 'Tap the button to play'",
        'other arguments: "{name}\'s turn"',
    }


@pytest.mark.parametrize("layout", ["--no-wrap", "--indent"])
@pytest.mark.parametrize("tag", TRANSLATED)
def test_the_box_reads_each_file_as_gettext_does(tag, layout, install, program):
    def output_of(tool, *options):
        command = [program(tool), *options, "-o", "-", file_of(tag)]
        return subprocess.run(command, capture_output=True, check=True).stdout

    theirs = gettext.GNUTranslations(io.BytesIO(output_of("msgfmt")))
    name = languages.own_names()[tag]
    install(tag, output_of("msgcat", layout))
    say = languages.words_for(tag)
    assert languages.own_names()[tag] == name != tag
    for message in list(catalogue.read(catalogue.TEMPLATE))[1:]:
        if message.pluralizable:
            unfilled = {name: f"{{{name}}}" for name in re.findall(r"{(\w+)}", message.id[1])}
            for count in 0, 1, 2, 100:
                wanted = theirs.ngettext(*message.id, count)
                assert say.plural(*message.id, count, **unfilled) == wanted
        elif message.context:
            wanted = theirs.pgettext(message.context, message.id)
            assert say.template(meaning(message.context, message.id)) == wanted
        else:
            assert say.template(message.id) == theirs.gettext(message.id)


@pytest.mark.parametrize("form", ["", "{liczba} graczy", "{count graczy"])
def test_a_plural_with_one_unusable_form_is_shown_in_english(install, form):
    install("pl", POLISH.replace("{count} graczy", form).encode())
    say = languages.words_for("pl")
    assert say(OWN_NAME) == "Polski"
    assert say.plural("{count} player", "{count} players", 2) == "2 players"


def test_a_file_that_cannot_be_compiled_is_logged_and_shown_in_english(install, caplog):
    install("pl", POLISH.replace("n==1 ?", "n is 1 ?").encode())
    assert languages.words_for("pl")(OWN_NAME) == "English"
    assert "pl.po cannot be read" in caplog.text


def test_the_game_loop_can_list_and_choose_languages_without_reading_a_file(install, monkeypatch):
    install("pl", POLISH.encode())
    languages.words_for("en")  # Assembling a box does this.
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_text", lambda *_, **__: pytest.fail("a file was read"))
        assert languages.own_names()["pl"] == "Polski"
        say = languages.words_for("pl")
    assert say(OWN_NAME) == "Polski"


def test_the_rules_cards_are_up_to_date():
    for file, card in catalogue.rules_cards():
        assert file.read_text(encoding="utf-8") == card, "run 'make catalogue'"


@pytest.mark.parametrize(
    "saved",
    [
        POLISH.encode(),
        codecs.BOM_UTF8 + POLISH.replace("\n", " \r\n").rstrip().encode(),
        POLISH.replace('"Plural', '"Content-Type: text/plain; charset=ASCII\\n"\n"Plural').encode(),
    ],
    ids=["clean", "from Notepad", "with a wrong charset"],
)
def test_one_new_file_is_a_language_in_the_settings_and_the_menu(install, make_box, saved):
    install("pl", saved)
    box = make_box('[table]\nlanguage = "Polski"')
    assert "Classic, 3 rounds. 2 gracze." in text(box)
    box.shut(5)
    assert "5 graczy" in text(box)
    assert "Tap the button to play" in text(box)  # A fuzzy message is not used.
    menu(box, 7)
    assert "5 Polski (chosen)" in text(box)
    box.tap()
    lift_all(box)
    box.tap()
    assert "P1's turn" in text(box)  # A message with a wrong argument is not used.


@pytest.mark.parametrize("word", ["FR", "fr-CA", "fr_FR.UTF-8", " français ", "Franc\u0327ais"])
def test_a_language_is_known_however_it_is_typed(settings_file, word):
    assert load_settings(settings_file(f'[table]\nlanguage = "{word}"')).table.language == "fr"


@pytest.mark.parametrize("value", ['"it"', '"../de"', '""', "3", "true"])
def test_any_other_is_refused_with_those_that_there_are(settings_file, value):
    with pytest.raises(ValueError, match=r"language must be .*de.*es.*fr"):
        load_settings(settings_file(f"[table]\nlanguage = {value}"))


def test_the_menu_changes_it_in_play_on_one_box_of_two_and_it_outlasts_a_power_cut(make_box):
    ours, theirs = boxes = [make_box("[table]\nvoice = true") for _ in range(2)]
    german = languages.words_for("de")
    for box in boxes:
        start_and_throw(box, 4, 4)
    menu(ours, 7)
    assert "1 English (chosen). 2 Deutsch. 3 Español. 4 Français." in text(ours)
    pick(ours, 2)
    assert german("Player {seat}", seat=1) in ours.said[-1]
    assert "Noch 5" in heard(ours, "shut", 3)
    assert "Need 5" in heard(theirs, "shut", 3)
    assert (ours.screen() != theirs.screen(), "Need" in text(ours)) == (True, False)
    ours.power_cycle()
    assert text(ours).startswith(german("Carry on?"))


@pytest.mark.parametrize("tag", languages.tags())
def test_each_page_of_the_menu_is_shown_all_at_once(make_box, tag):
    box = make_box(f'[game]\nrounds = 10\n[table]\nlanguage = "{tag}"')
    box.hold()
    for page in range(2, 9):
        pick(box, page)
        assert len(set(over_time(box, lambda box: box.screen().tobytes(), 4))) == 1, text(box)
        pick(box, 9)


def test_a_stored_language_that_this_box_lacks_is_played_in_english(install, make_box):
    install("pl", POLISH.encode())
    box = make_box()
    menu(box, 7, 5)
    assert "gracze" in text(box)
    (languages.FOLDER / "pl.po").unlink()
    install("de", file_of("de").read_bytes())
    box.power_cycle()
    assert "2 players" in text(box)
    assert faults(box) == ""


def test_seats_that_the_box_names_are_shown_in_its_language_and_stored_in_english(make_box):
    box = make_box('[game]\nplayers = 1\n[table]\nlanguage = "fr"\nrival = "easy"')
    start_and_throw(box, 4, 4)
    box.shut(3)
    assert [player["name"] for player in box.status()["players"]] == ["P1", "Box (easy)"]
    assert "J1" in text(box)
    assert "easy" not in text(box)


def test_tenths_have_a_comma_in_german(make_box):
    box = make_box('[table]\nlanguage = "de"\nreview = true')
    box.tap()
    play(box, ((5, 6), (1, 2, 3, 5)))
    throw(box, 1, 2)
    assert "11,6" in text(box)


def test_the_log_stays_in_english(make_box, caplog):
    box = make_box('[table]\nlanguage = "es"')
    box.unplug_display()
    box.wait(5)
    assert "No display answers" in caplog.text
    assert "No display" not in faults(box) != ""


@pytest.mark.long_lines
def test_a_line_that_is_too_long_is_shown_in_parts(box):
    box._service.say = LONGER
    box.shut(1, 2)  # "One lid only: lift the rest" fills the line in English.
    assert len(set(over_time(box, lambda box: box.screen().tobytes(), 3))) == 2


def test_a_translation_that_is_too_long_is_found(install, box):
    too_long = (
        """msgid "Can't make {target}"\nmsgstr "Z tych klapek nie da się zrobić {target}"\n"""
    )
    install("pl", too_long.encode())
    box.tap()
    score(box, 43)
    (proofreader := Proofreader()).read(box._service.view)
    assert {flaw.partition(" needs")[0][:12] for flaw in proofreader.flaws} == {"pl: 'Z tych "}
