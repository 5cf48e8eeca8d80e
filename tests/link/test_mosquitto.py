"""Against a real broker, on loopback."""

import json
import subprocess
from dataclasses import replace

import pytest

from competing import night
from linking import NAMES, Broker, gather, play_out, standings, until
from playing import each, faults, phase, start_and_throw, text
from shutbox.rules import Rules
from shutbox_firmware.features.competitions import night_store
from shutbox_firmware.features.competitions.draw import changes
from shutbox_firmware.features.competitions.draw.model import MOST_ENTRANTS
from shutbox_firmware.features.competitions.night import Night, as_doc
from shutbox_firmware.link.messages import MOST_BYTES
from storing import past
from visiting import WEB, room_of


@pytest.mark.slow
def test_four_boxes_agree_after_a_dead_broker_power_cuts_and_muddled_messages(
    make_box, broker, bad_network
):
    game = '[game]\nname = "canoga"\nchips = "difference"\nplayers = 1\n'
    boxes = [
        make_box(f'{game}[link]\n{broker.settings}name = "{name}"', seed=seed)
        for seed, name in enumerate(NAMES)
    ]
    gather(boxes)
    troubles = {
        20: broker.kill,
        30: boxes[2].power_cycle,
        35: broker.start,
        70: boxes[0].power_cycle,
    }
    made = play_out(boxes, Rules.named("canoga"), lambda step: troubles.pop(step, lambda: None)())
    assert troubles == {}
    assert all(standings(box) == standings(boxes[0]) for box in boxes)
    assert dict(enumerate(each(boxes[0], "scores"), 1)) == made
    assert [len(scores) for scores in made.values()] == [3] * 4


def test_a_box_leaves_a_retained_status_and_a_will(make_box, broker):
    def is_online():
        payload = broker.retained().get("shutbox/year 4/box/Red")
        return payload and json.loads(payload)["status"]["online"]

    box = make_box(f'[link]\n{broker.settings}name = "Red"\nroom = "year 4"')
    until([box], is_online)
    box.close()
    until([], lambda: is_online() is False)


@pytest.mark.slow
def test_a_wrong_password_or_no_broker_is_named_and_play_goes_on(make_box, broker):
    box = make_box(f"[link]\n{broker.settings.replace('s3cret', 'guess')}")
    until([box], lambda: "refuses this box" in faults(box))
    broker.kill()
    other = make_box(f"[link]\n{broker.settings}")
    until([other], lambda: "does not answer" in faults(other))
    start_and_throw(other, 4, 4)
    assert phase(other) == "choose"
    broker.start()
    until([other], lambda: not faults(other))


def test_tls_trusts_only_the_authority_that_it_is_given(make_box, program, tmp_path, monkeypatch):
    certificate, key = tmp_path / "broker.crt", tmp_path / "broker.key"
    request = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=broker -addext subjectAltName=IP:127.0.0.1"
    )
    command = [program("openssl"), *request.split(), "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    broker = Broker(program, tmp_path, f"certfile {certificate}\nkeyfile {key}")
    try:
        trusting = f"[link]\n{broker.settings}ca_file = '{certificate}'\n"
        gather([make_box(f'{trusting}name = "{name}"') for name in NAMES[:2]])
        wary = make_box(f"[link]\n{broker.settings}tls = true")
        until([wary], lambda: "certificate is not trusted" in faults(wary))

        # As in the service's unit: no file of all the authorities, only the folder of them.
        subprocess.run([program("openssl"), "rehash", tmp_path], check=True, capture_output=True)
        monkeypatch.setenv("SSL_CERT_FILE", "/dev/null")
        monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
        by_the_system = f'[link]\n{broker.settings}tls = true\nroom = "other"\n'
        gather([make_box(f'{by_the_system}name = "{name}"') for name in NAMES[:2]])
    finally:
        broker.kill()


@pytest.mark.parametrize("plays_alone_meanwhile", [False, True])
@pytest.mark.slow
def test_a_broker_that_remembers_an_old_offer_costs_no_turn(
    make_box, broker, tmp_path, plays_alone_meanwhile
):
    def make(name):
        settings = f'{WEB}[game]\nplayers = 1\nrounds = 1\n[link]\n{broker.settings}name = "{name}"'
        return make_box(settings, state_dir=tmp_path / name, seed=len(name))

    red, blue = boxes = [make("Red"), make("Blue")]
    red.choose("All-play")
    until(boxes, lambda: "Join Red?" in text(blue))
    broker.save()
    blue.wait(0.6)
    blue.tap()
    until(boxes, lambda: "2 boxes" in text(red))
    red.tap()
    play_out(boxes)
    blue.tap()
    if plays_alone_meanwhile:
        play_out([blue])
        blue.tap()
    broker.kill()
    for box in boxes:
        box.close()
    before = past(tmp_path / "Blue")

    broker.start()
    blue = make("Blue")
    until([blue], lambda: len(room_of(blue)) == 2)
    blue.wait(10)
    assert room_of(blue)["Red"]["offer"]
    assert not room_of(blue)["Red"]["online"]
    assert "Join" not in text(blue)
    blue.tap()
    assert phase(blue) in ("ready", "lift")
    assert before <= past(tmp_path / "Blue")


@pytest.mark.parametrize("typed", ["mqtt://127.0.0.1:{}", "TCP://localhost:{}/"])
def test_the_broker_may_be_given_as_a_url(make_box, broker, typed):
    login = broker.settings.partition("\n")[2]
    box = make_box(f'{WEB}[link]\nbroker = {typed.format(broker.port)}\n{login}name = "Red"')
    until([box], lambda: "Red" in room_of(box))
    assert faults(box) == ""


def test_a_broker_with_an_impossible_name_is_a_fault(make_box):
    box = make_box('[link]\nbroker = "127.0..1:1883"')
    until([box], lambda: "No link: cannot use the broker at 127.0..1" in faults(box))
    start_and_throw(box, 4, 4)
    assert phase(box) == "choose"


def test_a_message_that_is_longer_than_the_broker_takes_arrives_whole(make_box, broker):
    red, blue = boxes = [
        make_box(f'{WEB}[link]\n{broker.settings}name = "{name}"\nhub = {name == "Red"}')
        for name in NAMES[:2]
    ]
    ids = [f"{number:012}" for number in range(MOST_ENTRANTS)]
    drawn = changes.drawn("round-robin", ids)
    played = (match.decided(match.pair[0], "played", (10**12,) * 2) for match in drawn.matches)
    long = Night("0" * 12, 739000, "", Rules(), 1, 1, replace(drawn, matches=tuple(played)))
    assert len(as_doc(long)) > MOST_BYTES
    red._service.edit(lambda db: night_store.amend(db, long)).result()
    until(boxes, lambda: night(blue, id=long.id))
    assert night(blue, id=long.id)["matches"] == night(red, id=long.id)["matches"]
