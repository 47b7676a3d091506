"""The list "My games", and the offer to go on with one of them."""

from typing import Literal

from noughts.game import HUMAN, game_from
from noughts.players.specs import is_person, saved_spec, short_name
from noughts.presenter.choices import board_title
from noughts.presenter.view import Action, EntryView, ListView
from noughts.rules import Board, Mark, compact
from noughts.session.archive import Archive, KeptGame

GAMES_A_PAGE = 20
CLEAR = Action(
    "Clear all",
    prompt="Clear all the games, scores and lessons of this browser? They cannot be brought back.",
    answers=("Keep them", "Yes, clear all"),
)


def games_view(archive: Archive, start: int) -> ListView:
    """One page of the list, from game number `start`."""
    games, total = archive.games(start, GAMES_A_PAGE), archive.count()
    entries, last_heading = [], ""
    for kept in games:
        entry, heading = _entry(kept), "Your turn" if kept.is_my_turn else "Played"
        if heading != last_heading:
            entry.heading = last_heading = heading
        entries.append(entry)
    if total > GAMES_A_PAGE:
        note = f"{start + 1:,} to {start + len(games):,} of {total:,}"
    else:
        note = "" if games else "No games yet. Every game that you play will be kept here."
    return ListView("games", "open-game", entries, note)


def paging_actions(archive: Archive, start: int) -> dict[str, Action]:
    """The ways to the other pages, if there are any."""
    total = archive.count()
    if total <= GAMES_A_PAGE and not start:
        return {}
    return {
        "newer-games": Action("Newer", start > 0),
        "older-games": Action("Older", start + GAMES_A_PAGE < total),
    }


def offer_words(kept: KeptGame) -> str:
    """The sentence that goes with the offer to continue an unfinished game."""
    if kept.you:
        friend = _name(kept, kept.you.other) or "your friend"
        turn = "your turn" if kept.is_my_turn else "their turn"
        return f"You have a game with {friend}. It is {turn}."
    return f"You have an unfinished game: {_title(kept)}, {board_title(kept.game.record.start)}."


def _entry(kept: KeptGame) -> EntryView:
    board = game_from(kept.game.record).board
    state, tone = _state(kept, board)
    return EntryView(
        value=kept.game.id,
        picture=compact(board).split(),
        variant=board.variant,
        title=_title(kept),
        detail=board_title(board) + (" (a retry)" if kept.game.is_retry else ""),
        state=state,
        tone=tone,
        time=kept.time or None,
    )


def own_side(kept: KeptGame) -> Mark | None:
    """The side of the person whose list it is, unless both sides or neither were theirs."""
    players = kept.game.record.players
    people = [mark for mark in Mark if players[mark] == HUMAN or _is_named_person(players[mark])]
    return kept.you or (people[0] if len(people) == 1 else None)


def _is_named_person(saved_name: str) -> bool:
    spec = saved_spec(saved_name)
    return is_person(spec) and spec != HUMAN  # a program's name gives the spec of a nameless person


def _name(kept: KeptGame, mark: Mark) -> str:
    """A player's name as it is shown, or nothing for a person who gave none."""
    saved = kept.game.record.players[mark]
    if saved == HUMAN:
        return ""
    if _is_named_person(saved):
        return short_name(saved_spec(saved))
    return saved.capitalize() if saved == saved_spec(saved) else short_name(saved)


def _title(kept: KeptGame) -> str:
    """The opponent, or else both players."""
    if you := own_side(kept):
        return _name(kept, you.other) or "A friend"
    if not any(_name(kept, mark) for mark in Mark):
        return "Two people"
    return " and ".join(_name(kept, mark) or mark for mark in Mark)


def _state(kept: KeptGame, board: Board) -> tuple[str, Literal["next", "good", "bad", "plain"]]:
    """How a game stands, and the tone in which to show that."""
    you, forfeit = own_side(kept), kept.game.forfeit
    if kept.is_my_turn:
        return "Your turn" if you else f"{board.turn} to move", "next"
    if not kept.game.is_finished:
        return "Their turn" if kept.you else "Unfinished", "plain"
    if kept.game.is_retry:
        return "Not counted", "plain"
    winner = forfeit.mark.other if forfeit else board.winner()
    if not winner:
        return "Draw" if board.is_over() else "Resigned", "plain"  # an old database may not say who
    if not you:
        return f"{_name(kept, winner) or winner} won", "plain"
    if winner is you:
        return "You won", "good"
    return "You resigned" if forfeit else "You lost", "bad"
