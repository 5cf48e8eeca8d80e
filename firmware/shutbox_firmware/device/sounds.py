"""These are the buzzer's tunes. Each one only repeats what the screen and the LEDs say."""

from shutbox.referee.view import Phase, View
from shutbox_firmware.device.buzzer import Tune

_BUZZ: Tune = ((220, 0.15),)
_BLIP: Tune = ((1320, 0.03),)
_FANFARE: Tune = ((1047, 0.12), (1319, 0.12), (1568, 0.12), (2093, 0.4))
_CHIME: Tune = ((1568, 0.2), (1319, 0.35))
# A child's right answer gets a bright rising tune, and a wrong one a gentle "uh-oh".
_RIGHT: Tune = ((1047, 0.09), (1319, 0.09), (1568, 0.09), (None, 0.04), (2093, 0.25))
_WRONG: Tune = ((392, 0.16), (None, 0.06), (294, 0.34))
_FIRST_DOT_HERTZ, _SEMITONE = 660, 2 ** (1 / 12)  # Each dot is a semitone higher.
_ON_ENTERING: dict[Phase, Tune] = {
    "rolling": ((900, 0.02), (None, 0.07), (700, 0.02), (None, 0.11), (1100, 0.02)),
    "ok": ((1319, 0.05), (1760, 0.08)),
    "wrong": _BUZZ,
    "fix": _BUZZ,
    "dead": ((523, 0.15), (415, 0.15), (311, 0.3)),
    "shut": _FANFARE,
    "menu": _BLIP,
}


def _tune(before: View, after: View) -> Tune:
    if after.options.sound and not before.options.sound:
        return _BLIP
    if after.paused != before.paused:
        return _CHIME if after.paused else _BLIP
    if before.phase in ("ask", "menu", "confirm"):
        return ()
    if after.phase == "lobby" and after.fixture and after.fixture != before.fixture:
        return _ON_ENTERING["ok"]
    if after.mark != before.mark and after.mark:
        return _RIGHT if after.mark == "right" else _WRONG
    if after.dots_counted and after.dots_counted != before.dots_counted:
        return ((round(_FIRST_DOT_HERTZ * _SEMITONE**after.dots_counted), 0.08),)
    if after.seen and after.phase == "ok" and after.down > before.down:
        return _ON_ENTERING["ok"]  # With real dice one move follows another in this phase.
    if after.phase == before.phase:
        return _BLIP if after.help_taps > before.help_taps else ()
    if after.is_setting_up or (after.seen and after.phase == "ok"):
        return ()  # Nobody has made a mistake.
    if after.why in ("astray", "against-the-rule") and after.classroom:
        return _BLIP  # This does not count as a wrong answer.
    if after.phase == "result" and after.standings.winners:
        return _FANFARE
    return _ON_ENTERING.get(after.phase, ())


def tune_for(before: View, after: View) -> Tune | None:
    """Return the tune for a change of view. None lets the last play on, and () silences it."""
    if not after.options.sound:
        return () if before.options.sound else None
    return _tune(before, after) or None
