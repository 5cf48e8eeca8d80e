"""The date on an installed box, through its units and its bus. Each test follows the last."""

import json
import shlex
import tomllib
from datetime import UTC, datetime

import pytest

from emulating import BENCH
from shutbox_firmware.store import periods

pytestmark = pytest.mark.kernel
NOTES = "/run/shutbox-clock"
# Late on the 14th in California, where the landlord's phone is.
TONIGHT = int(datetime(2040, 3, 15, 7, 30, tzinfo=UTC).timestamp())
WEEK = 7 * 86400


@pytest.fixture(scope="module")
def pi(arm_guest):
    """With no clock of its own, as a Pi Zero has none."""
    arm_guest.wait_for_the_service()
    card = tomllib.loads(arm_guest.run("cat /boot/firmware/shutbox.toml"))
    arm_guest.pin = card["web"]["pin"]
    driver = arm_guest.run("realpath /sys/class/rtc/rtc0/device/driver")
    device = arm_guest.run("basename $(realpath /sys/class/rtc/rtc0/device)")
    look_again(arm_guest, f"echo {device} >{driver}/unbind")
    return arm_guest


def look_again(pi, meanwhile):
    """As at a switching on, but with the bench set up first."""
    pi.run(f"systemctl stop shutbox-clock.service; rm -f {NOTES}/*; {meanwhile}")
    pi.run("systemctl start shutbox-clock.service")
    pi.until(lambda: pi.attempt(f"test -e {NOTES}/module")[0] == 0)


def ask(pi, body=None):
    command = ["curl", "-sS", "--retry", "60", "--retry-connrefused", "--retry-delay", "2"]
    command += ["-H", f"X-Pin: {pi.pin}", "http://127.0.0.1:8080/api/clock"]
    command += ["--json", json.dumps(body)] if body else []
    answer = pi.run(shlex.join(command)).splitlines()[-1]
    assert answer.startswith("{"), answer + pi.run("journalctl -u shutbox-clock -n 20 --no-pager")
    return json.loads(answer)


def clock_of(pi):
    answer = ask(pi)
    return answer["source"], answer["module"]


def is_about(pi, unix_time):
    return abs(int(pi.run("date +%s")) - unix_time) < 600


def days_played(pi):
    return [periods.name_of(n) for (n,) in pi.query("SELECT evening FROM matches ORDER BY id")]


def test_with_no_module_tonight_is_undated(pi):
    assert clock_of(pi) == ("unknown", "none")
    pi.tap()
    pi.until(lambda: days_played(pi))
    assert days_played(pi) == ["undated-1"]


def test_a_new_module_is_not_trusted(pi):
    look_again(pi, f"echo 1 >{BENCH}/clock_fitted")
    assert clock_of(pi) == ("unknown", "stopped")
    assert "it needs a battery" in pi.attempt("shutbox doctor")[1]


def test_one_press_sets_the_clock_the_zone_the_module_and_tonight(pi):
    answer = ask(pi, {"time": TONIGHT, "zone": "America/Los_Angeles", "sure": False})
    assert (answer["source"], answer["utc_offset"]) == ("given", -7 * 3600)
    assert is_about(pi, TONIGHT)
    assert days_played(pi) == ["2040-03-14"]
    assert pi.run(f"cat {BENCH}/clock_stopped") == "N"
    since_the_boot = float(pi.run("cat /proc/uptime").split()[0])
    assert is_about(pi, int(pi.run(f"cat {BENCH}/clock_at_boot")) + since_the_boot)


def test_a_zones_old_name_is_understood(pi):
    answer = ask(pi, {"time": TONIGHT, "zone": "Asia/Calcutta", "sure": True})
    assert answer["utc_offset"] == 5.5 * 3600


def test_the_date_outlasts_a_restart_of_the_game(pi):
    pi.run("systemctl restart shutbox")
    assert clock_of(pi)[0] == "given"


def test_only_the_game_may_ask(pi):
    assert pi.run("stat -c '%U %G %a' /run/shutbox-clock.socket") == "root shutbox 660"


def test_a_module_gives_the_date_at_the_next_switching_on(pi):
    fitted = f"clock_fitted=1 clock_stopped=0 clock_at_boot={TONIGHT + 2 * WEEK}"
    pi.run(f"sed -i 's|bench.ko|& {fitted}|' /bench/agent.sh; sync")
    pi.kill()
    pi.boot()
    pi.wait_for_the_service()
    pi.until(lambda: clock_of(pi) == ("module", "running"))
    assert is_about(pi, TONIGHT + 2 * WEEK)
    assert "from the clock module" in pi.attempt("shutbox doctor")[1]


def test_a_pi_5s_own_clock_is_set_and_then_trusted(pi):
    """The emulator's own clock is back, since the last test switched it off and on."""
    ask(pi, {"time": TONIGHT + WEEK, "zone": "", "sure": True})
    look_again(pi, f"echo 0 >{BENCH}/clock_fitted; date -s @{TONIGHT}")
    assert clock_of(pi) == ("module", "running")
    assert is_about(pi, TONIGHT + WEEK)
