"""Several scenes show how the players stand, in this table."""

from dataclasses import replace

from shutbox.play.standings import Player
from shutbox.referee.view import View
from shutbox.wording.phrases import chips, chips_in_brief, who
from shutbox.wording.scene import Rows, Scene
from shutbox.wording.words import Words, meaning


def with_the_standings(scene: Scene, view: View, say: Words) -> Scene:
    """Add the standings in full, and then in the shorter forms that a small screen may need."""
    full: list[tuple[str, ...]] = []
    brief: list[tuple[str, ...]] = []
    pages: list[tuple[str, ...]] = []  # Digital scores can be too long to share a line.
    has_chips = view.rules.chips != "off"
    for player in view.standings.ranked():
        name, total, note = who(player, say), _total(player), _note(player, view, say)
        held = chips(player.chips, say) if has_chips else ""
        full.append((name, total, note, held))
        brief.append((name, total, note, chips_in_brief(player.chips, say) if has_chips else ""))
        pages += [(name,), (total,), (note,), (held,)]
    return replace(scene, rows=tuple(full), shorter_rows=(tuple(brief), tuple(pages)))


def totals(view: View, say: Words) -> Rows:
    return tuple((who(player, say), _total(player)) for player in view.standings.ranked())


def in_phrases(view: View, say: Words) -> tuple[str, ...]:
    """Return everybody's total for large type, which has no table."""
    return tuple(
        say("{name}: {total}", name=name, total=total) for name, total in totals(view, say)
    )


def _total(player: Player) -> str:
    """Return a dash for somebody who has yet to play, whose 0 would look like the lead."""
    return str(player.total) if player.scores or player.total else "\N{EN DASH}"


def _note(player: Player, view: View, say: Words) -> str:
    if player.left:
        return say(meaning("the match", "left"))
    if player.playoff is not None:
        return say("then {score}", score=player.playoff)
    return say("out") if player.out and player.seat not in view.standings.winners else ""


def to_beat(view: View, seat: int, say: Words) -> str:
    """Give the lowest total of the others, going by those who have played this round if any has."""
    standings = view.standings
    others = [p for p in standings.players if p.seat != seat and p.scores and not p.out]
    ahead = [player for player in others if player.seat not in standings.due]
    best = min((player.total for player in ahead or others), default=None)
    if standings.is_playoff(standings.round):
        best = standings.to_beat
    return "" if best is None else say("To beat: {score}", score=best)
