"""What the screen says during a turn."""

from dataclasses import replace

from shutbox import hints
from shutbox.moves import score
from shutbox.view import View
from shutbox_firmware.screen.scene import LidLook, Scene
from shutbox_firmware.screen.words import listed, round_title, who


def ready(view: View) -> Scene:
    if view.tumbling:
        return rolling(view)
    return Scene(
        title=round_title(view),
        asides=_fault(view),
        lines=(who(view.player),),
        footer="Tap to throw",
    )


def lift(view: View) -> Scene:
    scene = _in_play(view)
    title = "Lift the blinking lids" if view.nudges else f"{who(view.player)} is next"
    return replace(scene, title=title, asides=(), lines=(f"Lift {_blinking(view)}",))


def rolling(view: View) -> Scene:
    lines = () if view.phase == "rolling" else ("Let go\nto throw",)
    return replace(_in_play(view), dice=(), tumbling=view.tumbling, lines=lines)


def fix(view: View) -> Scene:
    scene = replace(_in_play(view), lines=(f"Shut {_blinking(view, most=2)}\nagain",))
    return _told(scene, "Counted lids stay shut") if view.nudges else scene


def choose(view: View) -> Scene:
    left = sum(view.dice) - sum(view.pending)
    scene = replace(_in_play(view), label="Need" if view.pending else "Make", number=str(left))
    return _told(scene, _hint(view, view.hint)) if view.hint else scene


def ok(view: View) -> Scene:
    if view.tumbling:
        return rolling(view)
    made = listed(view.pending, "+")
    if 1 < len(view.pending) < 4:
        made += f"={sum(view.pending)}"
    return replace(
        _in_play(view), lines=(made if len(view.pending) > 1 else f"{made} it is", "Tap!")
    )


def wrong(view: View) -> Scene:
    why = "Too big" if sum(view.pending) > sum(view.dice) else "Won't work"
    scene = replace(_in_play(view), lines=(why, f"Lift {_blinking(view, most=3)}"))
    return _told(scene, f"Lift {_blinking(view)} first") if view.nudges else scene


def dead(view: View) -> Scene:
    return Scene(
        title=f"Can't make {sum(view.dice)}",
        asides=("Tap",),
        dice=view.dice,
        label="Score",
        number=str(score(view.open, view.rules)),
        lids=_lid_row(view),
    )


def shut(view: View) -> Scene:
    return Scene(
        title=f"{who(view.player)} scores 0",
        lines=("SHUT\nTHE BOX!",),
        party=True,
        footer="Tap, or lift the lids",
    )


def _in_play(view: View) -> Scene:
    """Whose turn and the scores, the dice, and the row of lids."""
    player = view.player
    title = who(player) if view.playoff else f"{who(player)}: {player.total}"
    asides = _to_beat(view) if view.playoff else _rivals(view)
    return Scene(title=title, asides=_fault(view) or asides, dice=view.dice, lids=_lid_row(view))


def _rivals(view: View) -> tuple[str, ...]:
    rivals = [p for p in view.standings.players if p.seat != view.seat and not p.out]
    if not rivals:
        return (round_title(view), "")
    everybody = ", ".join(f"{who(player)}: {player.total}" for player in rivals)
    best = min(rivals, key=lambda player: player.total)
    return (everybody, f"{who(best)}: {best.total}", f"Rival: {best.total}", "")


def _to_beat(view: View) -> tuple[str, ...]:
    earlier = view.standings.players[: view.seat - 1]
    scores = [player.playoff for player in earlier if player.playoff is not None]
    return (f"To beat: {min(scores)}", "") if scores else ("Play-off",)


def _fault(view: View) -> tuple[str, ...]:
    return tuple(fault.label for fault in view.faults[:1])


def _told(scene: Scene, advice: str) -> Scene:
    return replace(scene, title=advice, asides=())


def _hint(view: View, hint: hints.Hint) -> str:
    if hint.level == hints.ONE_LID:
        return f"Try lid {listed(hint.lids)}"
    left = sum(view.dice) - sum(view.pending)
    return f"Shut {left} more" if view.pending else f"Shut lids that make {left}"


def _blinking(view: View, most: int = 5) -> str:
    if len(view.blinking) > most:
        return "all the lids" if view.phase == "lift" else f"{len(view.blinking)} lids"
    return listed(view.blinking, " " if len(view.blinking) > 2 else ", ")


def _lid_row(view: View) -> tuple[LidLook, ...]:
    pending = view.pending if view.phase != "dead" else ()
    return tuple(
        "counted" if lid not in view.open else "pending" if lid in pending else "up"
        for lid in sorted(view.rules.lids)
    )
