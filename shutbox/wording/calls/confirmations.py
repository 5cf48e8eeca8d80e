"""The voice confirms what was done from the menu or a phone."""

from shutbox.referee.view import View
from shutbox.wording.calls.speech import Phrases, name_of
from shutbox.wording.menu import confirmation_of
from shutbox.wording.words import N_, Words

# The menu closes after it switches one of these options. Each has words for off and for on.
_SWITCHES = {
    "sound": (N_("Sound off"), N_("Sound on")),
    "large": (N_("Large type off"), N_("Large type on")),
}
_NO_MATCH = ("lobby", "waiting")


def switched(before: View, view: View, say: Words) -> Phrases:
    return [
        say(words[getattr(view.options, key)])
        for key, words in _SWITCHES.items()
        if getattr(before.options, key) != getattr(view.options, key)
    ]


def what_was_done(before: View, view: View, say: Words) -> Phrases:
    """Confirm the choice that was just taken, unless it is a switch, which has its own call."""
    is_a_switch = view.done.partition("-")[0] in (*_SWITCHES, "voice")
    return [] if is_a_switch or before.done else [confirmation_of(view.done, say)]


def joins_and_departures(last: View, view: View, say: Words) -> Phrases:
    if last.phase in _NO_MATCH or view.phase in _NO_MATCH:
        return []
    then, now = last.standings.players, view.standings.players
    gone = (player for old, player in zip(then, now, strict=False) if player.left and not old.left)
    return [
        *(say("{name} has left", name=name_of(player, say)) for player in gone),
        *(
            say("{name} joins, on {total}", name=name_of(player, say), total=player.total)
            for player in now[len(then) :]
        ),
    ]
