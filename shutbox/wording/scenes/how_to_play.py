"""These slides show how to play. Their examples are worked out from the rules in force."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from shutbox.moves import NO_LIDS, dice_counts, legal_moves, score, targets_for, throws
from shutbox.referee.view import View
from shutbox.rules import Rules, target_of
from shutbox.variants import Dice, Lids, Move
from shutbox.wording.phrases import UNNAMED, listed
from shutbox.wording.rules import value_of
from shutbox.wording.scene import Scene
from shutbox.wording.scenes.parts import house_rule, lid_looks, one_die_now
from shutbox.wording.words import Words

# Each example is used if the rules allow it, and is otherwise replaced by one that they do.
_THROW, _DEAD_THROW = (5, 3), (2, 1)
_LEFT_OPEN, _NEARLY_SHUT = (4, 6), (1, 5)
_MOVES_SHOWN = 2


def slides(view: View, say: Words, exit_prompt: str) -> list[Scene]:
    cover = Scene(title=say("How to play"), lines=(say("Just watch"),), footer=exit_prompt)
    scenes = [*_a_turn(view, say), *_a_match(view, say), *_getting_help(view, say)]
    if view.options.large:
        scenes = [each for scene in scenes for each in _in_large_type(scene)]
    return [cover, *scenes]


def _in_large_type(scene: Scene) -> Iterator[Scene]:
    """Yield the scene's words, and then its picture if it has one."""
    yield replace(scene, large_phrases=scene.large_phrases or (scene.title,))
    if scene.lids:
        yield scene


def _a_turn(view: View, say: Words) -> Iterator[Scene]:
    rules, opening = view.rules, view.rules.opening
    count = dice_counts(opening, rules)[0]
    dice = _a_throw(_THROW[:count], lambda dice: bool(legal_moves(opening, dice, rules)))
    numerals = bool(view.classroom and view.classroom.level == "numerals")
    rolled = Scene(dice=dice, numerals=numerals, lids=lid_looks(rules, opening))
    if opening != rules.lids:
        start = value_of("start", rules.start)
        yield Scene(title=say(start.detail), lines=(say(start.more),), lids=rolled.lids)
    if view.play_mode == "real":
        yield replace(rolled, title=say("Roll your own dice"))
    else:
        yield Scene(title=say("Tap the button to roll"), picture="button", lids=rolled.lids)
    moves = _moves_to_show(rules, dice)
    for move in moves:
        yield replace(
            rolled,
            title=house_rule(view, say) or say("Shut lids that add up"),
            lines=(say("Example:\nshut {lids}", lids=listed(move, "+")),),
            lids=lid_looks(rules, opening, frozenset(move)),
        )
    lids = lid_looks(rules, opening.difference(moves[0]))
    if view.play_mode == "real":
        yield Scene(title=say("Then roll again"), lines=(say("No need to tap"),), lids=lids)
    else:
        title = say("Tap to check it") if view.classroom else say("Tap, and roll again")
        yield Scene(title=title, picture="button", lids=lids)
    nearly_shut = _a_board(_NEARLY_SHUT, instead=[min(opening)], rules=rules)
    if dice_counts(nearly_shut, rules)[0] < count:
        lids = lid_looks(rules, nearly_shut)
        yield replace(rolled, title=one_die_now(say), dice=dice[:1], lids=lids)
    left_open = _a_board(_LEFT_OPEN, instead=sorted(opening)[-2:], rules=rules)
    dead_throw = _a_throw(_DEAD_THROW[:count], lambda dice: not legal_moves(left_open, dice, rules))
    stuck = replace(rolled, dice=dead_throw, lids=lid_looks(rules, left_open))
    no_move = {
        "box": say("Go on until you can't"),
        "real": say("Stuck? Lift all the lids"),
        "class": say("No move? Tap"),
    }
    yield replace(stuck, title=no_move[view.play_mode], lines=(say("Your turn\nis over"),))
    cost = say(
        "{lids} cost {points}", lids=listed(left_open, " + "), points=score(left_open, rules)
    )
    yield Scene(title=say("Open lids count against you"), lines=(cost,), lids=stuck.lids)


def _a_throw(wanted: Dice, suits: Callable[[Dice], bool]) -> Dice:
    return next(filter(suits, (wanted, *reversed(throws(len(wanted))))), wanted)


def _a_board(wanted: Move, instead: list[int], rules: Rules) -> Lids:
    return frozenset(wanted if rules.opening.issuperset(wanted) else instead)


def _moves_to_show(rules: Rules, dice: Dice) -> list[Move]:
    """Return a move for each target if there are several, and otherwise the plainest moves."""
    totals = [total for total, _ in targets_for(rules.flips, dice)]
    moves = legal_moves(rules.opening, dice, rules)
    if len(totals) > 1:
        first = {sum(move): move for move in reversed(moves)}
        return [first[total] for total in totals if total in first]
    plainest = tuple(totals), tuple(sorted(dice))
    return sorted(moves, key=lambda move: move not in plainest)[:_MOVES_SHOWN]


def _a_match(view: View, say: Words) -> Iterator[Scene]:
    rules = view.rules
    yield Scene(
        title=say("Shut them all to win") if rules.outright else say("Shut them all: cost 0"),
        lines=(say("SHUT\nTHE BOX!"),),
        lids=lid_looks(rules, NO_LIDS),
    )
    example = say("For example"), "", ""  # Without this, a passer-by takes it for the last match.
    first, second = say(UNNAMED, seat=1), say(UNNAMED, seat=2)
    if rules.puts_players_out:
        limit = target_of(rules)
        title, footer = say("Stay under {total}", total=limit), say("The last one in wins")
        rows = (first, str(limit // 2), say("wins")), (second, str(limit), say("out"))
        yield Scene(
            title=title, rows=(example, *rows), footer=footer, large_phrases=(title, footer)
        )
    else:
        title, footer = say("Lowest total wins"), _when_it_ends(view, say)
        rows = (first, "12", say("wins")), (second, "30", "")
        yield Scene(title=title, rows=(example, *rows), footer=footer)
    if rules.chips != "off":
        chips = value_of("chips", rules.chips)
        title = say("All put 1 chip in the pot")
        yield Scene(title=title, lines=(say(chips.detail), say(chips.more)))


def _when_it_ends(view: View, say: Words) -> str:
    if view.rules.ends == "rounds":
        return say.plural("after {count} round", "after {count} rounds", view.rules.rounds)
    return say("once a total hits {total}", total=target_of(view.rules))


def _getting_help(view: View, say: Words) -> Iterator[Scene]:
    if view.play_mode == "box":  # In the other play modes, that tap claims that there is no move.
        yield Scene(title=say("Stuck? Tap for a hint"), picture="button")
    yield Scene(
        title=say("Hold 3 s for the menu"), picture="button", footer=say("Other games are there")
    )
