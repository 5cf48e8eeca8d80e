"""What the screen says before a match, and after each round."""

from shutbox.standings import Player
from shutbox.view import View
from shutbox_firmware.screen.scene import Scene
from shutbox_firmware.screen.words import counted, game_name, length, round_title, who


def lobby(view: View) -> Scene:
    title = "Shut the Box"
    if view.faults:
        title = view.faults[0].label
    elif view.standings.winners:
        winner = view.standings.players[view.standings.winners[0] - 1]
        title = f"{who(winner)} won on {winner.total}"
    return Scene(
        title=title,
        lines=(
            f"{game_name(view.rules)}, {length(view.rules)}",
            counted(view.rules.players, "player"),
        ),
        footer="Tap: play. Lid: players.",
    )


def _row(player: Player) -> tuple[str, ...]:
    note = "" if player.playoff is None else f"play-off {player.playoff}"
    return who(player), note, str(player.total)


def result(view: View) -> Scene:
    standings = view.standings

    def rank(player: Player) -> tuple[bool, bool, bool, int]:
        return player.seat not in standings.winners, player.left, player.out, player.total

    ranked = sorted(standings.players, key=rank)
    rows = tuple(_row(player) for player in ranked)
    if standings.winners:
        return Scene(title=f"{who(ranked[0])} wins!", rows=rows, party=True, footer="Tap to finish")
    if standings.is_playoff(standings.round):
        return Scene(title="It's a tie", rows=rows, footer="Tap for the play-off")
    return Scene(title=round_title(view), rows=rows, footer=f"Tap for round {standings.round}")
