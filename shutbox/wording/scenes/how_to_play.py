"""How to play, in pictures. The examples are worked out from the rules in force, so are true."""

from collections.abc import Iterator

from shutbox.moves import NO_LIDS, dice_counts, legal_moves, score, target_for
from shutbox.play.options import unnamed
from shutbox.referee.view import View
from shutbox.rules import target_of
from shutbox.variants import Lids
from shutbox.wording.phrases import listed
from shutbox.wording.rules import value_of
from shutbox.wording.scene import Scene
from shutbox.wording.scenes.parts import house_rule, lid_looks, one_die_now
from shutbox.wording.words import Words

_THROW, _FATAL_THROW = (5, 3), (2, 1)
_LEFT_OPEN: Lids = frozenset([4, 6])
_NEARLY_SHUT: Lids = frozenset([1, 5])
_MOVES_SHOWN = 2


def pictures(view: View, say: Words, way_out: str) -> list[Scene]:
    cover = Scene(title=say("How to play"), lines=(say("Just watch"),), footer=way_out)
    scenes = [*_a_turn(view, say), *_a_match(view, say), *_getting_help(view, say)]
    if view.options.large:
        scenes = [each for scene in scenes for each in _in_large_type(scene)]
    return [cover, *scenes]


def _in_large_type(scene: Scene) -> Iterator[Scene]:
    """Its words, and then its picture if it has one."""
    yield scene._replace(gist=scene.gist or (scene.title,))
    if scene.lids:
        yield scene


def _a_turn(view: View, say: Words) -> Iterator[Scene]:
    rules, is_real = view.rules, view.way == "real"
    count = dice_counts(rules.lids, rules)[0]
    dice, numerals = _THROW[:count], bool(view.classroom and view.classroom.level == "numerals")
    rolled = Scene(dice=dice, numerals=numerals, lids=lid_looks(rules, rules.lids))
    if is_real:
        yield rolled._replace(title=say("Roll your own dice"))
    else:
        yield Scene(title=say("Tap the button to roll"), picture="button", lids=rolled.lids)
    target = target_for(rules.flips, dice)
    moves = legal_moves(rules.lids, dice, rules)
    moves.sort(key=lambda move: move not in ((target,), tuple(sorted(dice))))
    for move in moves[:_MOVES_SHOWN]:
        yield rolled._replace(
            title=house_rule(view, say) or say("Shut lids that add up"),
            lines=(say("Example:\nshut {lids}", lids=listed(move, "+")),),
            lids=lid_looks(rules, rules.lids, frozenset(move)),
        )
    yield Scene(
        title=say("Tap to check it") if view.classroom else say("Tap, and roll again"),
        picture="button",
        lids=lid_looks(rules, rules.lids.difference(moves[0])),
    )
    if dice_counts(_NEARLY_SHUT, rules)[0] < count:
        lids = lid_looks(rules, _NEARLY_SHUT)
        yield rolled._replace(title=one_die_now(say), dice=dice[:1], lids=lids)
    stuck = rolled._replace(dice=_FATAL_THROW[:count], lids=lid_looks(rules, _LEFT_OPEN))
    yield stuck._replace(
        title=say("No move? Tap") if view.way != "box" else say("Go on until you can't"),
        lines=(say("Your turn\nis over"),),
    )
    cost = say(
        "{lids} cost {points}", lids=listed(_LEFT_OPEN, " + "), points=score(_LEFT_OPEN, rules)
    )
    yield Scene(title=say("Open lids count against you"), lines=(cost,), lids=stuck.lids)


def _a_match(view: View, say: Words) -> Iterator[Scene]:
    rules = view.rules
    yield Scene(
        title=say("Shut them all to win") if rules.outright else say("Shut them all: cost 0"),
        lines=(say("SHUT\nTHE BOX!"),),
        lids=lid_looks(rules, NO_LIDS),
    )
    example = say("For example"), "", ""  # or a passer-by takes it for the last match
    if rules.ends == "knockout":
        limit = target_of(rules)
        title, footer = say("Stay under {total}", total=limit), say("The last one in wins")
        rows = (unnamed(1), str(limit // 2), say("wins")), (unnamed(2), str(limit), say("out"))
        yield Scene(title=title, rows=(example, *rows), footer=footer, gist=(title, footer))
    else:
        title, footer = say("Lowest total wins"), _when_it_ends(view, say)
        rows = (unnamed(1), "12", say("wins")), (unnamed(2), "30", "")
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
    if view.way == "box":  # with other ways, that tap claims that there is no move
        yield Scene(title=say("Stuck? Tap for a hint"), picture="button")
    yield Scene(
        title=say("Hold 3 s for the menu"), picture="button", footer=say("Other games are there")
    )
