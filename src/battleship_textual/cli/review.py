"""`battleship review`: the latest finished game, shot by shot."""

import json
from argparse import Namespace

from ..coach.review import ShotReview
from ..engine import BattleshipError, Rules, cell_name
from ..session.coaching import percent
from ..session.review.account import report
from ..session.review.grading import keep_grade
from ..session.review.replay import Analysis, GameReplay
from ..storage.database import Database
from ..storage.games import Record, load
from ..storage.history import latest_finished


def review(arguments: Namespace, database: Database) -> None:
    entry = latest_finished(database)
    if entry is None:
        raise BattleshipError("There is no finished game to review.")
    keep_grade(database, entry.key, print_review(load(database, entry.key), as_json=arguments.json))


def print_review(record: Record, *, as_json: bool) -> Analysis:
    """Work out a finished game's review, print it and return it."""
    *_, analysis = GameReplay(record).review()
    if (summary := analysis.summary) is None:
        raise BattleshipError("You fired no shot in the latest finished game.")
    shots = [_as_json(record.rules, shot) for shot in analysis.shots]
    if as_json:
        figures = {
            "title": record.rule_set.title,
            "skill": summary.skill,
            "luck": summary.luck,
            "par": summary.par,
            "needed": summary.needed,
            "lost": summary.lost,
            "takeaway": summary.takeaway,
            "moments": [{"shot": shot.number, "habit": shot.habit} for shot in summary.moments],
            "shots": shots,
        }
        print(json.dumps(figures))
        return analysis
    print(record.rule_set.title, *report(record.rules, summary), sep="\n")
    print(f"\nShot  {'Cell':<8}{'Answer':<7}{'Chance':>6}  {'Verdict':<8}Better")
    for shot, data in zip(analysis.shots, shots, strict=True):
        note = None if shot.strays and shot.remark else shot.note  # the remark says it in full
        better = [f"{data['better']} ({percent(shot.better_chance)}).", note]
        words = " ".join(filter(None, [*(better if shot.reason else ()), shot.remark]))
        line = f"{shot.number:>4}  {data['cell']:<8}{data['answer']:<7}{percent(shot.chance):>6}"
        print(f"{line}  {shot.verdict:<8}{words}".rstrip())
    return analysis


def _as_json(rules: Rules, shot: ShotReview) -> dict[str, object]:
    return {
        "cell": cell_name(rules, shot.shot.cell),
        "answer": shot.shot.answer.value,
        "chance": shot.chance,
        "verdict": shot.verdict,
        "better": cell_name(rules, shot.better) if shot.reason else None,
        "reason": shot.reason,
        "lost": shot.lost,
        "forecast": shot.forecast.shots,
        "win_chance": shot.forecast.win_chance,
    }
