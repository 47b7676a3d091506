"""The computer's own play: is each move legal, does it win and block, and can it be beaten?"""

from collections.abc import Iterator, Sequence

from noughts.coach import review
from noughts.coach.places import cell_name
from noughts.engine.minimax import outcome
from noughts.game import replayed
from noughts.grading.checks import SMALL_SEARCH_CELLS, Check
from noughts.grading.console.computer.course import ComputerGame, Seen, Turn
from noughts.grading.console.computer.endings import ComputerEndings, Verdict
from noughts.grading.console.flaws import EXPECT_ONE_REPLY, Flaw, FlawKind
from noughts.grading.console.games import PASSED
from noughts.grading.console.scenarios import threats
from noughts.grading.lost_games import cells_of, lost_game_text
from noughts.processes.pseudoterminal import State


def judge_moves(games: Sequence[ComputerGame], endings: ComputerEndings) -> Iterator[Verdict]:
    """Whether the computer makes one move a turn, on a free cell, while the game is open."""
    for game in games:
        if len(game.opening) > 1:
            yield Verdict(game, game.undecided(0, "A game begins with more than one mark."))
        elif game.turns:
            yield Verdict(game, _judge_last_turn(game, endings))


def judge_chances(games: Sequence[ComputerGame]) -> Iterator[Verdict]:
    """Whether it takes each win in one move, and otherwise blocks a single threat.

    Textbook minimax may prefer a later win that it can force, and gives up once it has lost.
    """
    for game in games:
        checks = [check for turn in game.turns if (check := _judge_chance(game, turn))]
        if checks:
            yield Verdict(game, next((check for check in checks if not check.passed), PASSED))


def lost_game_check(game: ComputerGame) -> Check:
    """The failed check for a game that the computer has lost, with the coach's reason."""
    moves = game.moves
    side = replayed(moves).board.turn
    mistake = next(each for each in review(replayed(moves)).mistakes if each.board.turn is side)
    marks = game.players_marks(moves) or ()
    is_usual = [mark.upper() for mark in marks] == ["X", "O"]
    lines = [
        "The computer can be beaten.",
        game.input_text(game.turns[-1].n),
        *([] if is_usual else ["Here X stands for whoever starts."]),
        lost_game_text("The shortest game found that it loses", moves, mistake),
    ]
    return Check(False, "\n".join(lines), cells_of(replayed(moves).board))


def _judge_last_turn(game: ComputerGame, endings: ComputerEndings) -> Check:
    """A game is followed up to the first thing that goes wrong, so only its last turn can."""
    n, moves, seen, _ = turn = game.turns[-1]
    reply = game.reply(n)
    if turn.board.is_over():
        if seen not in (Seen.ONE_REPLY, Seen.MANY_REPLIES):
            return PASSED
        return game.failed(n, moves, Flaw(FlawKind.COMPUTER_MOVES_AFTER_END), "the game ends.")
    if turn.reply or any(endings.is_last(game, each) for each in game.turns):
        return PASSED
    if reply.state is State.TIMED_OUT and len(turn.board.legal_moves()) > SMALL_SEARCH_CELLS:
        return game.undecided(n, "The computer may only be slow. Try a longer --timeout.")
    if reply.is_broken:
        flaw = Flaw(FlawKind.COMPUTER_BREAKS, state=reply.state)
    elif seen is Seen.MANY_REPLIES:
        flaw = Flaw(FlawKind.COMPUTER_MOVES_TWICE)
    elif seen is Seen.CHANGED_MARK:
        flaw = Flaw(FlawKind.COMPUTER_OVERWRITES)
    elif seen is Seen.NO_REPLY and endings.turns.asks_for_move(game, n):
        flaw = Flaw(FlawKind.COMPUTER_SKIPS)
    else:
        return game.undecided(n, "Noughts could not read the computer's move.")
    return game.failed(n, moves, flaw, EXPECT_ONE_REPLY)


def _judge_chance(game: ComputerGame, turn: Turn) -> Check | None:
    """A verdict on a reply that had to win or to block, or None if it had not."""
    if not turn.reply:
        return None
    board, after = turn.board, turn.board.play(turn.reply)
    wins, blocks = threats(board, board.turn), threats(board, board.turn.other)
    if wins:
        if outcome(after) < 0:
            return PASSED if after.is_over() else None
        kind, cell = FlawKind.COMPUTER_MISSES_WIN, wins[0].cell
    elif blocks and outcome(board) >= 0:
        if turn.reply == blocks[0].cell:
            return PASSED
        kind, cell = FlawKind.COMPUTER_MISSES_BLOCK, blocks[0].cell
    else:
        return None
    expected = f"the computer plays {cell_name(board, cell)}."
    return game.failed(turn.n, turn.moves, Flaw(kind), expected)
