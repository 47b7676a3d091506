"""Bringing a database of version 1 up to date, all at once or not at all.

There a table's row held its seats, its score and its browsers' keys. A game's row held its table's
name and a saved game: no date, no keys, and no resignation.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from noughts.game import HUMAN, Record, game_from, savefile
from noughts.players.specs import saved_name
from noughts.rules import Mark, NoughtsError
from noughts.session import storage
from noughts.session.friends import FriendsState
from noughts.session.open_game import Forfeit, GameState
from noughts.session.seating import Seat, SeatingState
from noughts.session.session import SessionState
from noughts.session.sitting import SittingState
from noughts.web import archive, limits
from noughts.web.store import GAMES_SCHEMA, KEEP_GAME, VERSION, StoredGame

UNKNOWN_TIME = 0
_DAMAGE = NoughtsError, LookupError, TypeError, ValueError, RecursionError

Seats = Mapping[Mark, Seat]


def upgrade_version_1(db: sqlite3.Connection) -> None:
    """Rewrite every table and game. What cannot be read is kept as it is, a game in `games_1`."""
    with db:
        db.execute("BEGIN EXCLUSIVE")
        db.execute(f"ALTER TABLE tables ADD moved_at REAL NOT NULL DEFAULT {UNKNOWN_TIME}")
        db.execute("ALTER TABLE games RENAME TO games_1")
        db.execute("CREATE INDEX by_table ON games_1 (table_id)")
        for statement in GAMES_SCHEMA:
            db.execute(statement)
        for (name,) in db.execute("SELECT id FROM tables").fetchall():
            _upgrade_table(db, name)
        # With no dates, only the order of the rows says which game is the newest, so it is kept.
        db.execute("""CREATE TEMPORARY TABLE in_order AS
            SELECT games.* FROM games JOIN games_1 USING (id) ORDER BY games_1.rowid""")
        db.execute("DELETE FROM games")
        db.execute("INSERT INTO games SELECT * FROM in_order ORDER BY rowid")
        db.execute("DROP TABLE in_order")
        db.execute("DELETE FROM games_1 WHERE id IN (SELECT id FROM games)")
        if not db.execute("SELECT count(*) FROM games_1").fetchone()[0]:
            db.execute("DROP TABLE games_1")
        db.execute(f"PRAGMA user_version = {VERSION}")


def _upgrade_table(db: sqlite3.Connection, name: str) -> None:
    state, game_id = db.execute("SELECT state, game FROM tables WHERE id = ?", (name,)).fetchone()
    query = "SELECT id, record FROM games_1 WHERE table_id = ? ORDER BY rowid"
    games = {}
    for each_id, saved_game in db.execute(query, (name,)).fetchall():
        with suppress(*_DAMAGE):
            games[each_id] = _game(each_id, savefile.parse(saved_game))
    rows: list[StoredGame] = []
    with suppress(*_DAMAGE):
        if name.startswith(archive.OWN_TABLE):  # its games are its browser's, even if it is damaged
            owner = {name.removeprefix(archive.OWN_TABLE): None}
            for game in games.values():
                rows += archive.game_rows(game, owner, "", UNKNOWN_TIME)
        sitting = _sitting(state, games.pop(game_id))
        players, link = archive.players_at(name, sitting), name if sitting.friends else ""
        rows += archive.game_rows(sitting.session.game, players, link, UNKNOWN_TIME)
        if sitting.friends:
            rows += _earlier_friends_games(name, sitting, list(games.values()))
        db.execute("UPDATE tables SET state = ? WHERE id = ?", (storage.dumps(sitting), name))
    db.executemany(KEEP_GAME, rows)


def _game(game_id: str, record: Record) -> GameState:
    return GameState(game_id, record, is_finished=game_from(record).board.is_over())


def _sitting(state: str, game: GameState) -> SittingState:
    """The sitting that a table's seats, score, keys and present game make up."""
    fields = json.loads(state)
    seats, draws, resigned, *chosen = fields["standing"]
    seconds = chosen[0] if chosen and chosen[0] is not None else limits.THINKING_SECONDS
    seating = SeatingState(
        {mark: Seat(*seat) for mark, seat in zip(Mark, seats, strict=True)}, draws, seconds
    )
    if resigned:
        game = game._replace(is_finished=True, forfeit=Forfeit(Mark(resigned)))
    friends = FriendsState(tuple(fields["keys"])) if fields["keys"] else None
    return SittingState(SessionState(game, seating), friends)


def _earlier_friends_games(
    table: str, sitting: SittingState, games: list[GameState]
) -> list[StoredGame]:
    """The rows of the games that two friends played before their present one, oldest first.

    Each was followed by a rematch, so one that is not over on the board was resigned.
    """
    session = sitting.session
    played = [(session.game, session.seating.seats)]
    stubs = []  # a resignation after an undo went on in a copy, and left the game behind
    for game in reversed(games):
        later, seats = played[-1]
        if game.record.undone and game.record.moves == later.record.moves:
            stubs.append((game, seats))
        else:
            played.append((game, _earlier_seats(game.record, seats)))
    loser = _only_resigner(played)
    rows = []
    for game, seats in played[1:] + stubs:
        is_stub = (game, seats) in stubs
        if not (game.is_finished or is_stub):
            marks = [mark for mark in Mark if seats[mark].number == loser]
            game = game._replace(is_finished=True, forfeit=Forfeit(marks[0]) if marks else None)
        then = session._replace(seating=session.seating._replace(seats=seats))
        players = archive.players_at(table, sitting._replace(session=then))
        each = archive.game_rows(game, players, "", UNKNOWN_TIME)
        rows += [row._replace(is_listed=False) for row in each] if is_stub else each
    return rows


def _earlier_seats(record: Record, later: Seats) -> dict[Mark, Seat]:
    """Who had each mark in a game, given who had it in the next one that was kept.

    A rematch swaps sides. But a game that was resigned before its first move was not kept, so a
    name, where there is one, is better evidence.
    """
    names = {mark: saved_name(seat.spec) for mark, seat in later.items()}
    has_same_sides = any(
        record.players[mark] == names[mark] not in (HUMAN, names[mark.other]) for mark in Mark
    )
    return {mark: later[mark if has_same_sides else mark.other] for mark in Mark}


def _only_resigner(played: list[tuple[GameState, dict[Mark, Seat]]]) -> int | None:
    """The number of the seat that resigned, if the score shows that the other never did."""
    unexplained_wins = Counter({seat.number: seat.wins for seat in played[0][1].values()})
    for game, seats in played:
        winner = game.forfeit.mark.other if game.forfeit else game_from(game.record).winner()
        if winner:
            unexplained_wins[seats[winner].number] -= 1
    winners = list(+unexplained_wins)
    return 1 - winners[0] if len(winners) == 1 else None
