"""All that a page needs in order to draw itself, words included. A cell is [row, column]."""

from typing import Any

from noughts.coach import place, sketch, without_coordinates
from noughts.rules import Board, Mark, Move, compact
from noughts.rules.ultimate import SENDING_RULE, UltimateBoard
from noughts.session import Practice, Snapshot
from noughts.session.friends import Friends
from noughts.session.snapshot import THINKING_TIMES
from noughts.web.addresses import Addresses
from noughts.web.visitor import Visitor

View = dict[str, Any]

LEARNING = 4  # moves of ultimate, during which its rule stays on screen
ROLES = "host", "guest"  # by seat number: what others call a friend who has given no name


def view_for(visitor: Visitor, addresses: Addresses, origin: str) -> View:
    """What one page shows now. `origin` is the address at which it reached us."""
    sitting, friends = visitor.sitting, visitor.table.friends
    now, actions = sitting.snapshot(), list(visitor.actions())
    view = {
        "revision": visitor.revision,
        "mode": "own" if not visitor.aside else "practice" if now.task else "study",
        "board": _board(now, is_playable=now.board.turn in visitor.marks()),
        "phase": now.phase,
        "status": _status(now, visitor.marks()),
        "news": _news(now),
        "seats": [_seat(now, mark) for mark in Mark],
        "draws": now.draws,
        "thinking": now.is_timed and {"seconds": now.seconds, "choices": [*THINKING_TIMES.items()]},
        "moves": _moves(now),
        "coach": _coach(now),
        "actions": actions,
        "offers": [action for action in _next_steps(now, actions) if action in actions],
        "on": {"outcomes": sitting.adviser.shows_outcomes, "warn": sitting.adviser.warns},
    }
    if isinstance(sitting, Practice):
        view["progress"] = {"number": sitting.number, "count": sitting.count}
    elif friends:
        view |= _between_friends(visitor, friends)
        if friends.is_waiting and visitor.marks():
            view["invitation"] = addresses.invitation(visitor.table.name, origin)
    return view


def _status(now: Snapshot, sides: list[Mark]) -> str:
    """How the game stands. Someone who is alone at the screen is spoken to."""
    people = [mark for mark in sides if mark in now.people]
    if now.task or now.advice.moment:
        return now.status
    if people == [now.winner]:
        return f"{now.title(now.conceded)} resigns. You win!" if now.conceded else "You win!"
    if people == [now.board.turn] and now.phase == "asking":
        return f"Your turn, {now.title(now.board.turn)}"
    return now.status


def _next_steps(now: Snapshot, actions: list[str]) -> list[str]:
    """The actions that deserve a button under the board, if they are possible."""
    if now.task:
        return ["next", "practice"]
    if now.advice.moment:
        return ["try-again", "next-mistake"]
    if "accept" in actions:
        return ["accept", "decline"]
    looking_back = "next-mistake" if now.advice.marked else "review"
    if now.phase == "decided":
        return ["rematch", looking_back]
    return ["play-on", "next-mistake"]


def _board(now: Snapshot, *, is_playable: bool) -> View:
    board = now.board
    legal = now.legal_moves if is_playable else ()
    smalls = board.small_boards()
    return {
        "variant": board.variant,
        "k": board.k,
        "rows": compact(board).split(),
        "turn": board.turn,
        "winner": now.winner,
        "legal": legal,
        "last": now.last,
        "winning": board.winning_cells(),
        "strikes": board.winning_runs(),
        "smalls": [each._asdict() for each in smalls],
        "sends": [_sent(board, move) for move in legal] if smalls else [],
    }


def _sent(board: Board, move: Move) -> list[int]:
    """The small boards in which a move may be answered."""
    return [n for n, small in enumerate(board.play(move).small_boards()) if small.is_due]


def _news(now: Snapshot) -> str:
    """The last move, for someone who cannot see it."""
    if not now.last:
        return ""
    mover = now.title(now.board.turn.other)
    return f"{mover} played {without_coordinates(place(now.board, now.last))}."


def _seat(now: Snapshot, mark: Mark) -> View:
    seat = now.seats[mark]
    player = "human" if seat.is_person else seat.spec
    name = {"name": now.name(mark), "is_named": bool(seat.given_name)}
    return {"mark": mark, "player": player, "wins": seat.wins} | name


def _moves(now: Snapshot) -> View:
    marked = {each.number: "??" if each.is_costly else "?" for each in now.advice.marked}
    return {
        "first": now.start.turn,
        "cells": now.moves + now.later,
        "shown": len(now.moves),
        "marked": marked,
        "moment": now.advice.moment and now.advice.moment.number,
    }


def _coach(now: Snapshot) -> View:
    advice, board = now.advice, now.board
    ghosts = () if advice.hint else advice.sketch.ghosts  # any other sketch is a refutation
    return {
        "words": without_coordinates(now.trouble or advice.words or now.legend or _guidance(now)),
        "hint": advice.hint,
        "refuted": ghosts[0].move if ghosts else None,
        "sketch": advice.sketch._asdict(),
        "badges": [(move, *badge) for move, badge in advice.badges.items()],
        "reasons": [
            (move, without_coordinates(report.reason), sketch(board, report)._asdict())
            for move, report in advice.outcomes.items()
            if report and move in advice.badges
        ],
    }


def _guidance(now: Snapshot) -> str:
    """What is shown while the coach has nothing to say."""
    board = now.board
    if now.task or now.phase == "decided":
        return ""
    if isinstance(board, UltimateBoard):
        if not now.moves:
            return "Win three small boards in a row."
        return SENDING_RULE if len(now.moves) < LEARNING else board.where_to_play()
    return "" if now.moves else f"Get {board.k} in a row to win."


def _between_friends(visitor: Visitor, friends: Friends) -> View:
    """The two friends and their score, which stay in sight while a visitor studies their game."""
    now, mine = visitor.table.session.snapshot(), friends.mark_of(visitor.key)
    here = {watcher.key for watcher in visitor.table.watchers}
    seats = []
    for mark in Mark:
        seat, key = now.seats[mark], friends.key_of(mark)
        name = seat.given_name or ("you" if mark is mine else ROLES[seat.number])
        presence = "free" if key is None else "here" if key in here else "away"
        seats.append(_seat(now, mark) | {"name": name, "presence": presence})
    return {
        "mode": "study" if visitor.aside else "friends",
        "you": mine,
        "can_join": friends.is_waiting and not mine,
        "seats": seats,
        "aside": _aside(friends, now, mine, here, is_studying=bool(visitor.aside)),
    }


def _aside(
    friends: Friends, now: Snapshot, mine: Mark | None, here: set[str], *, is_studying: bool
) -> str:
    """What is going on between the two, in a sentence."""
    if friends.is_waiting:
        return "Waiting for your friend to join." if mine else ""
    if not mine:
        return "" if is_studying else "You are watching."
    friend = now.seats[mine.other].given_name or "Your friend"
    if request := friends.request():
        wish = "to take back a move" if request.kind == "undo" else "for a rematch"
        if request.mark is mine:
            return f"You have asked {wish}."
        return f"{friend} asks {wish}." + (" Go back to answer." if is_studying else "")
    if (refused := friends.refused) and refused[1:] == (mine, now.revision):
        return f"{friend} says no."
    if friends.key_of(mine.other) in here:
        return ""
    return f"{friend} is away." if now.is_finished else f"{friend} is away. The game will wait."
