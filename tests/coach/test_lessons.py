"""The path's rules never lose, and all that a lesson says of a position is true of it."""

import textwrap
from functools import cache
from itertools import islice
from random import Random

import pytest

import oracle
import ultimate_oracle
from noughts import Board, Mark, Move, UltimateBoard
from noughts.coach.lesson_wording import SENTENCES, STEP_TITLES, lesson_words
from noughts.coach.lessons import classic, ultimate
from noughts.coach.lessons.drill import Question
from noughts.coach.lessons.lost_games import suggestion
from noughts.coach.lessons.path import DRILLS, PATH
from noughts.coach.lessons.rules import RULES, ruling
from oracle import empty_cells, forks, other, put, rows_of, threats
from support import open_positions

CORNERS = {(0, 0), (0, 2), (2, 0), (2, 2)}
ANY_DRILL = DRILLS["win"]  # all of the rules' drills judge and explain alike


def as_taught(rows, me):
    """The rule and its moves, written again from the ideas' sentences, with only the oracle."""
    empty, danger = empty_cells(rows), forks(rows, 3, other(me))
    forcing = [c for c in empty if set(threats(put(rows, c, me), 3, me)) - set(danger)]
    opening = [(1, 1)] if (1, 1) in empty else sorted(CORNERS & set(empty))
    my_turn = "".join(rows).count(me) + 1
    taught = {
        "win": threats(rows, 3, me),
        "block": threats(rows, 3, other(me)),
        "fork": forks(rows, 3, me),
        "take-danger": danger if len(danger) == 1 else [],
        "force-block": forcing if len(danger) > 1 else [],
        "open-x": opening if me == "X" and my_turn <= 2 else [],
        "open-o": opening if me == "O" and my_turn == 1 else [],
        "any": empty,
    }
    return next((rule, tuple(moves)) for rule, moves in taught.items() if moves)


def value(board, move):
    score = oracle.score_of_move(rows_of(board), board.k, move, str(board.turn))
    return (score > 0) - (score < 0)


@cache
def sound(board):
    best = max(value(board, move) for move in board.legal_moves())
    return [move for move in board.legal_moves() if value(board, move) == best]


def check_fits(board, remark):
    """Three lines of 45 characters hold it."""
    assert len(textwrap.wrap(lesson_words(board, remark.facts), 45)) <= 3


def test_the_rules_are_what_the_sentences_say():
    for board in open_positions():
        assert ruling(board) == as_taught(rows_of(board), str(board.turn))


def test_every_rule_is_taught_in_the_order_in_which_it_is_tried():
    ideas = [DRILLS[drill].idea.remark.facts[0].kind for step in PATH for drill in step.drills]
    assert list(dict.fromkeys(ideas))[: len(RULES)] == [f"idea-{rule}" for rule in RULES]


def winners(rules, me):
    """Who wins each game in which `me` keeps to some rules, over every choice of both sides."""

    @cache
    def ends(rows, mover):
        found = set()
        moves = rules(Board.from_rows(rows)) if mover == me else empty_cells(rows)
        for move in moves:
            assert move in empty_cells(rows)
            if oracle.completes(rows, 3, move, mover):
                found.add(mover)
            else:
                after = put(rows, move, mover)
                found |= ends(after, other(mover)) if empty_cells(after) else {"draw"}
        return frozenset(found)

    return ends(("...",) * 3, "X")


@pytest.mark.parametrize("me", "XO")
def test_whoever_keeps_to_the_rules_never_loses(me):
    assert winners(lambda board: ruling(board).moves, me) == {me, "draw"}


@pytest.mark.parametrize("rule", ["block", "take-danger", "force-block", "open-o"])
def test_no_rule_of_defence_could_be_left_out(rule, monkeypatch):
    monkeypatch.setitem(RULES, rule, lambda board: ())
    assert "X" in winners(lambda board: ruling(board).moves, "O")


def test_each_idea_is_shown_where_its_rule_applies():
    for drill in classic.DRILLS.values():
        (board, _, _), remark = drill.idea
        rows, me = rows_of(board), str(board.turn)
        rule, moves = as_taught(rows, me)
        if drill.is_game:  # a win comes before a block
            assert (rule, bool(threats(rows, 3, other(me)))) == ("win", True)
        else:
            assert remark.facts[0].kind == f"idea-{rule}"
        assert (remark.ghosts or remark.lit)[0] in set(moves) & set(sound(board))
        if rule in ("take-danger", "force-block"):
            assert list(remark.lit) == forks(rows, 3, other(me))
        counts = {"fork": 2, "take-danger": 2, "open-x": 0, "open-o": 0}
        assert len(remark.strokes) == (2 if drill.is_game else counts.get(rule, 1))


def test_every_idea_fits_and_every_step_has_a_title():
    assert list(STEP_TITLES) == [step.name for step in PATH]
    assert {name for step in PATH for name in step.drills} == set(DRILLS)
    for drill in DRILLS.values():
        check_fits(drill.idea.question.board, drill.idea.remark)


@pytest.mark.parametrize("name", [name for name in classic.DRILLS if not DRILLS[name].is_game])
def test_a_puzzle_is_solved_by_the_rule_of_its_idea(name):
    drill = DRILLS[name]
    for question in islice(drill.questions(Random(1)), 25):
        board = question.board
        rule, moves = as_taught(rows_of(board), str(board.turn))
        assert drill.idea.remark.facts[0].kind == f"idea-{rule}"
        assert set(moves) <= set(sound(board))
        assert drill.hint(question).hint in moves
        assert len(sound(board)) < len(board.legal_moves()) or rule == "open-x"


def check_fact(fact, board, move, line=()):
    """What a sentence says of a move, and of the reply to it, is so."""
    rows, me, they = rows_of(board), str(board.turn), other(board.turn)
    after = put(rows, move, me)
    replied = put(after, fact.cell, they) if line and fact.cell else after
    mine, theirs = threats(after, 3, me), threats(replied, 3, they)
    wins = oracle.completes(rows, 3, move, me)
    claims = {
        "yes": move in sound(board),
        "try": fact.cell == move,
        "does-win": wins,
        "does-block": move in threats(rows, 3, they),
        "does-fork": len(mine) > 1,
        "does-take-danger": move in forks(rows, 3, they) and not forks(after, 3, they),
        "does-force-block": mine == [fact.cell] and fact.cell not in forks(rows, 3, they),
        "does-centre": move == (1, 1),
        "does-corner": move in CORNERS,
        "does-lead-to-win": value(board, move) > 0,
        "also-wins": value(board, move) > 0,
        "does-any": value(board, move) >= 0,
        "also-safe": value(board, move) >= 0,
        "rule-picks": fact.cell in as_taught(rows, me)[1] and fact.cell in sound(board),
        "not-three": threats(rows, 3, me) and not wins,
        "is-blocked": mine == [fact.cell],
        "one-way": mine == [fact.cell],
        "no-threat": not mine and value(board, move) == 0,
        "then-wins": fact.cell in threats(after, 3, they),
        "then-forks": len(theirs) > 1,
        "then-blocks-and-forks": len(theirs) > 1 and fact.cell in mine,
        "then-forks-soon": value(board, move) < 0 and len(theirs) < 2,
    }
    assert claims[fact.kind], (board, move, fact)


def test_no_sound_answer_is_called_wrong_and_every_other_is_refuted():
    for board in (each for each in open_positions() if oracle.result(each) != each.turn.other):
        question, right = Question(board), sound(board)
        assert ANY_DRILL.answers(question) == right
        hint = ANY_DRILL.hint(question)
        assert hint.hint in right
        for fact in hint.facts:
            check_fact(fact, board, hint.hint)
        for move in board.legal_moves():
            if move in right:
                first = ANY_DRILL.praise(question, move)
            else:
                first, *later = ANY_DRILL.refutation(question, move)
                line = (later or [first])[-1].ghosts
                assert (line[0], line[:2]) == (move, first.ghosts)
                loses = value(board, move) < 0
                assert oracle.replay(board, line)[0] == (board.turn.other if loses else None)
                assert line[1] in sound(board.play(move))
            for fact in first.facts:
                check_fact(fact, board, move, first.ghosts)


def plain(board):
    rows = str(board).partition("@")[0].split("/")
    cells = sorted(ultimate_oracle.CELLS, key=ultimate_oracle.CELLS.get)
    marks = "".join(rows[row][col] for row, col in cells)
    sent = int(str(board)[-1]) if "@" in str(board) else None
    return ultimate_oracle.Plain(tuple(textwrap.wrap(marks, 9)), str(board.turn), sent)


def does_task(name, question, move):
    after, (small, place) = plain(question.board).play(move), ultimate_oracle.split(move)
    wins_board = ultimate_oracle.line_in(after.smalls[small]) == "X"
    return {
        "send": question.goal and after.sent == ultimate_oracle.split(question.goal)[0],
        "win-board": wins_board,
        "anywhere": wins_board,
        "win-game": after.winner() == "X",
        "avoid-closed": after.is_open(place),
    }[name]


@pytest.mark.parametrize("name", ultimate.DRILLS)
def test_an_ultimate_puzzle_is_judged_by_the_rules(name):
    drill = DRILLS[name]
    for question in islice(drill.questions(Random(1)), 25):
        board, position = question.board, plain(question.board)
        right = [move for move in position.moves() if does_task(name, question, move)]
        assert drill.answers(question) == right
        assert set(position.wins()) <= set(right) < set(position.moves())
        assert drill.hint(question).hint in right
        assert name != "anywhere" or not position.is_open(ultimate_oracle.split(question.last)[1])
        for move in set(board.legal_moves()) - set(right):
            (remark,) = drill.refutation(question, move)
            after, kind = position.play(move), remark.facts[-1].kind
            due = sorted({ultimate_oracle.split(reply)[0] for reply in after.moves()})
            assert remark.ghosts == (move,)
            check_fits(board, remark)
            if kind == "wins-other-board":
                assert does_task("win-board", question, move)
            else:
                assert list(remark.boards) == due
                assert (kind == "sends-to-closed") == (after.sent is None)


def test_the_ultimate_ideas_show_what_they_say():
    for name in ("win-board", "win-game"):
        question, remark = DRILLS[name].idea
        assert does_task(name, question, *remark.ghosts)
    question, remark = DRILLS["send"].idea
    assert remark.boards == (plain(question.board).play(*remark.ghosts).sent,) == (2,)
    assert "top right cell sends O to the top right board" in lesson_words(
        question.board, remark.facts
    )
    question, _ = DRILLS["anywhere"].idea
    assert not plain(question.board).is_open(ultimate_oracle.split(question.last)[1])


def random_game(empty, random):
    board, moves = empty, []
    while not board.is_over():
        moves.append(random.choice(board.legal_moves()))
        board = board.play(moves[-1])
    return board, tuple(moves)


def test_every_lost_game_on_3x3_points_to_a_rule_that_would_have_saved_it():
    random, steps = Random(1), set()
    for board, moves in (random_game(Board(), random) for _ in range(3000)):
        if board.winner():
            found = suggestion(Board(), moves, board.winner().other)
            number = found.fact.number
            _, rows = oracle.replay(Board(), moves[: number - 1])
            before = Board.from_rows(rows)
            rule, allowed = as_taught(rows, str(before.turn))
            assert before.turn is board.winner().other
            assert DRILLS[found.drill].idea.remark.facts[0].kind == f"idea-{rule}"
            assert moves[number - 1] not in allowed
            assert all(value(before, move) >= 0 for move in allowed)
            assert found.fact.kind in SENTENCES
            steps.add(found.step.name)
    assert steps == {step.name for step in PATH[:6]}


@pytest.mark.parametrize(
    ("moves", "step", "number"),
    [
        ("00 11 01 22 02", "block", 4),
        ("00 11 22 02 20 10 21", "stop-fork", 4),
        ("11 01 00 22 20 10 02", "first-as-o", 2),
        ("00 11 22 10 01 20 02", "win", 6),
    ],
)
def test_the_move_that_lost_the_game_decides(moves, step, number):
    moves = tuple(Move(int(row), int(col)) for row, col in moves.split())
    assert oracle.replay(Board(), moves)[0] == "X"
    found = suggestion(Board(), moves, Mark.O)
    assert (found.step.name, found.fact.number) == (step, number)


def test_on_a_larger_board_a_step_is_named_only_where_it_applies():
    random, empty, steps = Random(1), Board(5, k=4), set()
    for board, moves in (random_game(empty, random) for _ in range(400)):
        if board.winner() and (found := suggestion(empty, moves, board.winner().other)):
            me, they = str(board.winner().other), str(board.winner())
            _, rows = oracle.replay(empty, moves[: found.fact.number - 1])
            played, theirs = moves[found.fact.number - 1], threats(rows, 4, they)
            saved = [put(rows, cell, me) for cell in forks(rows, 4, they)]
            assert {
                "win": threats(rows, 4, me),
                "block": len(theirs) == 1 and played not in theirs,
                "stop-fork": any(not forks(each, 4, they) for each in saved),
            }[found.step.name]
            steps.add(found.step.name)
    assert steps == {"win", "block", "stop-fork"}


def test_a_lost_game_of_ultimate_points_to_the_rule_that_lost_it():
    random, steps = Random(1), set()
    for positions, moves in (ultimate_oracle.random_game(random) for _ in range(60)):
        if loser := positions[-1].winner() and positions[-1].turn:
            found = suggestion(UltimateBoard(), tuple(Move(*each) for each in moves), Mark(loser))
            before, after = positions[-3:-1]
            if before.wins():
                expected = "small-boards"
            elif all(before.play(move).wins() for move in before.moves()):
                expected = None
            else:
                expected = "closed-boards" if after.sent is None else "sending"
            assert (found and found.step.name) == expected
            steps.add(expected)
    assert len(steps) == 4
