"""What the duel's expert remembers, and what it may not know."""

import json
from dataclasses import replace

from battleship_textual import GAMES, Game, deal
from battleship_textual.engine.match import Side
from battleship_textual.players.fleets import place_fleet
from battleship_textual.session.game.choices import Choices
from battleship_textual.session.game.play import Session, noticed
from battleship_textual.storage.games import load
from battleship_textual.storage.history import forget_fleets, placed_fleets
from tests.games import FIXTURES, played, ships, water

CLASSIC = GAMES["classic"]


def duel(seed, fleet=None, vs="expert"):
    record = Choices(game="classic", vs=vs, seed=seed).deal()
    if fleet:
        record.duel = replace(record.duel, fleet=fleet, placed=True)
    return record


def teach(database, count=3):
    for seed in range(count):
        record = duel(seed, place_fleet(CLASSIC, "border", 1, seed), "easy")
        assert played(database, record, ships(record)).match.over


def replies(session):
    return [move.shot for move in session.match.moves if move.side is Side.COMPUTER]


def test_only_fleets_placed_in_finished_duels_teach_until_they_are_forgotten(database):
    dealt = duel(7, vs="easy")
    played(database, dealt, ships(dealt))
    played(database, duel(8, deal(CLASSIC, 8), "easy"), [0])
    assert placed_fleets(database) == ()
    teach(database)
    assert noticed(placed_fleets(database)) == "The expert has noticed that you line the border."
    forget_fleets(database)
    assert placed_fleets(database) == ()
    teach(database, 1)
    assert len(placed_fleets(database)) == 1


def test_its_own_fleet_is_the_uniform_deal_whatever_it_has_learnt(database):
    teach(database)
    session = Session(duel(5), database)
    assert (len(session.record.duel.memory), session.record.layout) == (3, deal(CLASSIC, 5))


def test_its_shots_follow_from_the_answers_alone(database):
    teach(database)
    fleet = deal(CLASSIC, 11)
    first = replies(played(database, duel(5, fleet), water(duel(5))[:6]))
    # Any other fleet that would have given the same answers must draw the same shots.
    others = (deal(CLASSIC, seed) for seed in range(12, 5000))
    cells = [shot.cell for shot in first]
    twin = next(o for o in others if list(Game(CLASSIC, o, cells).view().shots) == first)
    assert twin != fleet
    assert replies(played(database, duel(5, twin), water(duel(5))[:6])) == first


def test_a_resumed_duel_goes_on_as_it_would_have(database):
    teach(database)
    cells = water(duel(5))[:12]
    whole = played(database, duel(5), cells)
    begun = played(database, duel(5), cells[:4])
    forget_fleets(database)
    assert replies(played(database, load(database, begun.record.key), cells[4:])) == replies(whole)


def test_a_duel_of_the_first_release_goes_on_against_the_expert_that_began_it(database):
    cells = json.loads((FIXTURES / "saves" / "expert-duel.json").read_text())
    record = duel(5)
    record.cells = cells[:10]
    own = [
        move.shot.cell
        for move in replace(record, cells=cells).replay().moves[10:]
        if move.side is Side.PLAYER
    ]
    session = played(database, record, own[:2])
    database.write(
        lambda file: file.execute(
            "UPDATE games SET duel = json_remove(duel, '$.placed', '$.memory')"
        )
    )
    resumed = played(database, load(database, session.record.key), own[2:]).record.cells
    assert resumed[:25] == cells[:25]  # the next shot of that release left a damaged ship
    assert len(resumed) == len(cells)
