"""These helpers play against the box."""

from playing import lift_all, phase, score


def against(level, game="rounds = 1", table="", players=1):
    return f'[game]\nplayers = {players}\n{game}\n[table]\nrival = "{level}"\n{table}\n'


def is_its_turn(box):
    status = box.status()
    is_in_turn = status["phase"] not in ("result", "lobby")
    return is_in_turn and "rival" in status["players"][status["player"] - 1]


def watch_it_play(box, step=0.05):
    """List each status that it goes through, with the seconds for which that was shown."""
    seen = []
    for _ in range(round(45 / step)):
        if not is_its_turn(box):
            return seen
        if not seen or seen[-1][0] != box.status():
            seen.append([box.status(), 0])
        seen[-1][1] += step
        box.wait(step)
    raise AssertionError("it is still playing")


def a_round(box, points, *rivals_dice):
    """Play from `ready` to `result`."""
    score(box, points)
    box.load_dice(*rivals_dice)
    lift_all(box)
    watch_it_play(box, step=1)
    assert phase(box) == "result"
