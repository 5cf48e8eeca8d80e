"""What the screen says as a turn begins and ends."""

from dataclasses import replace

from shutbox.moves import flips_for, score
from shutbox.referee.view import View
from shutbox.wording.in_play import (
    adds_up,
    alternatives,
    chips,
    fault_label,
    in_play,
    lids_to_move,
    other_dice,
    round_title,
    with_advice,
)
from shutbox.wording.phrases import dice_words, who
from shutbox.wording.scene import Scene


def lift(view: View) -> Scene:
    lids = lids_to_move(view, most=4)
    scene = replace(in_play(view), lines=(f"Lift {lids}",), poster=("", f"Lift {lids}"))
    return with_advice(
        scene, "Lift the blinking lids" if view.nudges else f"{who(view.player)} is next"
    )


def ready(view: View) -> Scene:
    if view.tumbling:
        return rolling(view)
    asides, footer = fault_label(view), "Tap to throw"
    caption = ""
    if view.rules.chips != "off":
        asides = asides or (f"Pot {view.standings.pot}", "")
        footer = f"{chips(view.player.chips)}. {footer}"
        caption = f"Pot {view.standings.pot}, {chips(view.player.chips)}"
    if view.classroom and view.classroom.lesson:
        footer = "Shared dice. Tap to throw"
    return Scene(
        title=f"R{view.round}" if fault_label(view) else round_title(view),
        asides=asides,
        lines=(who(view.player),),
        footer=other_dice(view) or footer,
        poster=(other_dice(view) or caption or footer, who(view.player)),
    )


def rolling(view: View) -> Scene:
    scene = replace(in_play(view), dice=(), tumbling=view.tumbling)
    if view.phase == "rolling":
        praised = view.classroom and view.open != view.rules.lids
        return replace(scene, lines=("Right!",) if praised else ())
    if len(view.dice_counts) == 1:
        return replace(scene, lines=("Let go\nto throw",), lines_wait=True)
    scene = replace(scene, lines=(f"Let go for\n{dice_words(view.tumbling)}",))
    return with_advice(scene, other_dice(view)) if view.tumbling == view.dice_counts[0] else scene


def dead(view: View) -> Scene:
    points, title = str(score(view.open, view.rules)), _why_dead(view)
    scene = replace(in_play(view), title=title, asides=("Tap", ""))
    scene = replace(scene, poster=(f"{title}. Score:", points))
    if view.cost is not None:
        scene = replace(scene, lids=(), footer=_review(view), poster=None)
    if len(points) <= 2:
        return replace(scene, label="Score", number=points)
    if len(points) <= 9:
        return replace(scene, lines=(f"Score\n{points}",))
    if view.cost is not None:
        return replace(scene, dice=(), lines=(f"Score\n{points}",))
    return replace(scene, lids=(), footer=f"Score {points}")


def shut(view: View) -> Scene:
    return Scene(
        title=f"{who(view.player)} scores 0",
        lines=("SHUT\nTHE BOX!",),
        party=True,
        footer="Tap, or lift the lids" if view.cost is None else _review(view),
    )


def _why_dead(view: View) -> str:
    if view.given_up:
        return "Given up"
    if not view.dice:
        return "No move"
    if adds_up(view):
        return f"Right! No {sum(view.dice)}" if view.classroom else f"Can't make {sum(view.dice)}"
    return "No " + " or ".join(alternatives(flips_for(view.rules.flips, view.dice)))


def _review(view: View) -> str:
    cost = float(view.cost or 0)
    if not cost:
        return "Best play: the rest is dice"
    return f"Your choices cost {max(cost, 0.1):.1f}" if cost < 1000 else f"Cost {cost:.0f}"
