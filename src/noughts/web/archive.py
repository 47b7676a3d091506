"""My games: the rows that a table's game needs in the store, and one browser's list of them."""

import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain

from noughts.game import game_from
from noughts.rules import Mark, NoughtsError
from noughts.session import storage
from noughts.session.archive import KeptGame
from noughts.session.open_game import GameState
from noughts.session.session import SessionState
from noughts.session.sitting import SittingState
from noughts.web.store import Store, StoredGame, StoreError

OWN_TABLE = "own:"  # and then its browser's key. No link has a colon.
CLEARED = "cleared"  # stands for the key of a seat whose browser has been cleared


class StoredArchive:
    """The `Archive` of the browser that has this key. A game that is damaged is left out."""

    def __init__(self, store: Store, key: str) -> None:
        self._store, self._key = store, key

    def games(self, start: int, count: int) -> list[KeptGame]:
        self._catch_up()
        return readable_games(self._store.games(self._key, start, count))

    def count(self) -> int:
        return self._store.count_games(self._key)

    def find(self, game_id: str) -> KeptGame | None:
        self._catch_up()
        return next(iter(readable_games(self._store.find_game(self._key, game_id))), None)

    def game_with_friend(self) -> KeptGame | None:
        self._catch_up()
        return next(iter(readable_games(self._store.live_game(self._key))), None)

    def _catch_up(self) -> None:
        """Bring in the latest moves with friends. On a full disk, the list goes without them."""
        for name, stored in self._store.tables_ahead(self._key).items():
            with suppress(storage.StoredSittingError, StoreError):
                sitting = storage.loads(stored.state)
                game, players = whole_game(sitting.session), players_at(name, sitting)
                self._store.catch_up(game_rows(game, players, name, stored.moved_at))


def whole_game(session: SessionState) -> GameState:
    """A session's game with every move that counts, whichever position is being looked at."""
    game = session.game
    if not game.record.undone:
        return game
    return game._replace(record=game.whole_record(session.hidden_moves))


def players_at(table: str, sitting: SittingState) -> dict[str, Mark | None]:
    """The keys of the browsers that play at a table, each with its side if it plays a friend."""
    if not sitting.friends:
        return {table.removeprefix(OWN_TABLE): None}
    keys, seats = sitting.friends.keys, sitting.session.seating.seats
    return {
        key: mark for mark, seat in seats.items() if (key := keys[seat.number]) and key != CLEARED
    }


def has_moved_on(old: SittingState, new: SittingState) -> bool:
    """Whether the moves or the result have changed, or else the game is another one."""
    before, after = whole_game(old.session), whole_game(new.session)
    is_same_game = (before.id, before.is_finished) == (after.id, after.is_finished)
    return not is_same_game or before.record.moves != after.record.moves


def changed_games(
    table: str, old: SittingState | None, new: SittingState, moved_at: float
) -> list[StoredGame]:
    """The rows to write when a table has gone from one state to another. A new table had none."""
    game, players = whole_game(new.session), players_at(table, new)
    link, rows = table if new.friends else "", []
    old_game, old_players = (whole_game(old.session), players_at(table, old)) if old else (None, {})
    is_live = _is_live(game, players, link)
    if link and old_game and old_game.id != game.id:  # the link no longer leads to it
        rows += game_rows(old_game, old_players, "", moved_at)
    elif old and old_players == players and is_live and has_moved_on(old, new):
        return []  # a friend's move can wait until `StoredArchive` is asked for it
    if (game, players) != (old_game, old_players) and (link or has_moves(game)):
        rows += game_rows(game, players, link, moved_at)
    old_retries = _studied_retries(old) if old else {}
    for key, retry in _studied_retries(new).items():
        if retry != old_retries.get(key):
            rows += game_rows(retry, {key: None}, "", time.time())
    return rows


def game_rows(
    game: GameState, players: Mapping[str, Mark | None], link: str, now: float
) -> list[StoredGame]:
    """A game's row for each of its players."""
    state, moves = storage.dumps(game), game.record.moves
    progress = bytes((game.is_finished, *chain.from_iterable(moves)))
    is_listed = bool(moves or link)
    is_live = _is_live(game, players, link)
    rows = []
    for key, you in players.items():
        is_my_turn = KeptGame(game, now, you).is_my_turn
        side = you and you.value
        rows.append(
            StoredGame(
                game.id, key, state, now, side, link, progress, is_listed, is_my_turn, is_live
            )
        )
    return rows


def has_moves(game: GameState) -> bool:
    """Whether a move has been made in a game, even one that has been undone."""
    return bool(game.record.moves or game.record.undone)


def _is_live(game: GameState, players: Mapping[str, Mark | None], link: str) -> bool:
    return len(players) == 2 and bool(link) and not game.is_finished


def _studied_retries(sitting: SittingState) -> dict[str, GameState]:
    """The retries that viewers are playing in their own studies, by their keys."""
    studies = {key: side.study for key, side in sitting.sides.items() if side.study}
    return {key: whole_game(study) for key, study in studies.items() if study.game.is_retry}


def readable_games(rows: Iterable[StoredGame]) -> list[KeptGame]:
    """The games in these rows, without any that is damaged."""
    games = []
    for row in rows:
        with suppress(NoughtsError, ValueError):
            game, you = storage.loads_game(row.state), Mark(row.you) if row.you else None
            game_from(game.record)  # every move must be legal
            games.append(KeptGame(game, row.time, you, row.link))
    return games
