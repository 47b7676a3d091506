"""What each action does to a sitting. `actions` has said already that it is allowed."""

from collections.abc import Callable
from functools import partial

from noughts.game import HUMAN
from noughts.players.specs import HUMAN_PREFIX, check_spec, is_person
from noughts.presenter import choices, learning, lessons, position_links
from noughts.presenter.my_games import GAMES_A_PAGE
from noughts.presenter.viewer import Viewer
from noughts.rules import Board, InvalidOptionError, Mark
from noughts.session import Session, Snapshot
from noughts.session.friends import Friends
from noughts.session.lesson import Lesson
from noughts.session.practice import Practice
from noughts.session.sitting import Screen
from noughts.text import brief

Handlers = dict[str, Callable[[], object]]


def handlers_for(viewer: Viewer, now: Snapshot, value: str) -> Handlers:
    """A function for each action, by its name. `value` is what came with the one to be done."""
    sitting, key, active = viewer.sitting, viewer.key, viewer.active
    handlers = _game_handlers(viewer.session, now, value) | {
        "review": lambda: viewer.session.review(jump=True, you=viewer.own_side(now)),
        "practice": lambda: sitting.start_practice(key),
        "practise-mine": lambda: learning.practise_my_mistakes(viewer),
        "suggested-step": lambda: learning.open_suggested_step(viewer, now),
        "leave": lambda: sitting.show(key, None if active is sitting.session else sitting.screen),
    }
    if not sitting.friends:  # a friend leaves the table for these, which only a front end can do
        handlers |= _screen_handlers(viewer, value)
    if isinstance(active, Practice):
        handlers["hint"] = active.give_hint
        handlers["next-puzzle"] = lambda: _next_puzzle(viewer, active)
    elif isinstance(active, Lesson):
        handlers["hint"] = active.give_hint
        handlers["next-puzzle"] = lambda: lessons.go_on(viewer, active)
    elif sitting.friends and viewer.mode == "friends":
        handlers |= _friends_handlers(viewer, sitting.friends, value)
    return handlers


def open_kept_game(viewer: Viewer, game_id: str) -> None:
    """Go on with an earlier game, or review it. A front end opens one at a friends' table."""
    if not (kept := viewer.archive and viewer.archive.find(game_id)):
        raise InvalidOptionError("That game is no longer here.")
    if kept.game.is_finished or not kept.link:
        viewer.sitting.open_kept_game(viewer.key, kept)


def _screen_handlers(viewer: Viewer, value: str) -> Handlers:
    sitting, key = viewer.sitting, viewer.key
    start = sitting.screen.start if sitting.screen else 0
    return {
        "learn": lambda: sitting.show(key, Screen("steps")),
        "open-step": lambda: learning.open_step(viewer, value),
        "next-puzzle": lambda: learning.open_next_step(viewer),
        "my-games": lambda: sitting.show(key, Screen("games")),
        "newer-games": lambda: sitting.show(key, Screen("games", start - GAMES_A_PAGE)),
        "older-games": lambda: sitting.show(key, Screen("games", start + GAMES_A_PAGE)),
        "open-game": lambda: open_kept_game(viewer, value),
        "position": lambda: _open_position(viewer, value),
    }


def _open_position(viewer: Viewer, fragment: str) -> None:
    """Open a link's position, with the person on the side that is to move."""
    game, session = position_links.game_in(fragment), viewer.sitting.session
    person, opponent = _person_and_opponent(session.snapshot())
    viewer.sitting.show(viewer.key, None)
    if game.board.is_over():  # it was played elsewhere, so it is nobody's result here
        session.set_up(game)
    else:
        session.open(game, {game.board.turn: person, game.board.turn.other: opponent})


def _person_and_opponent(now: Snapshot) -> tuple[str, str]:
    """The specs of the first person who has a seat, and of whoever has the other."""
    mark = now.people[0] if now.people else Mark.X
    return now.seats[mark].spec if now.people else HUMAN, now.seats[mark.other].spec


def _change_opponent(session: Session, now: Snapshot, spec: str) -> None:
    """Play someone else. A game that is under way waits for its own opponent to come back."""
    is_set_up = now.start != now.start.emptied() and not (now.moves or now.is_finished)
    if is_set_up:
        session.seat(now.people[0].other if len(now.people) == 1 else Mark.O, spec)
    else:
        person, _ = _person_and_opponent(now)
        session.switch_to(now.board.emptied(), {Mark.X: person, Mark.O: spec})


def _change_player(session: Session, now: Snapshot, mark: Mark, spec: str) -> None:
    """Give a side to someone else. A result keeps its players, so after one a new game begins."""
    is_first_name = now.seats[mark].spec == HUMAN and is_person(spec)
    if now.is_finished and not is_first_name:
        session.switch_to(now.board.emptied(), now.specs | {mark: spec})
    else:
        session.seat(mark, spec)


def _change_board(session: Session, now: Snapshot, board: Board) -> None:
    if board != now.board.emptied():
        session.switch_to(board, now.specs)


def _play_anyway(session: Session, now: Snapshot) -> None:
    if move := now.advice.warned_move:
        session.play(now.board.turn, move, now.revision)


def _game_handlers(session: Session, now: Snapshot, value: str) -> Handlers:
    adviser = session.adviser
    change_player = partial(_change_player, session, now)
    return {
        "new": session.new_game,
        "swap-sides": session.rematch,
        "rematch": session.rematch,
        "board": lambda: _change_board(session, now, choices.board_from(value)),
        "custom-board": lambda: _change_board(session, now, choices.custom_board(value)),
        "opponent": lambda: _change_opponent(session, now, value),
        "player-X": lambda: change_player(Mark.X, value),
        "player-O": lambda: change_player(Mark.O, value),
        "name-X": lambda: change_player(Mark.X, check_spec(HUMAN_PREFIX + value)),
        "name-O": lambda: change_player(Mark.O, check_spec(HUMAN_PREFIX + value)),
        "thinking": lambda: session.think_for(float(value)),
        "back-to-game": session.back_to_game,
        "undo": session.undo,
        "redo": session.redo,
        "step-back": lambda: session.go_to(len(now.moves) - 1),
        "step-forward": lambda: session.go_to(len(now.moves) + 1),
        "go-to": lambda: session.look_at(_move_number(value)),
        "play-on": session.play_on,
        "hint": adviser.give_hint,
        "outcomes": lambda: adviser.show_outcomes(not now.advice.shows_outcomes),
        "warn": lambda: adviser.give_warnings(not now.advice.warns),
        "take-back": adviser.take_back,
        "play-anyway": lambda: _play_anyway(session, now),
        "next-mistake": lambda: session.step_review(1),
        "previous-mistake": lambda: session.step_review(-1),
        "try-again": session.try_again,
    }


def _friends_handlers(viewer: Viewer, friends: Friends, value: str) -> Handlers:
    """Between friends, a review is one's own, and an undo or a new game must be asked for."""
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
            "board": lambda: friends.ask("rematch", you, choices.board_from(value)),
            "custom-board": lambda: friends.ask("rematch", you, choices.custom_board(value)),
            "accept": lambda: friends.answer(you, is_agreed=True),
            "decline": lambda: friends.answer(you, is_agreed=False),
            "resign": lambda: sitting.session.resign(you),
        }
    return handlers


def _next_puzzle(viewer: Viewer, practice: Practice) -> None:
    """Go on to the next puzzle, or after the last to more of the same kind."""
    state = practice.state()
    if not practice.is_done:
        practice.next()
    elif state.is_mine and not state.trouble:
        learning.practise_my_mistakes(viewer)
    else:
        viewer.sitting.start_practice(viewer.key)


def _move_number(value: str) -> int:
    if not (value.isascii() and value.isdigit() and len(value) < 10):
        raise InvalidOptionError(f"{brief(value)} is not the number of a move.")
    return int(value)
