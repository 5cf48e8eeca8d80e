"""The parts that the scenes share."""

from shutbox.play.standings import Player
from shutbox.referee.view import View
from shutbox.wording.faults import label_of
from shutbox.wording.phrases import chips, listed, who
from shutbox.wording.scene import LidLook, Scene
from shutbox.wording.words import Words


def in_play(view: View, say: Words) -> Scene:
    """Whose turn and the scores, the dice, and the row of lids."""
    title, asides = _with_total(view.player, say), _to_play_against(view, say)
    if fault := urgent_fault(view, say):
        title, asides = who(view.player), (fault,)
    elif view.playoff:
        title, asides = who(view.player), _to_beat(view, say)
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
    """In place of its top row."""
    poster = scene.poster and (advice, scene.poster[1])
    return scene._replace(title=advice, asides=(), poster=poster)


def urgent_fault(view: View, say: Words) -> str:
    """The label of the first, if there is one."""
    return next((label_of(fault, say) for fault in view.faults if fault.urgent), "")


def round_title(view: View, say: Words) -> str:
    if view.playoff:
        return say("Play-off")
    if view.rules.ends == "rounds":
        return say("Round {round} of {rounds}", round=view.round, rounds=view.rules.rounds)
    return say("Round {round}", round=view.round)


def other_dice(view: View, say: Words) -> str:
    """The offer of one die or two, where the player has it."""
    if len(view.dice_counts) == 1:
        return ""
    return say.plural(
        "Press 1 s for {count} die", "Press 1 s for {count} dice", view.dice_counts[1]
    )


def pot(view: View, say: Words) -> str:
    return say("Pot {pot}", pot=view.standings.pot)


def pot_and_chips(view: View, say: Words) -> str:
    return say("Pot {pot}, {chips}", pot=view.standings.pot, chips=chips(view.player.chips, say))


def blinking_lids(view: View) -> str:
    return listed(view.blinking, " " if len(view.blinking) > 2 else ", ")


def _with_total(player: Player, say: Words) -> str:
    return say("{name}: {total}", name=who(player), total=player.total)


def _to_play_against(view: View, say: Words) -> tuple[str, ...]:
    if view.classroom and view.classroom.best is not None:
        return say("Best: {total}", total=view.classroom.best), ""
    if view.rules.chips != "off" and view.way == "real":  # it has no `ready` screen for the chips
        return pot_and_chips(view, say), pot(view, say), ""
    rivals = [p for p in view.standings.players if p.seat != view.seat and not p.out]
    if not rivals:
        return round_title(view, say), ""
    everybody = ", ".join(_with_total(player, say) for player in rivals)
    best = min(rivals, key=lambda player: player.total)
    return everybody, _with_total(best, say), say("Rival: {total}", total=best.total), ""


def _to_beat(view: View, say: Words) -> tuple[str, ...]:
    best = view.standings.to_beat
    return (say("Play-off"),) if best is None else (say("To beat: {score}", score=best), "")
