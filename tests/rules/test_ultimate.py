"""Ultimate's rules, against a plain implementation."""

import re
from random import Random

import pytest

import ultimate_oracle as oracle
from noughts import Board, IllegalMoveError, UltimateBoard
from noughts.engine import Tactics
from noughts.game import replayed
from noughts.rules import InvalidBoardError, read_position

GAMES = [oracle.random_game(Random(seed)) for seed in range(120)]
EMPTY = str(oracle.Plain())


def board_for(plain):
    return UltimateBoard.parse(str(plain))


def test_the_number_of_sequences_of_one_to_five_moves():
    layer, counts = [UltimateBoard()], [81]
    for _ in range(4):
        layer = [board.play(move) for board in layer for move in board.legal_moves()]
        counts.append(sum(len(board.legal_moves()) for board in layer))
    assert len(UltimateBoard().legal_moves()) == 81
    assert counts == [81, 720, 6_336, 55_080, 473_256]


def test_random_games_agree_with_the_plain_rules_at_every_move():
    seen = set()
    for positions, moves in GAMES:
        board = UltimateBoard()
        for move, plain in zip(moves, positions[1:], strict=True):
            board = board.play(move)
            assert (str(board), board.turn) == (str(plain), plain.turn)
            assert (list(board.legal_moves()), board.winner()) == (plain.moves(), plain.winner())
            assert [(each.winner or ".", each.is_closed) for each in board.small_boards()] == [
                (oracle.line_in(plain.smalls[n]), not plain.is_open(n)) for n in range(9)
            ]
            small, place = oracle.split(move)
            if plain.moves() and not plain.is_open(place):
                seen.add("just closed" if small == place else "closed")
                seen.add("full" if oracle.line_in(plain.smalls[place]) == "." else "won")
        assert board == board_for(plain)
        seen.add(board.winner() or ("draw with room" if "." in str(board) else "draw"))
    assert seen >= {"just closed", "closed", "full", "won", "X", "O", "draw with room"}


def test_the_variant_and_the_board_to_play_in_are_part_of_equality():
    assert UltimateBoard() != Board(9, k=3) != UltimateBoard()
    sent = UltimateBoard().play((4, 3))
    assert sent == UltimateBoard.parse(str(sent)) != UltimateBoard.parse(str(sent)[:-2])


def test_an_illegal_move_says_where_to_play_and_costs_no_turn():
    game = replayed([(0, 1), (0, 3), (0, 2), (0, 6), (0, 0)], UltimateBoard())
    won, sent = game.board, game.board.play((4, 4))
    due = "X must play in the centre board: rows 3 to 5, columns 3 to 5."
    for board, move, words in [
        (won, (1, 1), "The top left board is already won. O may play in any open board."),
        (sent, (4, 4), f"(4, 4) is taken by O. {due}"),
        (sent, (8, 8), f"(8, 8) is in the bottom right board. {due}"),
    ]:
        with pytest.raises(IllegalMoveError, match=re.escape(words)):
            board.play(move)
    with pytest.raises(IllegalMoveError):
        game.put_mark(1, 1)
    assert game.board == won


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{EMPTY}@9", "0 to 8"),
        (f"{EMPTY}@", "0 to 8"),
        (f"{EMPTY}@1@2", "0 to 8"),
        ("X../.../...", "9x9"),
        ("XXX....../OOO......" + EMPTY[19:], "Both X and O have a line in the top left board"),
        ("XX" + EMPTY[2:], "2 X and 0 O"),
        ("e5a1", "Move 2.*must play in the centre board"),
    ],
)
def test_bad_positions_are_refused(text, words):
    with pytest.raises(InvalidBoardError, match=words):
        UltimateBoard.parse(text)


def test_code_for_plain_grids_refuses_ultimate():
    with pytest.raises(InvalidBoardError, match=r"UltimateBoard\.parse"):
        Board.parse(f"{EMPTY}@4")
    with pytest.raises(InvalidBoardError, match="standard boards only"):
        Tactics.of(UltimateBoard())


def test_our_own_sentence_stands_for_the_sign():
    for plain in GAMES[0][0][1:-1] + GAMES[1][0][1:-1]:
        board, notes = board_for(plain), []
        rows, said = str(plain).partition("@")[0], board.where_to_play()
        drawn, wrapped = rows.replace("/", "\n"), said.replace(" in ", "\nin ")
        for text in (
            f"{drawn}\n{said}",
            f"{said}\n{drawn}",
            f"{rows} {wrapped}",
            f"{plain} {said}",
        ):
            assert read_position(text, warn=notes.append) == board, text
        assert not notes


def test_a_sentence_that_disagrees_is_refused():
    sent = str(UltimateBoard().play((4, 4)))
    assert str(UltimateBoard.parse(f"{sent[:-2]}\no must play in the Center board")) == sent
    for text, words in [
        (f"{sent}\nO must play in the top left board", "@0 and @4"),
        (f"{sent}\nO may play in any open board.", "@4 and any open board"),
        (f"{sent[:-2]}\nX must play in the centre board", "O's turn"),
        (f"{sent[:-2]}\nO must play in the top left board", "No last move"),
    ]:
        with pytest.raises(InvalidBoardError, match=words):
            UltimateBoard.parse(text)
    with pytest.raises(InvalidBoardError, match=r"UltimateBoard\.parse"):
        Board.parse(f"{sent[:-2]}\nO must play in the centre board")


def test_a_free_move_is_noted_only_if_it_had_to_be_assumed():
    finished, begun = GAMES[0][0][-1], str(GAMES[0][0][3]).partition("@")[0]
    for text, count in [(EMPTY, 0), (str(finished), 0), (begun, 1)]:
        notes = []
        read_position(text, variant="ultimate", warn=notes.append)
        assert len(notes) == count


def can_have_sent(plain, target):
    """Whether some mark of the last mover, in a board that was open before it, names `target`."""
    return any(
        small[target] == plain.other and oracle.line_in(oracle.with_mark(small, target, ".")) == "."
        for small in plain.smalls
    )


def test_a_sign_is_refused_just_if_no_last_move_sends_the_mover_there():
    for plain in (each for game, _ in GAMES[:10] for each in game[:-1]):
        for target in filter(plain.is_open, range(9)):
            text = str(plain._replace(sent=target))
            if can_have_sent(plain, target):
                assert str(UltimateBoard.parse(text)) == text
            else:
                with pytest.raises(InvalidBoardError, match="No last move sends"):
                    UltimateBoard.parse(text)


def test_rows_hold_the_marks_but_not_where_to_play():
    board = UltimateBoard().play((4, 3)).play((5, 2))
    assert board.to_rows()[5] == [None, None, "O", *[None] * 6]
    assert f"{UltimateBoard.from_rows(board.to_rows())}@8" == str(board)
