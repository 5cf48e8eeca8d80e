"""What a box tells the room of itself."""

from dataclasses import replace

from shutbox.play.game import Game
from shutbox.play.match import Place
from shutbox.referee.public_view import public_view, without_pupils
from shutbox.variants import SUM
from shutbox.wording.rules import described
from shutbox.wording.scenes import scene_for
from shutbox.wording.scenes.parts import round_title
from shutbox_firmware.link import messages
from shutbox_firmware.link.messages import LONGEST_TEXT, Mark, Presence, Row, WireOffer
from shutbox_firmware.port import Snapshot


def presence_of(box: Snapshot, here: str, life: str, offer: WireOffer | None) -> Presence:
    game, say = box.game, box.say
    # The room has no use for the pictures of how to play.
    view = public_view(replace(box.view, idle_slides=0), box.shown.game, here)
    scene, match, link = scene_for(view, say), game.match, game.match.link
    if game.stage == "lobby" and not match.standings.winners:
        link = None  # it has left that match
    standings = view.standings
    if link:
        standings = without_pupils(replace(view, standings=match.standings), game, here).standings
    has_chips = (match.rules if link else view.rules).chips != "off"
    return Presence(
        online=True,
        life=life,
        phase=view.phase,
        game=described(view.rules, say)[:LONGEST_TEXT],
        round=round_title(view, say),
        player=view.player.name,
        prompt=" ".join(scene.prompt()[:2])[:LONGEST_TEXT],
        tiles=view.rules.tiles,
        dice=view.dice,
        tumbling=scene.tumbling,
        numerals=scene.numerals,
        open=view.open,
        pending=view.pending,
        rows=tuple(
            Row(
                player.name,
                match.seats[player.seat - 1].box if link else "",
                player.total,
                player.chips if has_chips else None,
                player.out,
                player.seat in standings.winners,
            )
            for player in standings.players
        ),
        marks=tuple(
            Mark(game.lesson_shown, tally.group, tally.total, tally.right, tally.wrong)
            for tally in game.markbook.summary(game.lesson)
            if tally.operation == SUM and 1 <= tally.total <= messages.HIGHEST_MARK
        ),
        match=match.key if link else "",
        host=link.host if link else "",
        offer=offer,
    )


def place_in_a_match(game: Game) -> Place | None:
    """Return the box's place in an all-play match, for as long as it needs the other boxes."""
    link = game.match.link
    if link and (game.stage == "lobby" or link.over or (link.is_host and not game.under_way)):
        return None
    return link
