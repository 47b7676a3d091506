"""Every sentence, cell, stroke and line of the coach's, held against the oracle."""

import re
from functools import cache
from itertools import accumulate
from random import Random

import pytest

import oracle
from noughts import Board, RandomPlayer, TicTacToe, analyze, solve
from noughts.coach import Analysis, Reader, badges, review, sketch
from support import careful_position, game_of, gomoku, open_positions

PLACE = r"(?:the [a-z ]+ )?\(\d+, \d+\)"
WORDS = {
    "AT": rf"(?:in|at) ({PLACE})",
    "CELL": f"({PLACE})",
    "LINE": rf"(the line from {PLACE} to {PLACE}|the [a-z ]+)",
    "SHAPE": "(two ways to win|an? (?:open |double )?(?:three|four)|a four-three)",
    "NUMBER": r"(\d+)",
}
NAMED_CELLS = "top left corner,top middle,top right corner,middle left,centre,middle right,"
NAMED_CELLS += "bottom left corner,bottom middle,bottom right corner"
NAMED_LINES = {
    "the top row": ((0, 0), (0, 2)),
    "the middle row": ((1, 0), (1, 2)),
    "the bottom row": ((2, 0), (2, 2)),
    "the left column": ((0, 0), (2, 0)),
    "the middle column": ((0, 1), (2, 1)),
    "the right column": ((0, 2), (2, 2)),
    "the diagonal from the top left": ((0, 0), (2, 2)),
    "the diagonal from the top right": ((0, 2), (2, 0)),
}
PRAISE = r"(^|\. )(Wins|Makes|Threatens|Blocks [XO]|Stops|Takes|Builds|Closes|Starts|It keeps)"


def cells_in(text):
    return [(int(row), int(col)) for row, col in re.findall(r"\((\d+), (\d+)\)", text)]


def between(first, last):
    """The cells of a straight line."""
    down, across = last[0] - first[0], last[1] - first[1]
    assert not down or not across or abs(down) == abs(across)
    steps = max(abs(down), abs(across))
    return [
        (first[0] + down // steps * n, first[1] + across // steps * n) for n in range(steps + 1)
    ]


@cache
def pattern(kind, me, them):
    kind = kind.replace("ME", me).replace("THEM", them)
    return re.compile(re.sub("|".join(WORDS), lambda word: WORDS[word[0]], kind))


class Claims:
    """What each kind of sentence claims about one move."""

    def __init__(self, board, report, reports):
        self.board, self.report, self.reports, self.k = board, report, reports, board.k
        self.me, self.them = str(board.turn), str(board.turn.other)
        self.rows = oracle.rows_of(board)
        self.after = oracle.put(self.rows, report.move, self.me)

    def check(self):
        """The kinds of the reason's sentences. One that is false, or of no known kind, fails."""
        table, kinds = self.table(), []
        assert self.report.reason.endswith(".")
        for sentence in self.report.reason[:-1].split(". "):
            matches = {
                kind: pattern(kind, self.me, self.them).fullmatch(sentence) for kind in table
            }
            (kind,) = [kind for kind in table if matches[kind]] or [None]
            assert kind, sentence
            assert table[kind](*map(self.read, matches[kind].groups())), (self.board, self.report)
            kinds.append(kind)
        assert self.report.reason.startswith(f"{self.me} has lost") == self.others_lose(None)
        self.check_picture()
        return kinds

    def read(self, words):
        """A cell, a line's cells or a number; other words stay as they are."""
        if words in NAMED_LINES or words.startswith("the line"):
            return between(*(NAMED_LINES.get(words) or cells_in(words)))
        if cells := cells_in(words):
            ((row, col),) = cells
            is_named = self.board.width == self.board.height == 3
            name = f"the {NAMED_CELLS.split(',')[3 * row + col]} " if is_named else ""
            assert words == f"{name}({row}, {col})"
            return row, col
        return int(words) if words.isdigit() else words

    def wins(self, rows, cell, mark):
        return rows[cell[0]][cell[1]] == "." and oracle.completes(rows, self.k, cell, mark)

    def makes(self, rows, cell, mark, shape):
        if self.k == 5:
            return oracle.shape(rows, cell, mark) == shape
        threats = oracle.threats(oracle.put(rows, cell, mark), self.k, mark)
        return shape == "two ways to win" and len(threats) > 1

    def marks(self, line, mark):
        """How many marks a side has in a line through the move, or -1 if it cannot use it."""
        found = [self.rows[row][col] for row, col in line]
        is_open = self.report.move in line and oracle.other(mark) not in found
        return found.count(mark) if is_open and len(line) == self.k else -1

    def most(self, mark):
        lines = oracle.lines(self.board.width, self.board.height, self.k)
        return max([self.marks(line, mark) for line in lines if self.report.move in line] + [-1])

    def others_lose(self, but):
        return all(each.result == self.them for each in self.reports if each.move != but)

    def is_missed(self, cell):
        is_win = any(each.move == cell and each.result == self.me for each in self.reports)
        return is_win and self.report.result != self.me

    def forces(self, winner, cell, shape, block=None):
        """Whether the line comes to this shape, with nothing but forced blocks on the way."""
        line, start = self.report.line, int(winner == self.them)
        end = line.index(cell)
        for n in range(start + 1, end, 2):
            assert oracle.threats(oracle.replay(self.board, line[:n])[1], self.k, winner) == [
                line[n]
            ]
        is_told = line[start + 1 : end] == (block,) if block else end > start + 2
        rows = oracle.replay(self.board, line[:end])[1]
        return is_told and self.report.result == winner and self.makes(rows, cell, winner, shape)

    def stops_forks(self, shape):
        forks = oracle.forks(self.rows, self.k, self.them)
        could = any(self.makes(self.rows, cell, self.them, shape) for cell in forks)
        return could and not oracle.forks(self.after, self.k, self.them)

    def table(self):
        me, them, rows, after, k = self.me, self.them, self.rows, self.after, self.k
        report, wins, makes = self.report, self.wins, self.makes
        move, result = report.move, report.result

        def lets(cell):
            return result != me and report.line[1] == cell

        def won():
            return oracle.winning_cells(after, k, me)

        def takes(moves):
            return (report.plies + 1) // 2 == moves

        return {
            "ME has lost, if THEM plays well": lambda: self.others_lose(None),
            "Wins now, with LINE": lambda line: set(line) == won(),
            "Wins now, with NUMBER lines at once": lambda n: (
                n == len(report.strokes) > 1
                and won() == {cell for _, *ends in report.strokes for cell in between(*ends)}
            ),
            "Misses the win AT": lambda c: wins(rows, c, me) and not wins(rows, move, me),
            "Misses a win: CELL makes SHAPE": lambda c, s: (
                self.is_missed(c) and result != "unknown" and makes(rows, c, me, s)
            ),
            "Misses a win that begins AT": lambda c: self.is_missed(c) and result != "unknown",
            "Passes over a sure win: CELL makes SHAPE": lambda c, s: (
                self.is_missed(c) and makes(rows, c, me, s)
            ),
            "Passes over a sure win that begins AT": self.is_missed,
            "Blocks one line, but THEM has another way to win, AT": lambda c: (
                wins(rows, move, them) and wins(after, c, them)
            ),
            "Does not block, so THEM wins AT": lambda c: (
                not wins(rows, move, them) and wins(after, c, them)
            ),
            "THEM must block AT": lambda c: lets(c) and oracle.threats(after, k, me) == [c],
            "THEM must block AT, which makes SHAPE": lambda c, s: (
                lets(c) and oracle.threats(after, k, me) == [c] and makes(after, c, them, s)
            ),
            "Lets THEM play CELL": lets,
            "Lets THEM play CELL and make SHAPE": lambda c, s: lets(c) and makes(after, c, them, s),
            "Lets THEM play CELL and threaten to win": lambda c: (
                lets(c) and oracle.threats(oracle.put(after, c, them), k, them)
            ),
            "[XO] must block AT, and then ([XO]) plays CELL and makes SHAPE": lambda b, w, c, s: (
                f"{oracle.other(w)} must block" in report.reason and self.forces(w, c, s, b)
            ),
            "[XO] must keep blocking, and then ([XO]) plays CELL and makes SHAPE": lambda w, c, s: (
                f"{oracle.other(w)} must keep" in report.reason and self.forces(w, c, s)
            ),
            "Blocks THEM from finishing LINE": lambda line: self.marks(line, them) == k - 1,
            "Stops THEM's open three": lambda: self.stops_forks("an open four"),
            "Stops THEM from making SHAPE": self.stops_forks,
            "Takes the cell where THEM would make SHAPE": lambda s: makes(rows, move, them, s),
            "Makes SHAPE": lambda s: makes(rows, move, me, s),
            "Threatens to win": lambda: oracle.threats(after, k, me),
            "Threatens to win AT": lambda c: oracle.threats(after, k, me) == [c],
            "Builds a line that has NUMBER of its NUMBER marks": lambda n, of: (
                (n, of) == (self.most(me) + 1, k)
            ),
            "Stops THEM from using LINE": lambda line: self.marks(line, them) > 0,
            "Closes a line in which THEM has NUMBER marks?": lambda n: self.most(them) == n,
            "Starts a new line": lambda: self.most(me) == 0,
            "Makes no line for ME": lambda: self.most(me) < 0,
            "Every other move loses": lambda: result != them and self.others_lose(move),
            "It keeps the draw": lambda: result == "draw",
            "With best play it is a draw": lambda: result == "draw",
            "([XO]) can force a win": lambda mark: result == mark,
            "([XO]) wins in NUMBER moves": lambda mark, n: result == mark and takes(n),
        }

    def check_picture(self):
        """Every cell that is named is lit, and a stroke is a line that its side has a use for."""
        report = self.report
        told = cells_in(re.sub(r"the line from .*? to .*?\)", "", report.reason))
        assert set(told) <= set(report.cells) <= {*told, *report.line, *self.threatened()}
        assert all(self.rows[row][col] == "." for row, col in report.cells)
        for mark, first, last in report.strokes:
            line = between(first, last)
            found = [self.rows[row][col] for row, col in line]
            assert len(line) >= self.k
            assert mark in found or {report.move, *report.cells} & set(line)
            assert oracle.other(mark) not in found, (self.board, report)
        if "two ways to win" in report.reason:
            assert len(report.strokes) > 1
        if re.search("Wins now|Misses the|Does not|Blocks|hreaten|Stops|Builds", report.reason):
            assert report.strokes

    def threatened(self):
        is_told = "Threatens" in self.report.reason
        return oracle.threats(self.after, self.k, self.me) if is_told else []


def check_line(board, line, result, plies=None):
    """A line is legal, and ends as the game is won. Without a proven win there is none."""
    if result not in ("X", "O"):
        assert line == ()
        return
    assert oracle.replay(board, line)[0] == result, (board, line)
    assert len(line) == (plies or len(line)), (board, line)
    if len(board.legal_moves()) <= 9:
        boards = list(accumulate(line, Board.play, initial=board))
        assert all(oracle.result(each) == result for each in boards[1:-1]), (board, line)


def check_position(board, seconds=None):
    solution, reports = solve(board, seconds=seconds), analyze(board, seconds=seconds)
    check_line(board, solution.line, solution.result)
    assert solution.line[:1] in ((), (solution.move,))
    kinds = set()
    for report in reports:
        check_line(board, report.line, report.result, report.plies)
        assert report.line[:1] in ((), (report.move,))
        if len(reports) <= 9:
            assert (report.result, report.plies) == oracle.verdict(board, report.move)
    # On a large board most moves are far from the play, and all say the same.
    for report in {*reports[:12], *reports[::10], *reports[-3:]}:
        kinds.update(Claims(board, report, reports).check())
        if report.result != reports[0].result and report.result in ("draw", board.turn.other):
            assert reports[0].result == "unknown" or not re.search(PRAISE, report.reason)
    return kinds


def crowded(random, marks, size=15):
    """A game with k=5 near the centre, in which every four is blocked and nobody has won."""
    board, near = Board(size, k=5), range(size // 2 - 3, size // 2 + 4)
    while marks > 0:
        rows, them = oracle.rows_of(board), board.turn.other
        free = [(r, c) for r, c in board.legal_moves() if r in near and c in near]
        after = board.play(random.choice(oracle.threats(rows, 5, them) or free))
        board, marks = board if after.is_over() else after, marks - 1
    return board


def test_everything_said_on_3x3_is_true():
    assert len(set().union(*map(check_position, open_positions()))) >= 22


def test_what_is_said_on_larger_boards_is_true():
    random = Random(3)
    sizes = [(6, 5, 4), (5, 5, 4), (4, 4, 3)] * 4
    boards = [careful_position(random, *size, random.randint(2, 12)) for size in sizes]
    assert len(set().union(*(check_position(board, 0.05) for board in boards if board))) >= 10


def test_what_is_said_in_gomoku_is_true():
    random = Random(1)
    boards = [crowded(random, random.randint(6, 30), size) for size in [15, 9, 9] * 6]
    assert len(set().union(*(check_position(board, 0.05) for board in boards))) >= 10


@pytest.mark.parametrize(
    ("x", "o", "shape"),
    [
        ([(7, 5), (7, 6)], [], "an open three"),
        ([(7, 4), (7, 6)], [], "an open three"),
        ([(7, 4), (7, 5), (7, 6)], [(7, 3)], "a four"),
        ([(7, 4), (7, 5), (7, 6)], [], "an open four"),
        ([(7, 5), (7, 6), (5, 7), (6, 7)], [], "a double three"),
        ([(7, 4), (7, 5), (7, 6), (5, 7), (6, 7)], [(7, 3)], "a four-three"),
        ([(7, 4), (7, 5), (7, 6), (4, 7), (5, 7), (6, 7)], [(7, 3), (3, 7)], "a double four"),
        ([(7, 4), (7, 6), (7, 8), (7, 10)], [], "a double four"),
    ],
)
def test_gomokus_words(x, o, shape):
    far = [(0, 0), (0, 14), (14, 0), (14, 14), (0, 6), (14, 6)]
    board = gomoku(x, (o + far)[: len(x)])
    assert oracle.shape(oracle.rows_of(board), (7, 7), "X") == shape
    reports = analyze(board, seconds=0.05)
    (report,) = [each for each in reports if each.move == (7, 7)]
    Claims(board, report, reports).check()
    assert f"Makes {shape}." in report.reason or reports[0].result == "X" != report.result


def test_the_opposite_corners_trap_shows_its_fork():
    board = Board.parse("X../.O./..X")
    (report,) = [each for each in analyze(board) if each.move == (0, 2)]
    assert report.reason == (
        "X must block in the bottom left corner (2, 0), which makes two ways to win. "
        "X wins in 2 moves."
    )
    assert set(report.strokes) == {("X", (0, 0), (2, 0)), ("X", (2, 0), (2, 2))}
    assert sketch(board, report, 2).ghosts == ((1, "O", (0, 2)), (2, "X", (2, 0)))
    assert set(sketch(board, report, 2).strokes) == set(report.strokes)


def test_a_hint_says_first_that_the_game_is_lost():
    board = Board.parse("XO./.X./...")
    assert (
        Reader()
        .words(board, Analysis.of(board, seconds=None).hint())
        .startswith("O has lost, if X plays well. Try the bottom right corner (2, 2). It blocks X")
    )


def test_only_the_moves_that_answer_an_open_three_get_a_badge():
    board = gomoku([(7, 6), (7, 7), (7, 8)], [(6, 6), (0, 14)])
    reports = analyze(board, seconds=2)
    assert reports[0].move in [(7, 5), (7, 9)]
    assert set(badges(board, reports)) <= {(7, 4), (7, 5), (7, 9), (7, 10)}


def overlooked(board, move):
    """The wins in one, or failing those the blocks, if the move is not among them."""
    rows = oracle.rows_of(board)
    needed = oracle.threats(rows, board.k, board.turn)
    needed = needed or oracle.threats(rows, board.k, board.turn.other)
    return [] if move in needed else needed


def check_review(game, seconds):
    found = review(game, seconds=seconds)
    boards = accumulate(game.moves, Board.play, initial=game.start)
    turns = list(zip(boards, game.moves, strict=False))
    expected = [number for number, turn in enumerate(turns, 1) if overlooked(*turn)]
    assert [each.number for each in found.oversights] == expected
    for each in found.findings:
        board, them = each.board, each.board.turn.other
        assert (board, each.move) == turns[each.number - 1]
        assert each.better in (overlooked(board, each.move) or each.retry.answers)
        assert each.move not in each.retry.answers
        assert not re.search(PRAISE, each.reason)
        check_line(board, each.line, them if each.after == them else each.before)
        assert each.is_estimated == ("probably" in each.headline)
        for report in each.played, each.best:
            Claims(board, report, each.retry.analysis.reports()).check()
        if each.is_oversight:
            has_win = oracle.threats(oracle.rows_of(board), board.k, board.turn)
            assert each.headline.endswith("missed a win." if has_win else "missed a block.")
    return found, turns


def test_review_finds_exactly_the_mistakes_and_the_oversights():
    harmless = 0
    for seed in range(100):
        game = TicTacToe()
        game.play_game(RandomPlayer(seed=seed), RandomPlayer(seed=seed + 100))
        found, turns = check_review(game, None)
        assert [each.number for each in found.mistakes] == [
            number
            for number, (board, move) in enumerate(turns, 1)
            if oracle.verdict(board, move)[0] != oracle.result(board)
        ]
        for each in found.findings:
            assert each.before == oracle.verdict(each.board, each.better)[0]
            assert each.before == oracle.result(each.board)
            assert each.after == oracle.verdict(each.board, each.move)[0]
        boards = accumulate(game.moves, Board.play, initial=game.start)
        results = [*map(oracle.result, list(boards)[:-1]), game.board.winner() or "draw"]
        values = [{"X": 1, "draw": 0.5, "O": 0}[each] for each in results]
        assert list(found.estimates) == values
        swings, mistakes = ({each.number for each in it} for it in (found.swings, found.mistakes))
        assert swings == mistakes or (swings < mistakes and len(swings) >= 3)
        harmless += len(found.findings) - len(found.mistakes)
    assert harmless


def test_review_of_careless_games_on_a_larger_board():
    for seed in range(3):
        game = TicTacToe(Board(6, 5, k=4))
        game.play_game(RandomPlayer(seed=seed), RandomPlayer(seed=seed + 100))
        assert check_review(game, 0.01)[0].findings


def test_review_on_a_large_board_owns_up_to_what_is_unproven():
    start = gomoku([(7, 6), (7, 7), (7, 8)], [(6, 6), (8, 8)])
    found, _ = check_review(game_of((0, 0), (7, 5), (0, 2), (7, 9), board=start), 0.1)
    (mistake,) = found.mistakes
    assert (mistake.number, mistake.proven, mistake.after) == (1, False, "X")
    assert "an open four" in mistake.reason
    assert [each.number for each in found.oversights] == [3]
