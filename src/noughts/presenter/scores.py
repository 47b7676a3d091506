"""The parts of the view beside the board: the score, the moves, and progress in practice."""

from functools import lru_cache
from itertools import pairwise

from noughts.coach import Reader
from noughts.coach.wording import capitalised
from noughts.engine.estimates import is_proven
from noughts.presenter import words
from noughts.presenter.boards import cell_names
from noughts.presenter.view import GameView, GraphView, MoveView, PracticeView, SeatView
from noughts.rules import Mark
from noughts.session import Snapshot
from noughts.session.snapshot import PracticeProgress
from noughts.text import counted

_START = MoveView("Start", None, "", "Start")


def game_view(now: Snapshot, reader: Reader, seats: list[SeatView]) -> GameView:
    """The score and the moves of a game."""
    mistake = now.review.mistake
    return GameView(
        seats=seats,
        draws=counted(now.draws, "draw"),
        moves=_move_views(now, reader),
        current_move=mistake.number if mistake else len(now.moves),
        mistakes=_mistake_count(now),
        note=_game_note(now, reader.you),
        graph=_graph_view(now),
    )


def seat_view(
    now: Snapshot, mark: Mark, *, name: str = "", note: str = "", is_away: bool = False
) -> SeatView:
    """One side of the score. `name` stands in for a person who has given none."""
    seat = now.seats[mark]
    name = name or words.score_name(now, mark)
    return SeatView(
        mark=mark,
        name=seat.given_name or capitalised(name),
        note=note,
        wins=seat.wins,
        label=f"{words.title(now, mark)} has {counted(seat.wins, 'win')}",
        is_to_move=now.board.turn is mark and now.phase != "decided",
        is_away=is_away,
    )


def practice_view(progress: PracticeProgress) -> PracticeView:
    """How far the puzzles have come."""
    title = f"Puzzle {progress.number} of {progress.total}" if progress.number else "Practice"
    return PracticeView(
        title=f"{title}, on 3×3" if progress.is_stand_in else title,
        completed=progress.completed,
        total=progress.total,
        score=f"{progress.solved} right first time",
    )


def _game_note(now: Snapshot, you: Mark | None) -> str:
    if now.is_retry:
        return "This is a retry. It does not count."
    if (forfeit := now.final_forfeit) and not now.forfeit:  # the status does not say so
        who = "You" if forfeit.mark is you else words.title(now, forfeit.mark)
        return f"{who} {'forfeited' if forfeit.fault else 'resigned'} this game."
    return ""


def _mistake_count(now: Snapshot) -> str:
    """Which mistake is shown, or how many are flagged. Yours and the opponent's count apart."""
    mistake, you = now.review.mistake, now.review.you
    if not mistake and any(each.is_estimated for each in now.marked):
        return f"{len(now.marked)} to look at"
    if not mistake:
        return counted(len(now.marked), "mistake") if now.marked else ""
    side = mistake.board.turn
    numbers = [each.number for each in now.marked if not you or each.board.turn is side]
    what = "likely mistake" if mistake.is_estimated else "mistake"
    name = f"{side}'s {what}" if you and side is not you else capitalised(what)
    return f"{name} {numbers.index(mistake.number) + 1} of {len(numbers)}"


def _graph_view(now: Snapshot) -> GraphView | None:
    """The review's graph. Where all is proven, as on 3×3, the flags on the moves say it all."""
    estimates = now.review.estimates_in(now.moves + now.later)
    if len(estimates) < 2 or all(map(is_proven, estimates)):
        return None
    proven = [is_proven(before) and is_proven(after) for before, after in pairwise(estimates)]
    marked = [each.number for each in now.marked if each.number < len(estimates)]
    label = "A graph of who was ahead, by my estimate. The list of moves flags where it turned."
    return GraphView("Who was ahead: a guess", label, estimates, proven, marked)


def _move_views(now: Snapshot, reader: Reader) -> list[MoveView]:
    marked = {each.number: each for each in now.marked}
    names = cell_names(now.board.width, now.board.height)
    rows, mark = [_START], now.start.turn
    for number, move in enumerate(now.moves + now.later, 1):
        row = _move_view(number, names[move.row][move.col], mark)
        if mistake := marked.get(number):
            flag, kind = ("??", "a mistake") if mistake.is_costly else ("?", "an oversight")
            if mistake.is_estimated:
                flag, kind = "?!", "an estimate"
            summary = reader.words(now.board, [mistake.summary])
            row = MoveView(row.text, mark, flag, f"{row.label}, {kind}. {summary}")
        rows.append(row)
        mark = mark.other
    return rows


@lru_cache(maxsize=4096)  # every view lists every move again
def _move_view(number: int, cell_name: str, mark: Mark) -> MoveView:
    text = f"{number}. {cell_name}"
    return MoveView(text, mark, "", f"{text}, {mark}")
