"""These scenes show a turn beginning and ending."""

from dataclasses import replace

from shutbox.moves import flips_for, score
from shutbox.referee.view import View
from shutbox.wording.phrases import any_of, decimal, either, who
from shutbox.wording.scene import Scene
from shutbox.wording.scenes.parts import (
    blinking_lids,
    goal,
    how_to_go_back,
    in_play,
    other_dice,
    own_chips,
    pot,
    round_title,
    title_of_a_round,
    top_right,
    urgent_fault,
    with_advice,
    with_total,
)
from shutbox.wording.scenes.standings import in_phrases, to_beat, with_the_standings
from shutbox.wording.words import Words

_MOST_LIDS_NAMED = 4
_LONGEST_NAME_IN_LARGE_TYPE = 12
_MOST_DIGITS_BESIDE_THE_DICE, _MOST_DIGITS_IN_A_SENTENCE = 9, 4


def lift(view: View, say: Words) -> Scene:
    line = say("Lift {lids}", lids=blinking_lids(view))
    if len(view.blinking) > _MOST_LIDS_NAMED:
        is_all = view.rules.opening == view.rules.lids
        line = say("Lift all the lids") if is_all else say("Lift all that blink")
    scene = replace(in_play(view, say), lines=(line,), large_item=("", line))
    if view.help_taps:
        return with_advice(scene, say("Lift the blinking lids"))
    return with_advice(scene, say("{name} is next", name=who(view.player, say)))


def setting_up(view: View, say: Words) -> Scene:
    """Ask for the lids that the turn starts without to be shut."""
    lids = blinking_lids(view)
    name = who(view.player, say)
    title = say("{name}'s turn", name=name) if view.seen else say("{name} is next", name=name)
    return replace(
        in_play(view, say),
        title=say("Shut the blinking lids") if view.help_taps else title,
        asides=(),
        lines=(say("To start, shut\n{lids}", lids=lids),),
        large_item=(say("To start, shut"), lids),
    )


def ready(view: View, say: Words, note: str = "") -> Scene:
    title, name = round_title(view, say), who(view.player, say)
    players, needs_its_note = view.standings.players, note and view.playoff
    asides: tuple[str, ...] = ()
    caption = footer = say("Tap to roll")
    if view.rules.chips != "off":
        asides = pot(view, say), ""
        note = own_chips(view, say)
    if not (note or view.player.scores):
        note = goal(view, say)
    if fault := urgent_fault(view, say):
        title, asides = fault, ()
    if choice := other_dice(view, say):
        caption = footer = choice
    scene = Scene(
        title=title,
        asides=asides,
        lines=(say("{name}'s turn", name=name),),
        shorter_lines=(name,),
        note=note,
        footer=footer,
    )
    if len(players) > 1 and any(player.scores for player in players) and not needs_its_note:
        scene = _with_everybodys_total(view, say)
    if len(view.player.name) > _LONGEST_NAME_IN_LARGE_TYPE:
        return replace(scene, large_phrases=(name, caption, *scene.large_phrases))
    return replace(scene, large_item=(caption, name))


def _with_everybodys_total(view: View, say: Words) -> Scene:
    name = who(view.player, say)
    short_round = title_of_a_round(view.round, None, view.playoff, say)
    scene = Scene(
        title=say("{name}'s turn", name=name),
        shorter_title=name,
        asides=top_right(view, view.seat, say),
        footer=other_dice(view, say) or say("{round}. Tap to roll", round=short_round),
        large_phrases=(to_beat(view, view.seat, say), *in_phrases(view, say)),
    )
    return with_the_standings(scene, view, say)


def rolling(view: View, say: Words) -> Scene:
    return replace(in_play(view, say), dice=(), tumbling=view.tumbling)


def shaking(view: View, say: Words) -> Scene:
    """Show the dice shaking while the button is down."""
    scene = rolling(view, say)
    if len(view.dice_counts) == 1:
        return replace(scene, lines=(say("Let go\nto roll"),), delays_lines=True)
    line = say.plural("Let go for\n{count} die", "Let go for\n{count} dice", view.tumbling)
    scene = replace(scene, lines=(line,))
    is_the_usual = view.tumbling == view.dice_counts[0]
    return with_advice(scene, other_dice(view, say)) if is_the_usual else scene


def dead(view: View, say: Words, why: str = "") -> Scene:
    """Show the end of a turn that has left lids open."""
    points = str(score(view.open, view.rules))
    why = say("Given up") if view.given_up else why or _why_dead(view, say)
    scene = replace(in_play(view, say), title=why, asides=(say("Tap"), ""))
    scene = replace(scene, lids=(), footer=new_total(view, say))
    if view.cost is None:
        is_short = view.target_is_enough and len(view.targets) <= 1
        caption = say("{why}. Cost:", why=why if is_short else say("No move"))
        what_next = scene.footer, say("Tap to go on")
        scene = replace(scene, large_item=(caption, points), large_phrases=what_next)
    if advice := how_to_go_back(say) if view.can_go_back else review(view, say):
        scene = replace(scene, asides=(with_total(view.player, say), ""), footer=advice)
    if len(points) <= 2:
        return replace(scene, lines=(say("Open lids\ncost {points}", points=points),))
    lines = (say("Lids cost\n{points}", points=points),)
    if len(points) <= _MOST_DIGITS_BESIDE_THE_DICE:
        return replace(scene, lines=lines)
    if view.cost is not None or not view.dice:
        return replace(scene, dice=(), lines=lines)
    return replace(scene, footer=cost_in_a_line(score(view.open, view.rules), say))


def new_total(view: View, say: Words) -> str:
    """Say whose turn has ended, and their total, to which a play-off adds nothing."""
    name = who(view.player, say)
    if view.playoff:
        return say("{name} scores {points}", name=name, points=score(view.open, view.rules))
    if len(str(view.player.total)) > _MOST_DIGITS_IN_A_SENTENCE:
        return with_total(view.player, say)
    return say("{name} now has {total}", name=name, total=view.player.total)


def cost_in_a_line(points: int, say: Words) -> str:
    if len(str(points)) > _MOST_DIGITS_BESIDE_THE_DICE:
        return say("Cost {points}", points=points)
    return say("Open lids cost {points}", points=points)


def shut(view: View, say: Words) -> Scene:
    footer = say("Tap, or lift the lids")
    if view.player.total and len(str(view.player.total)) <= _MOST_DIGITS_IN_A_SENTENCE:
        footer = say("Total {total}. Lift the lids", total=view.player.total)
    return Scene(
        title=say("A perfect 0 for {name}", name=who(view.player, say)),
        lines=(say("SHUT\nTHE BOX!"),),
        party=True,
        footer=review(view, say) or footer,
    )


def _why_dead(view: View, say: Words) -> str:
    if view.target_is_enough:
        return say("Can't make {target}", target=any_of([t.total for t in view.targets], say))
    return say("Can't shut {moves}", moves=either(flips_for(view.rules.flips, view.dice), say))


def review(view: View, say: Words) -> str:
    if view.cost is None:
        return ""
    if not (cost := float(view.cost)):
        return say("You made the best moves")
    if cost < 1000:
        return say("Better moves save {points}", points=decimal(round(max(cost, 0.1), 1), say))
    return say("Could save {points}", points=round(cost))
