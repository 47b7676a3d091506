"""What a viewer is told of two friends: who they are, who is here, and what is being asked."""

from collections.abc import Collection

from noughts.presenter import words
from noughts.presenter.choices import board_title
from noughts.presenter.scores import seat_view
from noughts.presenter.view import SeatView
from noughts.rules import Mark
from noughts.session import Snapshot
from noughts.session.friends import Friends, Request

ROLES = "host", "guest"  # by seat number: what others call a friend who has given no name
BOTH_SIDES = "You play both sides here, and nobody else sees these moves."


def friends_seats(
    now: Snapshot,
    friends: Friends,
    you: Mark | None,
    present: Collection[str],
    *,
    is_studying: bool,
) -> list[SeatView]:
    """Both sides of the score. `present` has the keys of those whose page is open."""
    seats = []
    for mark in Mark:
        seat, key = now.seats[mark], friends.key_of(mark)
        is_away = key is not None and key not in present
        if key is None:
            note = "free seat"
        elif is_away:
            note = "away"
        else:
            note = "you" if mark is you and seat.given_name else ""
        name = "you" if mark is you else ROLES[seat.number]
        view = seat_view(now, mark, name=name, note=note, is_away=is_away)
        if is_studying and mark is not you:  # a study waits for nobody but the viewer
            view.is_to_move = False
        seats.append(view)
    return seats


def friends_note(
    now: Snapshot,
    friends: Friends,
    you: Mark | None,
    present: Collection[str],
    *,
    is_studying: bool,
) -> str:
    """What is going on between the two, in a sentence."""
    if friends.is_waiting:
        return "Waiting for your friend to join." if you else "You are invited. Press Join to play."
    if not you:
        return "" if is_studying else "You are watching."
    friend = now.seats[you.other].given_name or "Your friend"
    if request := friends.request():
        wish = _wish(now, friends, request)
        if request.mark is you:
            return f"You have asked {wish}."
        return f"{friend} asks {wish}." + (" Go back to answer." if is_studying else "")
    if (refused := friends.refused()) and refused.mark is you:
        return f"{friend} says no." if refused.is_refused else f"{friend} has played on: no undo."
    if friends.key_of(you.other) in present:
        return "" if now.moves or now.is_finished else f"{friend} is here. You are {you}."
    return f"{friend} is away." if now.is_finished else f"{friend} is away. The game will wait."


def alert(now: Snapshot, friends: Friends, you: Mark) -> str:
    """What waits for a seated friend, in a few words for the title of a tab that is hidden."""
    if (request := friends.request()) and request.mark is not you:
        return "Undo?" if request.kind == "undo" else "Play again?"
    if now.is_finished:
        return words.status(now, you)
    return "Your turn!" if now.board.turn is you and not friends.is_waiting else ""


def _wish(now: Snapshot, friends: Friends, request: Request) -> str:
    """What is asked, to follow "asks"."""
    if request.kind == "undo":
        is_one = friends.moves_to_undo(request.mark) == 1
        return "to take back the last move" if is_one else "to take back the last two moves"
    if not request.board:
        return "for a rematch"
    board = board_title(request.board)
    return f"for a rematch on {board}" if now.is_finished else f"to change the board to {board}"
