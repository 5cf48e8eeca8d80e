"""A turn's score and a round's result are called once each, and are never cut off."""

from dataclasses import replace

from shutbox.moves import score
from shutbox.play.standings import Player
from shutbox.referee.view import View
from shutbox.wording.calls.speech import Phrases, faces, lids_moved, name_of
from shutbox.wording.phrases import chips
from shutbox.wording.scenes import scene_for
from shutbox.wording.scenes.parts import pot
from shutbox.wording.words import Words

# Nothing cuts a result off, so in a large match only the leaders are part of it.
_MOST_IN_A_RESULT = 4


def news(last: View | None, view: View, say: Words) -> Phrases:
    """Return any score or result that is new since `last`, the last view with no overlay."""
    if view.phase == "result":
        is_old = (
            last and last.phase == "result" and last.standings.winners == view.standings.winners
        )
        return [] if is_old else _result(view, say)
    if view.phase in ("dead", "shut") and not (last and _turn_of(last) == _turn_of(view)):
        last_lids = lids_moved(last, view, say) if last and view.phase == "shut" else []
        return [*last_lids, *_how_the_turn_ended(view, say), *_score(view, say)]
    return []


def _turn_of(view: View) -> tuple[object, ...]:
    return view.phase, view.seat, view.open


def _how_the_turn_ended(view: View, say: Words) -> Phrases:
    if view.phase == "shut":
        return [say("The box is shut!")]
    if view.taken_score:
        return []
    why = scene_for(replace(view, done=""), say).title
    return [why] if view.given_up else [faces(view.dice, say), why]


def _score(view: View, say: Words) -> Phrases:
    player, points = view.player, score(view.open, view.rules)
    scored = say("{name} scores {points}", name=name_of(player, say), points=points)
    if view.playoff or player.total == points:
        return [scored]
    return [scored, say("Total {total}", total=player.total)]


def _result(view: View, say: Words) -> Phrases:
    standings = view.standings
    ranked = standings.ranked()
    leaders = [_standing(player, view, say) for player in ranked[:_MOST_IN_A_RESULT]]
    if standings.winners and len(ranked) > 1:
        name = name_of(ranked[0], say)
        if view.playoff:
            return [say("{name} wins the play-off!", name=name)]
        return [say("{name} wins!", name=name), *leaders]
    if standings.winners or standings.is_playoff(standings.round):
        return [scene_for(replace(view, done=""), say).title, *leaders]
    return [say("After round {round}:", round=view.round), *leaders]


def rest_of_the_result(view: View, say: Words) -> Phrases:
    """Return the players and the pot that the call of a result leaves out."""
    if view.phase != "result":
        return []
    rest = view.standings.ranked()[_MOST_IN_A_RESULT:]
    return [*(_standing(player, view, say) for player in rest), _pot(view, say)]


def totals(view: View, say: Words) -> Phrases:
    """Return everybody's total, for somebody who has lost track of them."""
    ranked = view.standings.ranked()
    if view.phase == "lobby" or not any(player.scores for player in ranked):
        return []
    return [*(_standing(player, view, say) for player in ranked), _pot(view, say)]


def _pot(view: View, say: Words) -> str:
    return pot(view, say) if view.rules.chips != "off" and not view.standings.winners else ""


def _standing(player: Player, view: View, say: Words) -> str:
    name = name_of(player, say)
    if player.left:
        return say("{name} has left", name=name)
    if player.out and player.seat not in view.standings.winners:
        standing = say("{name} is out, on {total}", name=name, total=player.total)
    else:
        standing = say("{name} has {total}", name=name, total=player.total)
    if view.rules.chips == "off":
        return standing
    return say("{standing}, and {chips}", standing=standing, chips=chips(player.chips, say))
