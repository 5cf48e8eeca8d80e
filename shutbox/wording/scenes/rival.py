"""These scenes are shown while the box plays its own seat."""

from dataclasses import replace

from shutbox.moves import score
from shutbox.referee.view import View
from shutbox.wording.phrases import as_a_sum, listed, who
from shutbox.wording.scene import Scene
from shutbox.wording.scenes import turn
from shutbox.wording.scenes.parts import in_play, round_title, urgent_fault, with_advice
from shutbox.wording.words import Words

_MOST_LIDS_IN_A_SUM = 4


def ready(view: View, say: Words) -> Scene:
    line, footer = say("My turn"), say("Tap to hurry me")
    title = urgent_fault(view, say) or round_title(view, say)
    return Scene(
        title=title, lines=(line,), note=who(view.player, say), footer=footer, large_item=("", line)
    )


def choose(view: View, say: Words) -> Scene:
    return replace(in_play(view, say), lines=(say("Hmm…"),), large_item=(say("Hmm…"), ""))


def ok(view: View, say: Words) -> Scene:
    lids = listed(view.pending, "+")
    if (count := len(view.pending)) > _MOST_LIDS_IN_A_SUM:
        lids = say.plural("{count} lid", "{count} lids", count)
    line = say("I shut\n{lids}", lids=lids)
    scene = replace(in_play(view, say), lines=(line,), large_item=(say("I shut"), lids))
    if len(view.targets) == 1:
        return scene
    made = next(target for target in view.targets if target.total == sum(view.pending))
    return with_advice(scene, f"{as_a_sum(view.dice, made)} = {made.total}")


def dead(view: View, say: Words) -> Scene:
    scene = replace(turn.dead(view, say, why=say("I have no move")), asides=(), large_phrases=())
    return replace(scene, large_item=(say("My cost:"), str(score(view.open, view.rules))))


def shut(view: View, say: Words) -> Scene:
    return replace(turn.shut(view, say), footer=turn.new_total(view, say))


SCENES = {"ready": ready, "choose": choose, "ok": ok, "dead": dead, "shut": shut}
