"""What the screen says before a match, and after each round."""

from shutbox.play.match import Place
from shutbox.play.options import unnamed
from shutbox.play.standings import Player
from shutbox.referee.view import View
from shutbox.rules import MAX_PLAYERS, target_of
from shutbox.wording.faults import label_of
from shutbox.wording.phrases import as_name, chips, signed, who
from shutbox.wording.rules import game_and_length
from shutbox.wording.scene import Rows, Scene
from shutbox.wording.scenes.parts import pot, round_title, urgent_fault
from shutbox.wording.words import Words, meaning

_LONGEST_TOTAL_IN_A_TITLE = 999_999
_BEATS_OF_LOBBY = 4


def lobby(view: View, say: Words) -> Scene:
    rules = view.rules
    game = game_and_length(rules, say)
    lines = game, say.plural("{count} player", "{count} players", rules.players)
    scene = Scene(
        title=_lobby_title(view, say),
        lines=lines,
        note=_about_the_players(view, say),
        footer=say("Tap the button to play"),
    )
    if all(name == unnamed(seat) for seat, name in enumerate(view.lineup, 1)):
        return scene
    return scene._replace(lines=(game, ", ".join(_names_up_next(view))), shorter_lines=lines)


def _names_up_next(view: View) -> list[str]:
    return [as_name(name, seat) for seat, name in enumerate(view.lineup, 1)]


def fixture(view: View, say: Words) -> Scene:
    """The lobby, when a competition has called a match to this box."""
    assert view.fixture
    first, *others = _names_up_next(view)
    lines = first, say("against {name}", name=", ".join(others))
    stage = say("Up next: round {round}", round=view.fixture.round)
    stage = {2: say("Up next: the final"), 4: say("Up next: a semi-final")}.get(
        view.fixture.places_left, stage
    )
    title, footer = urgent_fault(view, say) or stage, say("Tap when both are here")
    return Scene(title=title, lines=lines, footer=footer, gist=(*lines, footer, title))


def _lobby_title(view: View, say: Words) -> str:
    if view.faults:
        return label_of(view.faults[0], say)
    return (
        how_to_go_back(say) if view.can_go_back else last_winner(view, say) or say("Shut the Box")
    )


def how_to_go_back(say: Words) -> str:
    return say("Mistake? Hold the button")


def _about_the_players(view: View, say: Words) -> str:
    """How to choose their number, or why the lids that are down choose none."""
    pointing = view.pointing
    if len(pointing.shut) > 1:
        return say("One lid only: lift the rest")
    if pointing.number and pointing.number > MAX_PLAYERS:
        return say("{most} players at most", most=MAX_PLAYERS)
    if pointing.number:
        return say("Lift it to choose again")
    if pointing.lifted and pointing.lifted <= MAX_PLAYERS:
        return say.plural(
            "{count} player? Shut {count} again",
            "{count} players? Shut {count} again",
            pointing.lifted,
        )
    other = view.rules.players + 1 if view.rules.players < MAX_PLAYERS else 2
    return say.plural(
        "{count} player? Shut lid {count}", "{count} players? Shut lid {count}", other
    )


def last_winner(view: View, say: Words) -> str:
    players, winners = view.standings.players, view.standings.winners
    if not winners:
        return ""
    if len(players) > 1:
        return say("Last winner: {name}", name=who(players[winners[0] - 1]))
    if players[0].total > _LONGEST_TOTAL_IN_A_TITLE:
        return ""
    return say("Last total: {total}", total=players[0].total)


def lobby_or_how_to_play(view: View, say: Words, lobby: Scene) -> Scene:
    """A lobby that is left alone takes turns with the pictures."""
    if view.beats >= _BEATS_OF_LOBBY and not urgent_fault(view, say):
        from shutbox.wording.scenes.how_to_play import pictures  # most lobbies are soon left

        shown = pictures(view, say, way_out=lobby.footer)
        beat = view.beats % (_BEATS_OF_LOBBY + len(shown))
        if beat >= _BEATS_OF_LOBBY:
            return shown[beat - _BEATS_OF_LOBBY]
    game, players = lobby.shorter_lines or lobby.lines
    first = lobby.note if len(view.pointing.shut) > 1 or view.pointing.lifted else players
    if view.faults or view.can_go_back:
        return lobby._replace(gist=(lobby.title, first, lobby.footer, game))
    return lobby._replace(gist=(first, lobby.footer, game, lobby.title, lobby.note))


def with_first_line(scene: Scene, line: str) -> Scene:
    shorter = scene.shorter_lines and (line, *scene.shorter_lines[1:])
    return scene._replace(lines=(line, *scene.lines[1:]), shorter_lines=shorter)


def offer(view: View, say: Words, lobby: Scene) -> Scene:
    """Another box's match. Its second line is the lobby's, which says who would play."""
    assert view.offer
    return with_first_line(lobby, game_and_length(view.offer.rules, say))._replace(
        title=say("Join {host}?", host=as_name(view.offer.host, 1)),
        footer=say("Yes: tap. No: hold."),
    )


def waiting(view: View, say: Words) -> Scene:
    link, boxes = view.link, view.boxes
    assert link
    if link.gathering:
        return _gathering(view, link, say)
    if len(boxes) > 1:
        line = say.plural("Waiting for\n{count} box", "Waiting for\n{count} boxes", len(boxes))
    else:
        line = say("Waiting for\n{box}", box=as_name(boxes[0] if boxes else link.host, 1))
    title = urgent_fault(view, say) or round_title(view, say)
    footer = say("Gone? Drop it in menu 4") if link.is_host else say("Hold for the menu")
    return Scene(title=title, lines=(line,), footer=footer)


def _gathering(view: View, link: Place, say: Words) -> Scene:
    fault, host = urgent_fault(view, say), as_name(link.host, 1)
    title = fault or say("All-play")
    if link.is_host:
        count = say(
            "{boxes}, {players}",
            boxes=say.plural("{count} box", "{count} boxes", len(view.boxes)),
            players=say.plural("{count} player", "{count} players", len(view.standings.players)),
        )
        footer = say("Tap to start") if len(view.boxes) > 1 else say("Tap other boxes to join")
        return Scene(title=title, lines=(count,), footer=footer)
    if fault:
        line = say("Waiting for\n{box}", box=host)
        return Scene(title=title, lines=(line,), footer=say("To leave: hold, then 1"))
    answer = say("You are in") if link.host in view.boxes else say("Joining…")
    lines = answer, say("{host} starts", host=host)
    return Scene(title=title, lines=lines, footer=say("Hold for the menu"))


def result(view: View, say: Words) -> Scene:
    standings = view.standings
    ahead = standings.winners or (standings.due if standings.ending else ())

    def rank(player: Player) -> tuple[bool, bool, bool, int]:
        return player.seat not in ahead, player.left, player.out, player.total

    ranked = sorted(standings.players, key=rank)
    rows, *shorter_rows = _tables(view, ranked, say)
    scene = Scene(rows=rows, shorter_rows=tuple(shorter_rows))
    if standings.winners:
        if len(ranked) == 1 and view.rules.chips == "off":
            scene = Scene(lines=(say("Total\n{total}", total=ranked[0].total),))
        title, footer = _the_end(view, ranked[0], say)
        return scene._replace(title=title, party=True, footer=footer)
    if standings.is_playoff(standings.round):
        title = say("It's a tie")
        if standings.ending == "all-out" and not view.playoff:
            title = say("All reached {total}: a tie", total=target_of(view.rules))
        return scene._replace(title=title, footer=say("Tap for the play-off"))
    footer = say("Tap for round {round}", round=standings.round)
    if view.rules.ends == "rounds":
        footer = say(
            "Tap for round {round} of {rounds}", round=standings.round, rounds=view.rules.rounds
        )
    return scene._replace(
        title=_the_aim(view, say),
        asides=(pot(view, say), "") if view.rules.chips != "off" else (),
        footer=footer,
    )


def _the_aim(view: View, say: Words) -> str:
    if view.rules.ends == "knockout":
        return say("Stay under {total}", total=target_of(view.rules))
    if len(view.standings.players) == 1:
        return say("Lower is better")
    return say("Lowest wins") if view.rules.chips != "off" else say("Lowest total wins")


def _the_end(view: View, winner: Player, say: Words) -> tuple[str, str]:
    """The title and the footer."""
    if len(view.standings.players) == 1:
        done = say.plural("{count} round done", "{count} rounds done", len(winner.scores))
        return done, say("Lower is better. Tap")
    return say("{name} wins!", name=who(winner)), _how_it_was_won(view, say)


def _how_it_was_won(view: View, say: Words) -> str:
    total = target_of(view.rules)
    match view.standings.ending:
        case "walkover":
            return say("The only one left")
        case _ if view.playoff:
            return say("Won the play-off")
        case "outright":
            return say("Shut the box: wins outright")
        case "last-in":
            return say("All the others are out")
        case "all-out" if total < 100:
            return say("All reached {total}: lowest wins", total=total)
        case "all-out":
            return say("All hit {total}: lowest wins", total=total)
        case _:
            return say("Lowest total. Tap to finish")


def _tables(view: View, ranked: list[Player], say: Words) -> list[Rows]:
    """The standings in full, then with bare numbers of chips, then with a page for each player."""

    def note(player: Player) -> str:
        if player.left:
            return say(meaning("the match", "left"))
        if player.playoff is not None:
            return say("then {score}", score=player.playoff)
        return say("out") if player.out and player.seat not in view.standings.winners else ""

    full: list[tuple[str, ...]] = []
    brief: list[tuple[str, ...]] = []
    pages: list[tuple[str, ...]] = []  # digital scores can be too long to share a line
    has_chips = view.rules.chips != "off"
    for player in ranked:
        name, total = who(player), str(player.total)
        held = chips(player.chips, say) if has_chips else ""
        full.append((name, total, note(player), held))
        brief.append((name, total, note(player), signed(player.chips) if has_chips else ""))
        pages += [(f"{name} {held}".strip(),), (total,), (note(player),)]
    return [tuple(full), tuple(brief), tuple(pages)]
