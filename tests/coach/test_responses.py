"""Every sentence said to every answer of every 3×3 puzzle, held against the oracle."""

import re
from collections import Counter
from functools import cache

import pytest

import oracle
from noughts import Board
from noughts.coach import Analysis, Mistake, Puzzle, Reader, first_sketch
from noughts.coach.composer import compose
from noughts.coach.puzzles import proven_puzzle
from noughts.engine import Verdict
from support import open_positions

CELL = r"(?:the [a-z ]+ )?\((\d+), (\d+)\)"
AT = rf"(?:in|at) {CELL}"
TWO_WAYS = "two ways to win"
LINES = {
    **{f"the {name} row": [(n, 0), (n, 2)] for n, name in enumerate(["top", "middle", "bottom"])},
    **{
        f"the {name} column": [(0, n), (2, n)] for n, name in enumerate(["left", "middle", "right"])
    },
    "the diagonal from the top left": [(0, 0), (2, 2)],
    "the diagonal from the top right": [(0, 2), (2, 0)],
}
# How a wrong answer's first sentence, or else its second, speaks of what was asked.
ABOUT_THE_TASK = {
    "win": "can win right now",
    "block": "does not block",
    "fork": f"only one way to win|not make {TWO_WAYS}",
    "stop-fork": f"makes? {TWO_WAYS}",
}


def theme_by_oracle(board):
    """The theme of which this position could be a puzzle, if any."""
    rows, me, them = oracle.rows_of(board), board.turn, board.turn.other
    verdicts = {oracle.verdict(board, move) for move in board.legal_moves()}
    wins = {plies for result, plies in verdicts if result == me}
    if oracle.threats(rows, 3, me):
        return "win" if wins == {1} else None
    if oracle.threats(rows, 3, them):
        return None if wins else "block"
    if oracle.forks(rows, 3, me):
        return "fork" if wins == {3} else None
    return "stop-fork" if verdicts == {("draw", None), (them, 4)} else None


@cache
def puzzles():
    """Every puzzle of the four themes, and every position in which a mistake can be retried."""
    posed = ((b, t) for b in open_positions() for t in (theme_by_oracle(b), "mistake") if t)
    return list(filter(None, (proven_puzzle(*each) for each in posed)))


def claims(board, line):
    """What each sentence claims. `line` is the answer, and then the moves that are shown."""
    me, them, k, move, reply = board.turn, board.turn.other, board.k, line[0], line[1:2]
    rows, (result, plies) = oracle.rows_of(board), oracle.verdict(board, move)
    after = oracle.put(rows, move, me)
    replied = oracle.put(after, reply[0], them) if reply else after

    def ways(rows, mark):
        return oracle.threats(rows, k, mark)

    def is_reply(row, col):
        return reply == ((int(row), int(col)),)

    def holds(row, col, outcome):
        is_kept = oracle.verdict(board.play(move), reply[0])[0] == outcome
        return is_reply(row, col) and result == outcome and is_kept

    def wins(*cell):
        return is_reply(*cell) and reply[0] in ways(after, them)

    def blocks(*cell):
        return is_reply(*cell) and ways(after, me) == [*reply]

    def forks(*cell):
        return holds(*cell, them) and len(ways(replied, them)) > 1

    def is_filled(name, mark):
        (ends, (top, left), (bottom, right)) = [LINES[name], *LINES[name]]
        cells = [*ends, ((top + bottom) // 2, (left + right) // 2)]
        return move in cells and all(rows[r][c] == mark for r, c in cells if (r, c) != move)

    def forks_later(*cells):
        block, fork = (tuple(map(int, cells[n : n + 2])) for n in (0, 2))
        later = oracle.put(oracle.put(replied, block, me), fork, them)
        return ways(replied, them) == [block] and len(ways(later, them)) > 1

    is_right = result == oracle.result(board)
    return {
        "Yes!": lambda: is_right,
        r"It wins now, with (the [a-z ]+)\.": lambda name: is_filled(name, me),
        r"It wins now, with 2 lines at once\.": lambda: (
            len(oracle.winning_cells(after, k, me)) == 5
        ),
        rf"It blocks {them} from finishing (the [a-z ]+)\.": lambda name: is_filled(name, them),
        rf"It makes {TWO_WAYS}\.": lambda: len(ways(after, me)) > 1,
        rf"It stops {them} from making {TWO_WAYS}\.": lambda: (
            oracle.forks(rows, k, them) and not oracle.forks(after, k, them)
        ),
        rf"{them} must block, and will not get {TWO_WAYS}\.": lambda: (
            len(ways(after, me)) == 1
            and len(ways(oracle.put(after, ways(after, me)[0], them), them)) < 2
            and result == "draw"
        ),
        r"It leads to a win\.": lambda: result == me,
        r"That move is safe\.": lambda: result == "draw",
        r"Not that one\.|Try again\.": lambda: not is_right,
        r"That misses a win\.": lambda: oracle.result(board) == me != result,
        rf"{me} can win right now, but not there\.": lambda: ways(rows, me) and plies != 1,
        rf"That makes only one way to win, and {them} blocks it\.": lambda: blocks(*reply[0]),
        rf"That does not make {TWO_WAYS}\.": lambda: len(ways(after, me)) < 2,
        rf"Then {them} wins {AT}\.": wins,
        rf"Then {them} blocks {AT}\.": blocks,
        rf"Then {them} plays {CELL}, and {me}'s win is gone\.": lambda *c: holds(*c, "draw"),
        rf"Then {them} plays {CELL}, and can win\.": lambda *c: holds(*c, them),
        rf"It does not block, so {them} wins {AT}\.": lambda *c: (
            wins(*c) and move not in ways(rows, them)
        ),
        rf"It lets {them} play {CELL} and make {TWO_WAYS}\.": forks,
        rf"It lets {them} play {CELL} and threaten to win\.": lambda *c: (
            holds(*c, them) and ways(replied, them)
        ),
        rf"{them} must block {AT}\.": blocks,
        rf"{them} must block {AT}, which makes {TWO_WAYS}\.": lambda *c: blocks(*c) and forks(*c),
        rf"{me} must block {AT}, and then {them} plays {CELL} and makes {TWO_WAYS}\.": forks_later,
        rf"{them} wins in (\d) moves\.": lambda n: (result, plies) == (them, 2 * int(n)),
    }


def check(puzzle, move):
    """The sentences said to an answer. One that is false, or of no known kind, fails."""
    board, is_right = puzzle.board, move in puzzle.answers
    line = (move,) if is_right else puzzle.refutation(move).line
    sentences = re.split(r"(?<=[.!]) ", Reader().words(board, puzzle.response(move)))
    table = claims(board, line)
    for sentence in sentences:
        (match,) = filter(None, (re.fullmatch(kind, sentence) for kind in table))
        assert table[match.re.pattern](*match.groups()), (board, move, sentence)
    return sentences


def test_every_wrong_answer_is_refuted_truly_in_the_tasks_terms_with_its_reply_drawn():
    counts = Counter()
    for puzzle in puzzles():
        board = puzzle.board
        for move in set(board.legal_moves()) - set(puzzle.answers):
            words = " ".join(check(puzzle, move)[:2])
            assert re.search(ABOUT_THE_TASK.get(puzzle.theme, ""), words), (board, move)
            ghosts = first_sketch(board, puzzle.refutation(move), 2).ghosts
            assert [each.mark for each in ghosts] == [board.turn, board.turn.other]
            result = oracle.verdict(board.play(move), ghosts[1].move)[0]
            assert (ghosts[0].move, result) == (move, oracle.verdict(board, move)[0])
            counts[puzzle.theme] += 1
    assert min(counts[theme] for theme in ABOUT_THE_TASK) > 300


def test_every_right_answer_gets_yes_and_one_short_true_reason():
    for puzzle in puzzles():
        for move in puzzle.answers:
            yes, reason = check(puzzle, move)
            assert (yes, len(reason.split()) <= 11) == ("Yes!", True)
            about = {"win": "wins now", "block": "blocks", "mistake": ""}.get(
                puzzle.theme, TWO_WAYS
            )
            assert about in reason


def test_every_hint_response_and_mistake_on_3x3_fits_three_lines_of_a_phone():
    said = [(board, Analysis.of(board, seconds=None).hint()) for board in open_positions()]
    for puzzle in puzzles()[::3]:
        for move in puzzle.board.legal_moves():
            said.append((puzzle.board, puzzle.response(move)))
            if move not in puzzle.answers:
                mistake = Mistake(5, move, puzzle, is_oversight=False)
                said.append((puzzle.board, [mistake.summary, *mistake.explanation]))
    for board, facts in said:
        words = Reader(board.turn, needs_coordinates=False, is_brief=True).words(board, facts)
        assert len(words) <= 3 * 45, words
        assert not re.search("draw|best play|force|threaten", words)


def test_one_way_to_win_is_drawn_with_the_block_on_it():
    puzzle = proven_puzzle(Board.parse("..O/..X/.XO"), "fork")
    refutation = puzzle.refutation((1, 0))
    assert check(puzzle, (1, 0))[0] == "That makes only one way to win, and O blocks it."
    assert (refutation.line[:2], refutation.strokes) == (((1, 0), (1, 1)), (("X", (1, 0), (1, 2)),))


@pytest.mark.parametrize("empty", [Board(4, 3), Board(4), Board(5, 3, k=4)], ids=repr)
@pytest.mark.parametrize("theme", ["win-in-2", "win-in-3"])
def test_what_is_said_to_a_wrong_answer_on_a_larger_board_is_true(empty, theme):
    puzzle = compose(empty, theme, 1)
    for move in set(puzzle.board.legal_moves()) - set(puzzle.answers):
        assert check(puzzle, move)[-1] == "Try again."


def test_an_unproven_answer_is_not_said_to_fail():
    board = Board(5)
    first, *others = board.legal_moves()
    verdicts = [Verdict(first, board.turn, None), *(Verdict(m, "unknown", None) for m in others)]
    words = Reader().words(board, Puzzle.of(board, "finish", verdicts).response(others[0]))
    assert words == "Not that one. I cannot find a sure win after it. Try again."
