import pytest

from playing import each, phase, start_and_throw
from shutbox_firmware.errors import BoxError
from shutbox_firmware.settings import languages
from shutbox_firmware.settings.definitions import SECTIONS, definitions
from shutbox_firmware.settings.file import load_settings
from shutbox_firmware.settings.sections import Settings


def test_an_empty_file_gives_the_defaults(settings_file):
    assert load_settings(settings_file("")) == load_settings(None) == Settings()


def test_any_key_overrides_the_named_game(settings_file):
    game = load_settings(settings_file('[game]\nname = "pub"\noutright = false')).game
    assert game.one_die == "choice"
    assert game.outright is False


def test_the_pins_can_be_moved(make_box):
    box = make_box("[pins]\nbutton = 19\nbuzzer = false\nlids = [7, 17, 27, 22, 10, 9, 11, 5, 6]")
    assert box.button_pin.info.name == "GPIO19"
    assert box.lid_pin(1).info.name == "GPIO7"
    start_and_throw(box, 1, 2)
    box.shut(1, 2)
    assert phase(box) == "ok"


@pytest.mark.parametrize("pull", ["up", "down", "none"])
def test_each_input_has_its_own_polarity(make_box, pull):
    box = make_box(f'[pins]\ninverted_lids = [3]\ninverted_button = true\npull = "{pull}"')
    assert box.status()["pending"] == []
    assert box.lid_pin(3).state == 0
    assert box.button_pin.state == 0
    box.lid_pin(3).drive_high()
    box.wait(0.1)
    box.tap()
    assert len(each(box, "name")) == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[game]\nplayers = 10", r"\[game\] players must be a whole number, from 1 to 9, not 10"),
        ("[game]\nrounds = 0", "rounds must be a whole number, from 1 to 9999"),
        ("[game]\nrounds = true", "rounds must be a whole number"),
        ("[game]\nruonds = 2", "did you mean 'rounds'"),
        ("[gaem]", "did you mean 'game'"),
        ("game = 3", "must be a section"),
        ('[game]\nname = "poker"', "name must be one of classic, two-dice"),
        ('[game]\nscoring = "digital"\nends = "target"', "digital"),
        ('[game]\nscoring = "digital"\nchips = "difference"', "digital"),
        ("[pins]\nbutton = 4", "GPIO 4 is used twice: for lid 1 and for the button"),
        ("[pins]\nbutton = 3", "I2C"),
        ("[pins]\nbutton = 40", "from 0 to 27"),
        ("[pins]\nlids = [4, 17]", "lids has 2 pins, for a box of 9 lids"),
        ("[pins]\nlids = 4", "must be a list"),
        ("[display]\nrotation = 90", "rotation must be one of 0, 180"),
        ("[display]\naddress = 0x78", "0x3C or 0x3D"),
        (f'[table]\nnames = ["{"W" * 61}"]', "at most 60 characters"),
        ("[game]\n\nplayers 2", "line 3"),
    ],
)
def test_a_bad_file_gets_one_line_that_names_the_cause(settings_file, text, cause):
    with pytest.raises(BoxError, match=cause) as caught:
        load_settings(settings_file(text))
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("section", "key", "limits"),
    [
        (section, key, definition.limits)
        for section in SECTIONS
        for key, definition in definitions(section).items()
        if definition.limits
    ],
)
def test_the_limits_that_the_manual_gives_are_kept(settings_file, section, key, limits):
    least, most = limits
    for value in least, most or least:
        settings = load_settings(settings_file(f"[{section}]\n{key} = {value}"))
        assert getattr(getattr(settings, section), key) == value
    with pytest.raises(BoxError, match=f"{key} must be a whole number"):
        load_settings(settings_file(f"[{section}]\n{key} = {least - 1}"))


@pytest.mark.parametrize("tag", languages.tags()[1:])
def test_the_help_on_the_settings_page_is_translated(tag):
    say = languages.words_for(tag)
    fields = definitions("game") | definitions("table")
    assert [key for key, each in fields.items() if say(each.help) == each.help != ""] == []


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BoxError, match=r"nowhere\.toml: cannot read"):
        load_settings(tmp_path / "nowhere.toml")
