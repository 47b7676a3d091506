"""What each action does to a sitting. `actions` has said already that it is allowed."""

from collections.abc import Callable

from noughts.players.specs import HUMAN_PREFIX, check_spec
from noughts.presenter import choices
from noughts.presenter.viewer import Viewer
from noughts.rules import InvalidOptionError, Mark
from noughts.session import Session, Snapshot
from noughts.session.friends import Friends
from noughts.session.practice import Practice
from noughts.text import brief

Handlers = dict[str, Callable[[], object]]


def handlers_for(viewer: Viewer, now: Snapshot, value: str) -> Handlers:
    """A function for each action, by its name. `value` is what came with the one to be done."""
    sitting, key, active = viewer.sitting, viewer.key, viewer.active
    handlers = _game_handlers(viewer.session, now, value) | {
        "practice": lambda: sitting.start_practice(key),
        "practise-mine": lambda: sitting.start_practice(key, mine=True),
        "leave": lambda: sitting.end_side_session(key),
    }
    if isinstance(active, Practice):
        handlers["hint"] = active.give_hint
        handlers["next-puzzle"] = lambda: _next_puzzle(viewer, active)
    elif sitting.friends and viewer.mode == "friends":
        handlers |= _friends_handlers(viewer, sitting.friends, value)
    return handlers


def _game_handlers(session: Session, now: Snapshot, value: str) -> Handlers:
    adviser = session.adviser
    opponent = now.people[0].other if len(now.people) == 1 else Mark.O
    return {
        "new": session.new_game,
        "swap-sides": session.rematch,
        "rematch": session.rematch,
        "board": lambda: session.new_game(choices.board_from(value)),
        "custom-board": lambda: session.new_game(choices.board_from(f"standard {value}")),
        "opponent": lambda: session.seat(opponent, value),
        "player-X": lambda: session.seat(Mark.X, value),
        "player-O": lambda: session.seat(Mark.O, value),
        "name-X": lambda: session.seat(Mark.X, check_spec(HUMAN_PREFIX + value)),
        "name-O": lambda: session.seat(Mark.O, check_spec(HUMAN_PREFIX + value)),
        "thinking": lambda: session.think_for(float(value)),
        "undo": session.undo,
        "redo": session.redo,
        "step-back": lambda: session.go_to(len(now.moves) - 1),
        "step-forward": lambda: session.go_to(len(now.moves) + 1),
        "go-to": lambda: session.look_at(_move_number(value)),
        "play-on": session.play_on,
        "hint": adviser.give_hint,
        "outcomes": lambda: adviser.show_outcomes(not now.advice.shows_outcomes),
        "warn": lambda: adviser.give_warnings(not now.advice.warns),
        "review": lambda: session.review(jump=True),
        "next-mistake": lambda: session.step_review(1),
        "previous-mistake": lambda: session.step_review(-1),
        "try-again": session.try_again,
    }


def _friends_handlers(viewer: Viewer, friends: Friends, value: str) -> Handlers:
    """Between friends, a review is one's own, and an undo or a rematch must be asked for."""
    sitting, key = viewer.sitting, viewer.key
    handlers: Handlers = {
        "review": lambda: sitting.start_study(key),
        "join": lambda: friends.join(key, value),
    }
    if you := friends.mark_of(key):
        handlers |= {
            "rename": lambda: friends.rename(key, value),
            "undo": lambda: friends.ask("undo", you),
            "rematch": lambda: friends.ask("rematch", you),
            "accept": lambda: friends.answer(you, is_agreed=True),
            "decline": lambda: friends.answer(you, is_agreed=False),
            "resign": lambda: sitting.session.resign(you),
        }
    return handlers


def _next_puzzle(viewer: Viewer, practice: Practice) -> None:
    """Go on to the next puzzle, or after the last to more of the same kind."""
    if practice.is_done:
        state = practice.state()
        viewer.sitting.start_practice(viewer.key, mine=state.is_mine and not state.trouble)
    else:
        practice.next()


def _move_number(value: str) -> int:
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        raise InvalidOptionError(f"{brief(value)} is not the number of a move.")
    return int(value)
