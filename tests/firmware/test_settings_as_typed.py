"""Values as people type them."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playing import each, faults, phase, text
from shutbox import Rules, legal_moves
from shutbox_firmware.cli import main
from shutbox_firmware.settings.addresses import listening_place
from shutbox_firmware.settings.definitions import SECTIONS, definitions
from shutbox_firmware.settings.file import SettingsError, load_settings
from visiting import PIN, WEB, call


@pytest.fixture
def read(settings_file):
    return lambda text: load_settings(settings_file(text))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('"mqtt://192.168.1.9:1884"', ("192.168.1.9", 1884, False)),
        ("mqtt://192.168.1.9/", ("192.168.1.9", 1883, False)),
        ("tcp://pub", ("pub", 1883, False)),
        ("MQTTS://pub.lan", ("pub.lan", 8883, True)),
        ("192.168.1.9", ("192.168.1.9", 1883, False)),
        ("pub\ntls = true", ("pub", 8883, True)),
        ('"::1"', ("::1", 1883, False)),
        ('"[fd00::9]"', ("fd00::9", 1883, False)),
        ("[fd00::9]", ("fd00::9", 1883, False)),
        ("[fd00::9]:1884 # ours", ("fd00::9", 1884, False)),
        ('"mqtt://[::1]:1884"', ("::1", 1884, False)),
    ],
)
def test_the_broker(read, typed, meant):
    settings = read(f"[link]\nbroker = {typed}")
    assert settings.link.broker_address == meant
    assert settings.warnings == ()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("true", ("0.0.0.0", 8080)),
        ("enabled", ("0.0.0.0", 8080)),
        ("Yes", ("0.0.0.0", 8080)),
        ("9000", ("0.0.0.0", 9000)),
        ("127.0.0.1", ("127.0.0.1", 8080)),
        ('"http://0.0.0.0:9000/"', ("0.0.0.0", 9000)),
        ('"::1"', ("::1", 8080)),
    ],
)
def test_where_to_listen(read, typed, meant):
    assert listening_place(read(f"[web]\nlisten = {typed}").web.listen) == meant


@pytest.mark.parametrize(
    "typed", ["Ann, Bob", "Ann,Bob, # us", '"Ann", "Bob"', '"Ann, Bob"', "\u201cAnn\u201d, 'Bob'"]
)
def test_a_list_needs_no_brackets(read, typed):
    assert read(f"[table]\nnames = {typed}").table.names == ("Ann", "Bob")


@pytest.mark.parametrize("typed", ['Ann, "", Cy', "Ann, , Cy"])
def test_a_gap_in_the_names_keeps_its_seat(read, typed):
    assert read(f"[table]\nnames = {typed}").table.names == ("Ann", "", "Cy")


@pytest.mark.parametrize("typed", ["no", "No", "disabled", "false"])
def test_no_is_not_a_host(read, typed):
    settings = read(f"[web]\nlisten = {typed}\n[link]\nbroker = {typed}")
    assert settings.web.listen is None
    assert settings.link.broker is None


def test_a_hard_space_in_a_name_is_a_space(read):
    assert read('[wifi]\nname = "Snug\u00a0Bar"').wifi.name == "Snug Bar"


def test_one_item_needs_no_list(read):
    settings = read("[table]\nnames = O'Neill\n[pins]\ninverted_lids = 3")
    assert settings.table.names == ("O'Neill",)
    assert settings.pins.inverted_lids == (3,)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ab#cd", "ab#cd"),
        ("007  # the pub's", "007"),
        ("0x1F", "0x1F"),
        ("a = b", "a = b"),
        ("'\u201cab\u201d'", "\u201cab\u201d"),
        ("'''it's \u201cab\u201d'''", "it's \u201cab\u201d"),
        ('"ab # cd" # ours', "ab # cd"),
        ("\u201cab#cd\u201d", "ab#cd"),
        ('"none"', "none"),
        ('"false"', "false"),
        ("Off", "Off"),
        ("007", "007"),
        ("a,b;\u201cc\u00a0d", "a,b;\u201cc\u00a0d"),
        (r"'a\tb'", r"a\tb"),
        ("False # none yet", None),
        ('""', None),
    ],
)
def test_a_password_is_read_whole(read, typed, meant):
    settings = read(f"[link]\nuser = pub\nPassword = {typed}")
    assert settings.link.password == meant
    assert settings.warnings == ()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("password = #sesame", "put it in 'single quotes'"),
        ("password = open #sesame", "put it in 'single quotes'"),
        ("password = open # sesame", "put it in 'single quotes'"),
        ("password = 2718#sesame", "put it in 'single quotes'"),
        ("password = false#sesame", "put it in 'single quotes'"),
        ('password = \u201csesame"', "put it in 'single quotes'"),
        ("password = sesame\npassword = sesame2", "line 4: .*set twice"),
        ('tls = {password = "sesame"}', "must be a single value"),
        ("password =", "for none, write false"),
        ('password = "\u201d#\u201csesame\u201d', "put it in 'single quotes'"),
        ("sesame==", "line 3: there is no such key"),
        ("[sesame]", "line 3: there is no such section"),
        ("[web]\nlisten = http://pub:sesame@pub.lan", "listen must be"),
        ('password = "open"sesame', "put it in 'single quotes'"),
        (r'password = "open\sesame"', "put it in 'single quotes'"),
        ('password = ["sesame"]', "must be text in quotes"),
        ("broker = mqtt://pub:sesame@192.168.1.9", "give them as user and password"),
        ("password sesame==", "line 3: .*did you mean 'password'"),
        ('password: "sesame"', "line 3: .*an = after it"),
        ("pasword sesame==", "did you mean 'password'"),
        ("pasword: sesame", "line 3"),
        ('pasword = "sesame', "line 3"),
        ("sesame", "line 3"),
        ("[web]\npin = 12 #sesame", "put it in 'single quotes'"),
        ("broker = 1883.0", "must be a host"),
        ("broker = ws://pub", "can start with mqtt://"),
        ("broker = 1883", '"192.168.1.9:1883"'),
        ("broker = true", "must be a host"),
        ("broker = pub:0", "must be a host"),
    ],
)
def test_what_cannot_be_read_is_refused_and_no_secret_is_repeated(read, line, cause):
    with pytest.raises(SettingsError, match=cause) as refusal:
        read(f"[link]\nuser = pub\n{line}")
    assert "sesame" not in str(refusal.value)


@pytest.mark.parametrize(
    ("settings", "warning"),
    [
        ("[game]\nrounds = 1000000", "rounds can be 9999 at most"),
        ("[game]\nends = target\ntarget = 999999999999999999", "target can be 9999 at most"),
        ('[table]\nnames = ["Ann", "ann"]', "gives seat 2 another seat's name"),
        ('[table]\nnames = ["p2"]', "gives seat 1 another seat's name"),
        ('[web]\npin = "off"', "the settings page is closed"),
        ('[link]\npassword = "none"', "needs a user"),
        ('[link]\nuser = pub\npassword = "sesame "', "ends with a space"),
        ('[link]\nuser = pub\npassword = "sesame\\t7"', "To keep a backslash"),
        ('[web]\nlisten = "\u00e9..1:8080"', "not a host's name or address"),
    ],
)
def test_a_doubtful_file_starts_the_box_with_a_warning(
    make_box, settings_file, capsys, settings, warning
):
    box = make_box(settings)
    assert warning in faults(box)
    assert "sesame" not in faults(box)
    assert "Check the settings" in text(box) or "No scoreboard" in text(box)
    box.tap()
    assert phase(box) == "ready"
    assert len({name.casefold() for name in each(box, "name")}) == 2
    assert main(["check-config", str(settings_file(settings))]) == 0
    assert warning in capsys.readouterr().err


@pytest.mark.parametrize(
    "line",
    [
        "[link]\nname = Red password sesame", "[link]\nuser = bob pasword = sesame",
        "[link]\nuser = bob pwd: sesame", "[link]\ntls = true pasword: sesame",
        "[web]\nhosts = pub.lan pin sesame", "[web]\nlisten = no pin: sesame",
        "[game]\nname = pub password sesame", "[link]\nuser = pub, password = sesame",
        '[link]\nuser = "pub" password = "sesame"', "[table]\nnames = Ann, pin sesame",
    ],
)  # fmt: skip
def test_a_secret_on_another_keys_line_is_refused(read, line):
    with pytest.raises(SettingsError, match=r"line 2: .*another key after it") as refusal:
        read(line)
    assert "sesame" not in str(refusal.value)


def test_a_name_in_quotes_is_not_taken_for_a_secret(read):
    settings = read('[table]\nnames = Ann, "Pin Lee"\n[link]\nname = "High Pass 2"')
    assert settings.table.names == ("Ann", "Pin Lee")
    assert settings.link.name == "High Pass 2"


def test_an_ipv6_address_and_port_with_no_brackets_is_still_read(read):
    settings = read('[link]\nbroker = "fd00::9:1883"')
    assert settings.link.broker_address == ("fd00::9", 1883, False)
    assert "[square brackets]" in settings.warnings[0]


@pytest.mark.parametrize(
    ("typed", "warning"),
    [("192.168.1.999", "not a host's name"), ("mqtts://pub\ntls = false", "so TLS is on")],
)
def test_a_doubtful_broker(read, typed, warning):
    assert warning in read(f"[link]\nbroker = {typed}").warnings[0]


ODD_VALUES = [[], ["pub"], [[1]], {}, {"a": 1}, "no", 1.5, -1, 10**200, None]


@pytest.mark.parametrize("key", vars(Rules()))
def test_every_rule_refuses_what_it_cannot_be(make_box, key):
    box = make_box(WEB)
    for value in ODD_VALUES:
        if (key, value) == ("target", None):
            continue
        with pytest.raises(ValueError, match=key):
            Rules(**{key: value})
        status, words = call(box, "/api/settings", {"game": {key: value}, "table": {}}, PIN)
        assert status == (200 if (key, value) == ("outright", "no") else 400), words


def test_the_library_refuses_what_cannot_be_hashed():
    with pytest.raises(ValueError, match="name must be one of"):
        Rules.named(["pub"])
    with pytest.raises(ValueError, match="there is no lid"):
        legal_moves([[1]], (1, 1))


KEYS = [(section, key) for section in SECTIONS for key in definitions(section)]
VALUES = st.recursive(
    st.sampled_from(["true", "false", '"pub"', "0", "1e999", "nan", "1979-05-27", "9" * 300])
    | st.text("ab:/[]#,.'\"\\1 ", max_size=8),
    lambda item: (
        st.lists(item, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | item.map(lambda value: f"{{a = {value}}}")
    ),
    max_leaves=3,
)


@given(VALUES)
@pytest.mark.slow
def test_no_value_of_any_key_gives_a_traceback(tmp_path, value):
    for section, key in KEYS:
        (path := tmp_path / "shutbox.toml").write_text(f"[{section}]\n{key} = {value}")
        with contextlib.suppress(SettingsError):
            assert load_settings(path).game.rounds <= 9999
