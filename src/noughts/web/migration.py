"""Reading a table as version 1 of the database kept it. It is written anew at its next change."""

import json

from noughts.game import game_from, savefile
from noughts.rules import Mark
from noughts.session.friends import FriendsState
from noughts.session.open_game import Forfeit, GameState
from noughts.session.seating import Seat, SeatingState
from noughts.session.session import SessionState
from noughts.session.sitting import SittingState
from noughts.web import limits
from noughts.web.store import StoredTable


def is_version_1(stored: StoredTable) -> bool:
    """Whether a table's state is an object with the score's "standing", and not a whole sitting."""
    return stored.state.startswith('{"standing"')


def sitting_from_version_1(stored: StoredTable, saved_game: bytes) -> SittingState:
    """The sitting that a table's seats, score, keys and present game make up."""
    fields = json.loads(stored.state)
    seats, draws, resigned, *chosen = fields["standing"]
    seconds = chosen[0] if chosen and chosen[0] is not None else limits.THINKING_SECONDS
    seating = SeatingState(
        {mark: Seat(*seat) for mark, seat in zip(Mark, seats, strict=True)}, draws, seconds
    )
    record = savefile.parse(saved_game)
    forfeit = Forfeit(Mark(resigned)) if resigned else None
    is_finished = bool(forfeit) or game_from(record).board.is_over()
    game = GameState(stored.game_id, record, is_finished, forfeit)
    friends = FriendsState(tuple(fields["keys"])) if fields["keys"] else None
    return SittingState(SessionState(game, seating), friends)
