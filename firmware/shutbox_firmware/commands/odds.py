"""`shutbox odds` prints the odds of a board, and ranks the moves for a throw."""

import json
from argparse import Namespace

from shutbox import Coach, Odds, Rules, score
from shutbox.variants import TURN_RULES
from shutbox.wording.phrases import listed
from shutbox_firmware.errors import BoxError


def report(args: Namespace) -> str:
    try:
        kinds = {key: getattr(args, key) for key in TURN_RULES}
        tiles = int(args.tiles) if args.tiles.isdecimal() else args.tiles
        rules = Rules.named(args.name, tiles=tiles, **{k: v for k, v in kinds.items() if v})
        board = sorted(rules.opening) if args.open is None else _numbers("--open", args.open)
        if twice := [lid for lid in board if board.count(lid) > 1]:
            raise ValueError(f"--open names lid {twice[0]} twice")
        dice = None if args.dice is None else _numbers("--dice", args.dice)
        coach = Coach(rules)
        before = coach.odds(board)
        moves = None if dice is None else coach.moves(board, dice)
    except ValueError as error:
        raise BoxError(str(error)) from error
    if args.json:
        ranked = [{"lids": move.lids} | _figures(move) for move in moves or ()]
        return json.dumps(_figures(before) | ({} if moves is None else {"moves": ranked}))
    lines = [
        f"{rules.tiles} lids, {rules.flips}, one die: {rules.one_die}, scoring: {rules.scoring}",
        f"Open: {listed(board, ' ') or 'none'}",
        "",
        f"{'':<18}{'chance to shut':>15}{'expected score':>18}",
        _row("before the throw", before),
    ]
    if dice is not None:
        lines += ["", f"Throw: {' and '.join(map(str, dice))}"]
        lines += [_row(f"shut {listed(move.lids, '+')}", move) for move in moves or ()]
        lines += [] if moves else [f"No move. The turn scores {score(board, rules)}."]
    return "\n".join([*lines, "", "Each column assumes best play for its own aim."])


def _numbers(flag: str, text: str) -> list[int]:
    try:
        return [int(word) for word in text.replace(",", " ").split()]
    except ValueError:
        raise ValueError(f"{flag} takes whole numbers with commas, not {text!r}") from None


def _figures(odds: Odds) -> dict[str, object]:
    return {"shut_chance": float(odds.shut_chance), "expected_score": float(odds.expected_score)}


def _row(label: str, odds: Odds) -> str:
    return f"{label:<18}{float(odds.shut_chance):>15.4%}{float(odds.expected_score):>18.4f}"
