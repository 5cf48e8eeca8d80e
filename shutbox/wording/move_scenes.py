"""What the screen says while a move is being chosen."""

from dataclasses import replace

from shutbox.referee import hints
from shutbox.referee.view import View
from shutbox.wording.in_play import (
    adds_up,
    alternatives,
    fault_label,
    in_play,
    lids_to_move,
    other_dice,
    with_advice,
)
from shutbox.wording.phrases import dice_words, listed
from shutbox.wording.scene import Scene
from shutbox.wording.turn_scenes import rolling


def fix(view: View) -> Scene:
    lids = lids_to_move(view, most=2)
    scene = replace(in_play(view), lines=(f"Shut {lids}\nagain",), poster=("Shut again", lids))
    return with_advice(scene, "Counted lids stay shut") if view.nudges else scene


def choose(view: View) -> Scene:
    if view.tumbling:
        return rolling(view)
    scene = in_play(view)
    if view.classroom:
        scene = _for_a_child(view, scene)
    elif not view.dice:
        scene = _for_real_dice(view, scene)
    elif adds_up(view) or view.pending:
        label, left = "Need" if view.pending else "Make", str(sum(view.dice) - sum(view.pending))
        scene = replace(scene, label=label, number=left, poster=(label, left))
    else:
        first, *others = alternatives(view.moves)
        line = f"Shut {first}" + (f"\nor {' or '.join(others)}" if others else "")
        scene = replace(scene, lines=(line,), poster=("Shut", " or ".join([first, *others])))
    return _with_hint(view, scene)


def ok(view: View) -> Scene:
    if view.tumbling:
        return rolling(view)
    made = listed(view.pending, "+")
    if len(view.pending) == 1:
        made = f"Lid {made}"
    elif len(view.pending) < 4 and adds_up(view):
        made += f"={sum(view.pending)}"
    scene = replace(in_play(view), lines=(made, "Tap!"), poster=(made, "Tap!"))
    if view.pending == {sum(view.dice)}:  # the number stays where it is
        scene = replace(scene, label="Made", number=listed(view.pending), lines=("Tap!",))
    offer = other_dice(view) if view.dice and view.pending != view.open else ""
    if trusted := view.pending & view.broken:
        offer = offer or f"Lid {listed(trusted)} on trust"
    return with_advice(scene, offer) if offer else scene


def wrong(view: View) -> Scene:
    if view.tumbling:
        return rolling(view)
    why = (view.why or "").capitalize()
    if view.classroom:
        scene = replace(in_play(view), lines=(why, "Try again"))
        return _with_hint(view, scene)
    lids = lids_to_move(view, most=2)
    scene = replace(in_play(view), lines=(why, f"Lift {lids}"), poster=(f"{why}. Lift:", lids))
    return with_advice(scene, f"Lift {lids_to_move(view, most=5)} first") if view.nudges else scene


def _for_a_child(view: View, scene: Scene) -> Scene:
    """No total, and no verdict until the tap."""
    if view.nudges:
        line = "Not enough\nyet" if view.pending else "There is\na move"
        return replace(scene, lines=(line,))
    if view.pending:
        scene = replace(scene, lines=("Tap to\ncheck",), poster=("Tap to check", ""))
        return with_advice(scene, other_dice(view)) if other_dice(view) else scene
    asides = fault_label(view) or ("No move? Tap", "")
    return replace(scene, asides=asides, lines=("= ?",), poster=("Make this. No move? Tap", ""))


def _for_real_dice(view: View, scene: Scene) -> Scene:
    if view.pending:
        return replace(scene, lines=("Shut more",), poster=("Shut", "more"))
    dice = dice_words(view.dice_counts[0]) if len(view.dice_counts) == 1 else "1 or 2 dice"
    lines = (f"Throw {dice}", "No move? Tap")
    return replace(scene, lines=lines, poster=(f"{scene.title}. Throw", dice))


def _with_hint(view: View, scene: Scene) -> Scene:
    hint = view.hint
    if hint is None:
        return scene
    if view.classroom or hint.best:  # a verdict or odds need more room than a caption
        scene = replace(scene, poster=None)
    if best := hint.best:
        chance, expected = float(best.shut_chance), float(best.expected_score)
        percent = "<1%" if 0 < chance < 0.01 else f"{chance:.0%}"
        lines = (f"{percent} shut", f"Expect {expected:.0f}" if expected < 1000 else "")
        scene = replace(scene, label="", number="", lines=tuple(filter(None, lines)))
        return with_advice(scene, f"Best move: {listed(best.lids, '+')}")
    if hint.level == hints.BEST_MOVE:
        return with_advice(scene, "Thinking…")
    if hint.level == hints.WORDS:
        return with_advice(scene, _in_words(view))
    if hint.lids:
        lift = "Lift, then try" if view.phase == "wrong" else "Try"
        return with_advice(scene, f"{lift} lid {listed(hint.lids)}")
    return with_advice(scene, "Lift the blinking lids" if view.moves else "No move? Lift, then tap")


def _in_words(view: View) -> str:
    if not view.dice:
        return "Match your own dice"
    if not adds_up(view):
        return "The sum, or " + ("either face" if view.rules.flips == "one-lid" else "both faces")
    if view.classroom:
        numerals = view.classroom.level == "numerals"
        if len(view.dice) == 1:
            return "Make that number" if numerals else "Count the dots"
        return "Add the two numbers" if numerals else "Count all the dots"
    left = sum(view.dice) - sum(view.pending)
    if view.pending:
        return f"Shut {left} more"
    return (
        f"Shut lids that make {left}"
        if view.rules.flips == "any-sum"
        else f"Make {left} in 1 or 2 lids"
    )
