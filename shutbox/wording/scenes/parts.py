"""The scenes share these parts."""

from dataclasses import replace
from functools import lru_cache

from shutbox.moves import NO_LIDS
from shutbox.play.standings import Player
from shutbox.referee.view import View
from shutbox.rules import CLASSIC, Rules, target_of
from shutbox.variants import FLIPS, Lids
from shutbox.wording.faults import label_of
from shutbox.wording.phrases import chips, listed, who
from shutbox.wording.rules import value_of
from shutbox.wording.scene import LidLook, Scene
from shutbox.wording.scenes.standings import to_beat
from shutbox.wording.words import Words


def in_play(view: View, say: Words) -> Scene:
    """Return the basic scene of a turn, with the player, the scores, the dice and the lids."""
    title, asides = with_total(view.player, say), _opponent_asides(view, say)
    if fault := urgent_fault(view, say):
        title, asides = who(view.player, say), (fault,)
    elif view.playoff:
        title, asides = (
            who(view.player, say),
            (to_beat(view, view.seat, say) or say("Play-off"), ""),
        )
    return Scene(
        title=title,
        asides=asides,
        dice=view.dice,
        numerals=bool(view.classroom and view.classroom.level == "numerals"),
        lids=lid_looks(view.rules, view.open, NO_LIDS if view.phase == "dead" else view.pending),
    )


@lru_cache(maxsize=8)
def lid_looks(rules: Rules, open_lids: Lids, pending: Lids = NO_LIDS) -> tuple[LidLook, ...]:
    def look(lid: int) -> LidLook:
        return "counted" if lid not in open_lids else "pending" if lid in pending else "up"

    return tuple(map(look, sorted(rules.lids)))


def with_advice(scene: Scene, advice: str) -> Scene:
    """Return the scene with the advice in place of its top row."""
    large_item = scene.large_item and (advice, scene.large_item[1])
    return replace(scene, title=advice, asides=(), large_item=large_item)


def urgent_fault(view: View, say: Words) -> str:
    """Return the label of the first urgent fault, or an empty string."""
    return next((label_of(fault, say) for fault in view.faults if fault.urgent), "")


def round_title(view: View, say: Words) -> str:
    return title_of_a_round(view.round, rounds_in(view.rules), view.playoff, say)


def rounds_in(rules: Rules) -> int | None:
    """Return the number of rounds, or None if the match does not end after a fixed number."""
    return rules.rounds if rules.ends == "rounds" else None


def title_of_a_round(number: int, of: int | None, is_playoff: bool, say: Words) -> str:
    if is_playoff:
        return say("Play-off")
    if of:
        return say("Round {round} of {rounds}", round=number, rounds=of)
    return say("Round {round}", round=number)


def other_dice(view: View, say: Words) -> str:
    """Say how to throw the other number of dice, if the player has the choice."""
    if len(view.dice_counts) == 1:
        return ""
    count = view.dice_counts[1]
    return say.plural("For {count} die, hold for 1 s", "For {count} dice, hold for 1 s", count)


def how_to_go_back(say: Words) -> str:
    return say("Mistake? Hold button 3 s")


def one_die_now(say: Words) -> str:
    return say("6 or less left: one die")


def pot(view: View, say: Words) -> str:
    return say("Pot {pot}", pot=view.standings.pot)


def own_chips(view: View, say: Words) -> str:
    count = view.player.chips
    if not view.player.scores:
        return say("You put 1 chip in the pot")
    if count > 0:
        return say.plural("You are {count} chip up", "You are {count} chips up", count)
    if count < 0:
        return say.plural("You are {count} chip down", "You are {count} chips down", -count)
    return say("You are even on chips")


def house_rule(view: View, say: Words) -> str:
    """Say which lids may be shut, unless it is any that add up."""
    flips = view.rules.flips
    is_only_a_face = view.rules.one_die == "always" and FLIPS[flips].other_operations
    return "" if flips == CLASSIC.flips or is_only_a_face else say(value_of("flips", flips).detail)


def blinking_lids(view: View) -> str:
    return listed(view.blinking, " " if len(view.blinking) > 2 else ", ")


def with_total(player: Player, say: Words) -> str:
    return say("{name}: {total}", name=who(player, say), total=player.total)


def _opponent_asides(view: View, say: Words) -> tuple[str, ...]:
    if view.classroom and view.classroom.best is not None:
        return say("Best: {total}", total=view.classroom.best), ""
    if view.play_mode != "real":
        return to_beat(view, view.seat, say) or round_title(view, say), ""
    # With real dice there is no `ready` screen to show the round and the chips on.
    if view.rules.chips == "off":
        return round_title(view, say), ""
    held = (chips(view.player.chips, say),) if view.player.scores else ()
    return *held, pot(view, say), ""


def top_right(view: View, next_seat: int | None, say: Words) -> tuple[str, ...]:
    """Return the asides between turns, where the score to beat has first claim on the room."""
    if fault := urgent_fault(view, say):
        return (fault,)
    beat = to_beat(view, next_seat, say) if next_seat else ""
    return (beat, "") if view.rules.scoring == "digital" else (beat,)


def goal(view: View, say: Words) -> str:
    if view.rules.puts_players_out:
        return say("Stay under {total}", total=target_of(view.rules))
    if len(view.standings.players) == 1:
        return say("Lower is better")
    return say("Lowest wins") if view.rules.chips != "off" else say("Lowest total wins")
