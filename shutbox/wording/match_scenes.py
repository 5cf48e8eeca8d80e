"""What the screen says before a match, and after each round."""

from dataclasses import replace

from shutbox.play.standings import Player
from shutbox.referee.view import View
from shutbox.rules import target_of
from shutbox.wording.in_play import chips, fault_label, round_title
from shutbox.wording.phrases import as_name, counted, game_name, length, titled, who
from shutbox.wording.scene import Scene
from shutbox_firmware.outputs.lettering import SMALL, width_of

Rows = tuple[tuple[str, ...], ...]
_ROOM_BESIDE_A_NAME = 90


def lobby(view: View) -> Scene:
    rules, classroom = view.rules, view.classroom
    game = f"{game_name(rules)}, {length(rules)}"
    players, footer = counted(rules.players, "player"), "Tap: play. Lid: players."
    seats = range(1, rules.players + 1)
    names = ", ".join(as_name(view.options.name_for(seat), seat) for seat in seats)
    if any(view.options.names[: rules.players]) and width_of(names, SMALL) <= 127:
        players = names
    if rules.dice == "real":
        players = f"{counted(rules.players, 'player')}, real dice"
    if classroom:
        game = f"{titled(classroom.level)}, {length(rules)}"
        if classroom.team:
            players, footer = "One team", "Tap to play"
    if offer := view.offer:
        game = f"{game_name(offer.rules)}, {length(offer.rules)}"
        title = f"Join {as_name(offer.host, 1)}?"
        return Scene(title=title, lines=(game, players), footer="Tap: join. Hold: no.")
    return Scene(title=_lobby_title(view), lines=(game, players), footer=footer)


def _lobby_title(view: View) -> str:
    classroom, standings = view.classroom, view.standings
    if view.faults:
        return view.faults[0].label
    if classroom and classroom.lesson:
        return f"Shared dice {classroom.lesson}, game {classroom.game}"
    if classroom and classroom.best is not None:
        return f"Best: {classroom.best}"
    if not standings.winners:
        return "Class" if classroom else "Shut the Box"
    winner = standings.players[standings.winners[0] - 1]
    if winner.total > 999_999:
        return f"{who(winner)} {'won' if len(standings.players) > 1 else 'finished'}"
    return f"{who(winner)} {'won on' if len(standings.players) > 1 else 'scored'} {winner.total}"


def waiting(view: View) -> Scene:
    link, boxes = view.link, view.boxes
    assert link
    title = next(iter(fault_label(view)), "All-play" if link.gathering else round_title(view))
    if link.gathering and link.is_host:
        players = counted(len(view.standings.players), "player")
        count = f"{len(boxes)} box{'es' * (len(boxes) != 1)}, {players}"
        footer = "Tap to start" if len(boxes) > 1 else "Others: tap to join"
        return Scene(title=title, lines=(count,), footer=footer)
    if link.gathering and fault_label(view):
        lines = ("Waiting for", as_name(link.host, 1))
        return Scene(title=title, lines=lines, footer="To leave: hold, then 1")
    if link.gathering:
        lines = (
            "You are in" if link.host in boxes else "Joining…",
            f"{as_name(link.host, 1)} starts",
        )
        return Scene(title=title, lines=lines, footer="Hold: menu")
    late = f"{len(boxes)} boxes" if len(boxes) > 1 else as_name([*boxes, link.host][0], 1)
    return Scene(title=title, lines=(f"Waiting for\n{late}",), footer="Hold: menu")


def result(view: View) -> Scene:
    standings = view.standings
    ahead = standings.winners or (standings.due if standings.ending else ())

    def rank(player: Player) -> tuple[bool, bool, bool, int]:
        return player.seat not in ahead, player.left, player.out, player.total

    ranked = sorted(standings.players, key=rank)
    pot = (f"Pot {standings.pot}", "") if view.rules.chips != "off" else ()
    scene = Scene(title=round_title(view), asides=pot, rows=_rows(view, ranked))
    if standings.winners:
        title, footer = _the_end(view, ranked[0])
        if len(ranked) == 1 and view.rules.chips == "off":
            scene = replace(scene, rows=(), lines=(f"Total\n{ranked[0].total}",))
        return replace(scene, title=title, asides=(), party=True, footer=footer)
    if standings.is_playoff(standings.round):
        all_out = standings.ending == "all-out" and not view.playoff
        title = f"All reached {target_of(view.rules)}: a tie" if all_out else "It's a tie"
        return replace(scene, title=title, asides=(), footer="Tap for the play-off")
    return replace(scene, footer=f"Tap for round {standings.round}")


def _the_end(view: View, winner: Player) -> tuple[str, str]:
    standings, classroom = view.standings, view.classroom
    if classroom and classroom.team and not view.link:
        if classroom.best is None or winner.total < classroom.best:
            return "A new best!", "Tap to finish"
        return "Well played!", f"Best: {classroom.best}"
    if len(standings.players) == 1:
        return f"{counted(len(winner.scores), 'round')} done", "Tap to finish"
    target = target_of(view.rules)
    how = {
        "outright": "Shut the box: wins outright",
        "last-in": "The last one in",
        "all-out": f"All {'reached' if target < 100 else 'hit'} {target}: lowest wins",
        "walkover": "The only one left",
    }.get(standings.ending or "", "Tap to finish")
    if view.playoff and standings.ending != "walkover":
        how = "Won the play-off"
    return f"{who(winner)} wins!", how


def _rows(view: View, ranked: list[Player]) -> Rows:
    def note(player: Player) -> str:
        if player.playoff is not None and not player.left:
            return f"then {player.playoff}"
        out = player.out and player.seat not in view.standings.winners
        return "left" if player.left else "out" if out else ""

    def row(player: Player, brief: bool = False) -> tuple[str, ...]:
        held = "" if view.rules.chips == "off" else chips(player.chips)
        return who(player), str(player.total), note(player), held.split(" ")[0] if brief else held

    for brief in False, True:
        rows = tuple(row(player, brief) for player in ranked)
        _, *columns = zip(*rows, strict=True)
        widths = [max(width_of(cell, SMALL) for cell in column) for column in columns]
        if sum(width + 6 for width in widths if width) <= _ROOM_BESIDE_A_NAME:
            return rows
    # Digital scores can be too long to share a line, so each player has a page.
    return tuple(
        line
        for name, total, notes, held in map(row, ranked)
        for line in ((f"{name} {held}".strip(),), (total,), (notes,))
    )
