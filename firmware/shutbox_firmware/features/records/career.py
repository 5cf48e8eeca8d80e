"""Builds a player's page from the sums of this box and of any others."""

import heapq
import sqlite3
from collections.abc import Iterable, Sequence

from shutbox.odds import coach_for
from shutbox.play.players import Person
from shutbox.wording.rules import KEYS
from shutbox.wording.words import Words
from shutbox_firmware.features.records import leaderboard, summing
from shutbox_firmware.features.records.matches import Json
from shutbox_firmware.features.records.question import Question, Replies
from shutbox_firmware.features.records.sums import Best, Level, Rival, in_longer_runs
from shutbox_firmware.store import periods, players
from shutbox_firmware.store.dates import day_of, undated_number

_MOST_DOTS = 30  # A phone has room for no more.


def overview(
    db: sqlite3.Connection, question: Question, replies: Replies, preferred: str, say: Words
) -> Json:
    """Return the rule sets that a player has played, the one to show, and their head-to-heads."""
    gathered = summing.gather(db, question, replies)
    sums = gathered.in_all
    boards = summing.most_played_first(sums.played)
    rivals = _head_to_head(db, question.player, sums.rivals)
    return {
        "boards": leaderboard.labelled(boards, say),
        "board": preferred if preferred in boards else next(iter(boards), ""),
        "rivals": rivals[: leaderboard.MOST_LINES],
        "more_rivals": max(0, len(rivals) - leaderboard.MOST_LINES),
        "levels": _against_the_box(sums.levels, say),
        "unreadable": gathered.unreadable,
    }


def _against_the_box(levels: Sequence[Level], say: Words) -> list[Json]:
    return [
        {"level": level, "label": say(words.label)} | _added_up(at_each_box)
        for level, words in KEYS["rival"].values.items()
        if (at_each_box := [each for each in levels if each.level == level])
    ]


def _added_up(records: Sequence[Level | Rival]) -> Json:
    return {key: sum(getattr(each, key) for each in records) for key in ("matches", "won", "lost")}


def _head_to_head(db: sqlite3.Connection, own_id: str, rivals: Iterable[Rival]) -> list[Json]:
    theirs: dict[Person, list[Rival]] = {}
    for rival in rivals:
        if (who := players.by_id(db, rival.player)) and who.id != own_id:
            theirs.setdefault(who, []).append(rival)
    rows: list[Json] = [
        {"player": who.id, "name": who.name, "group": who.group} | _added_up(at_each_box)
        for who, at_each_box in theirs.items()
    ]
    return sorted(rows, key=lambda row: (-row["matches"], row["name"], row["group"]))


def form(db: sqlite3.Connection, question: Question, replies: Replies) -> Json:
    """Return a player's figures, bests and plot under one rule set."""
    if not (rule_set := summing.rule_set_of(question.rule_set)):
        return {"form": None}
    gathered = summing.gather(db, question, replies)
    sums = gathered.in_all
    if not sums.lines:
        return {"form": None, "unreadable": gathered.unreadable}
    expected = float(coach_for(rule_set.rules).odds(rule_set.rules.opening).expected_score)
    # A merge keeps each box's own order, which is right even where its clock was not.
    runs = list(heapq.merge(*(box.runs for box in gathered.boxes), key=lambda run: run.started))
    dots = [
        {
            "from": _evening_of(run.started),
            "to": _evening_of(run.latest),
            "turns": run.turns,
            "average": run.points / run.turns,
        }
        for run in in_longer_runs(runs, _MOST_DOTS)
    ]
    found = {
        "expected_score": expected,
        "dots": dots,
        "best_turn": _best_of(sums.best_turn),
        "best_match": _best_of(sums.best_match),
    }
    return {
        "form": leaderboard.figures(sums.lines, expected) | found,
        "unreadable": gathered.unreadable,
    }


def _best_of(bests: Sequence[Best]) -> Json | None:
    if not bests:
        return None
    started, score = min(bests, key=lambda best: (best.score, best.started))
    return {"score": score, "evening": _evening_of(started)}


def _evening_of(started: int) -> str:
    """Name the evening of a time in the sums, where an undated evening stands for its own time."""
    return periods.name_of(started if undated_number(started) else day_of(started))
