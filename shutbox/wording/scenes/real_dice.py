"""These scenes replace the usual ones when the box cannot see the dice."""

from dataclasses import replace

from shutbox.moves import score
from shutbox.referee.view import Seen, TakenScore, View
from shutbox.wording.phrases import listed, who
from shutbox.wording.scene import Scene
from shutbox.wording.scenes import match, move, turn
from shutbox.wording.scenes.lobby import lobby as plain_lobby
from shutbox.wording.scenes.parts import in_play, title_of_a_round, top_right, with_advice
from shutbox.wording.scenes.standings import in_phrases, totals
from shutbox.wording.words import Words, meaning

_MOST_DIGITS_IN_A_SENTENCE = 3


def lobby(view: View, say: Words) -> Scene:
    scene, count = plain_lobby(view, say), view.rules.players
    players = say.plural("{count} player, real dice", "{count} players, real dice", count)
    if view.rival:
        players = say.plural(
            "{count} and the box, real dice", "{count} and the box, real dice", count
        )
    return replace(scene, lines=(scene.lines[0], players), shorter_lines=())


def playing(view: View, say: Words) -> Scene:
    seen = view.seen
    assert seen
    if seen.is_lifting and seen.can_be_stuck:
        return _lifting(view, say)
    scene = _after_a_move(view, seen, say) if seen.move else _before_a_move(view, seen, say)
    return move.with_hint(scene, view, say, hint_in_words(view, say))


def hint_in_words(view: View, say: Words) -> str:
    """Say why a tap did nothing. With no lid down, it claimed that there was no move."""
    return say("Lids must match your dice") if view.pending else every_roll_has_a_move(say)


def every_roll_has_a_move(say: Words) -> str:
    return say("Every roll has a move here")


def that_makes(seen: Seen, say: Words) -> str:
    return say("That makes {total}", total=sum(seen.move))


def roll(view: View, say: Words) -> str:
    if len(view.dice_counts) > 1:
        return say("Roll 1 or 2, shut lids")
    count = view.dice_counts[0]
    return say.plural("Roll {count} die, shut lids", "Roll {count} dice, shut lids", count)


def _before_a_move(view: View, seen: Seen, say: Words) -> Scene:
    scene, count = in_play(view, say), view.dice_counts[0]
    dice = say.plural("{count} die", "{count} dice", count)
    if len(view.dice_counts) > 1:
        dice = say("1 or 2 dice")
    lines = roll(view, say), say("No need to tap")
    if seen.can_be_stuck:
        is_untouched = view.open == view.rules.opening
        lines = lines[0], say("No move? Tap twice") if is_untouched else _cost(seen, say)
    caption = say("{player}. Roll", player=scene.title)
    return replace(scene, lines=lines, large_item=(caption, dice))


def _after_a_move(view: View, seen: Seen, say: Words) -> Scene:
    what_next = say("Stuck? Lift all the lids") if seen.can_be_stuck else roll(view, say)
    if view.phase == "part":
        what_next = say("Shut more")
    elif broken := view.broken & view.open - view.pending:
        what_next = say("Tap if you use lid {lids}", lids=listed(broken))
    elif 1 in view.dice_counts and view.rules.one_die != "always":
        what_next = say("1 die now. Stuck? Lift all")
        if len(view.dice_counts) > 1:
            what_next = say("1 die or 2. Stuck? Lift all")
    return replace(
        in_play(view, say),
        lines=(that_makes(seen, say),),
        note=_cost(seen, say),
        lids=(),
        footer=what_next,
        large_item=(say("That makes"), str(sum(seen.move))),
        large_phrases=(_cost(seen, say),),
    )


def _cost(seen: Seen, say: Words) -> str:
    if len(str(seen.cost)) > _MOST_DIGITS_IN_A_SENTENCE:
        return say("Cost {points}", points=seen.cost)
    return say("Stopping now costs {points}", points=seen.cost)


def lift(view: View, say: Words) -> Scene:
    return _lifting(view, say) if view.seen else turn.lift(view, say)


def _lifting(view: View, say: Words) -> Scene:
    assert view.seen
    line = say("Lift the rest\nto score {points}", points=view.seen.cost)
    return replace(
        in_play(view, say),
        lines=(line,),
        lids=(),
        footer=say("Or shut lids to play on"),
        large_item=(say("Lift the rest to score"), str(view.seen.cost)),
    )


def fix(view: View, say: Words) -> Scene:
    scene = move.fix(view, say)
    if not (view.seen and view.seen.can_be_stuck):
        return with_advice(scene, every_roll_has_a_move(say))
    return scene if view.lids_to_lift else with_advice(scene, say("No move? Tap twice"))


def dead(view: View, say: Words) -> Scene:
    if view.taken_score:
        return _score(view, view.taken_score, say)
    return turn.dead(view, say, why=say("No move"))


def shut(view: View, say: Words) -> Scene:
    """Celebrate until the lids are up."""
    if not view.taken_score:
        return turn.shut(view, say)
    if view.lids_to_lift:
        return replace(turn.shut(view, say), footer=say("Lift the lids. Wrong? Tap"))
    return _score(view, view.taken_score, say)


def _score(view: View, taken: TakenScore, say: Words) -> Scene:
    """Show the score that the box took, beside everybody's total."""
    name, points = who(view.player, say), str(score(view.open, view.rules))
    footer = what_follows(view, taken, say)
    scene = Scene(
        title=name,
        asides=top_right(view, taken.next_seat, say),
        footer=footer,
        large_item=(say("{name} scores", name=name), points),
        large_phrases=(footer, *in_phrases(view, say)),
    )
    if view.rules.scoring == "digital":  # Its numbers need the whole width.
        return replace(scene, lines=(points,), note=turn.new_total(view, say))
    return replace(
        scene, label=say(meaning("of a turn", "Score")), number=points, rows=totals(view, say)
    )


def what_follows(view: View, taken: TakenScore, say: Words) -> str:
    if not taken.next_seat:
        return say("Wrong? Tap now") if taken.can_be_corrected else ""
    player = view.standings.players[taken.next_seat - 1]
    name = who(player, say)
    if player.rival:
        return say("I'm next. Wrong? Tap now") if taken.can_be_corrected else ""
    if to_shut := view.rules.lids - view.rules.opening - view.down - view.broken:
        return say("{name}: shut {lids}", name=name, lids=listed(to_shut, " "))
    if taken.next_may_have_no_move:
        return say("{name} next. No move? Tap", name=name)
    if taken.can_be_corrected:
        return say("{name} is next. Wrong? Tap", name=name)
    return say("{name} is next", name=name)


def result(view: View, say: Words) -> Scene:
    scene, standings = match.result(view, say), view.standings
    if standings.winners or view.link or view.lids_to_lift:
        return scene
    is_playoff = standings.is_playoff(standings.round)
    coming = title_of_a_round(standings.round, None, is_playoff, say)
    return replace(scene, footer=say("{round}: roll, shut lids", round=coming))
