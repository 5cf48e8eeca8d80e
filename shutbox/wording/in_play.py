"""The parts that the screens of a turn share."""

from dataclasses import replace

from shutbox.moves import Move
from shutbox.referee.view import View
from shutbox.wording.phrases import counted, dice_words, listed, who
from shutbox.wording.scene import LidLook, Scene


def in_play(view: View) -> Scene:
    """Whose turn and the scores, the dice, and the row of lids."""
    player = view.player
    title, asides = f"{who(player)}: {player.total}", _rivals(view)
    if fault_label(view) or view.playoff:
        title, asides = who(player), fault_label(view) or _to_beat(view)
    pending = () if view.phase == "dead" else view.pending

    def look(lid: int) -> LidLook:
        return "counted" if lid not in view.open else "pending" if lid in pending else "up"

    return Scene(
        title=title,
        asides=asides,
        dice=view.dice,
        numerals=bool(view.classroom and view.classroom.level == "numerals"),
        lids=tuple(map(look, sorted(view.rules.lids))),
    )


def with_advice(scene: Scene, advice: str) -> Scene:
    poster = scene.poster and (advice, scene.poster[1])
    return replace(scene, title=advice, asides=(), poster=poster)


def fault_label(view: View) -> tuple[str, ...]:
    return tuple(fault.label for fault in view.faults if fault.urgent)[:1]


def chips(count: int) -> str:
    return "+" * (count > 0) + counted(count, "chip")


def round_title(view: View) -> str:
    if view.playoff:
        return "Play-off"
    of = f" of {view.rules.rounds}" if view.rules.ends == "rounds" else ""
    return f"Round {view.round}{of}"


def other_dice(view: View) -> str:
    """The offer of one die or two, where the player has it."""
    return f"Press 1 s for {dice_words(view.dice_counts[1])}" if len(view.dice_counts) > 1 else ""


def lids_to_move(view: View, most: int) -> str:
    if len(view.blinking) > most:
        return "all the lids" if view.phase == "lift" else f"{len(view.blinking)} lids"
    return listed(view.blinking, " " if len(view.blinking) > 2 else ", ")


def adds_up(view: View) -> bool:
    """Whether the total alone says what to shut."""
    return view.rules.flips in ("any-sum", "two-at-most") or len(view.dice) == 1


def alternatives(moves: tuple[Move, ...]) -> list[str]:
    return [listed(move, "+") for move in moves]


def _rivals(view: View) -> tuple[str, ...]:
    if view.classroom and view.classroom.best is not None:
        return (f"Best: {view.classroom.best}", "")
    if view.rules.chips != "off" and view.rules.dice == "real":  # there is no `ready` to show them
        pot = f"Pot {view.standings.pot}"
        return (f"{pot}, {chips(view.player.chips)}", pot, "")
    rivals = [p for p in view.standings.players if p.seat != view.seat and not p.out]
    if not rivals:
        return (round_title(view), "")
    everybody = ", ".join(f"{who(player)}: {player.total}" for player in rivals)
    best = min(rivals, key=lambda player: player.total)
    return (everybody, f"{who(best)}: {best.total}", f"Rival: {best.total}", "")


def _to_beat(view: View) -> tuple[str, ...]:
    best = view.standings.to_beat
    return ("Play-off",) if best is None else (f"To beat: {best}", "")
