"""Facts become sentences in one place, and nothing depends on those sentences."""

import pytest

from noughts import Board, Mark, Move, UltimateBoard
from noughts.coach import Analysis, Fact, Reader, review, wording
from noughts.coach.composer import CLASSIC_THEMES, compose
from support import game_of, open_positions


def every_field(kind):
    line = Move(0, 0), Move(0, 2)
    return Fact(kind, Mark.X, Move(0, 2), Move(1, 1), line, "fork", 2, (60, 20))


@pytest.mark.parametrize("you", [None, *Mark])
def test_every_kind_can_be_worded_for_every_reader(you):
    for kind, template in wording.SENTENCES.items():
        board = UltimateBoard() if "{small}" in template else Board()
        words = Reader(you, needs_coordinates=False).words(board, [every_field(kind)])
        assert words[0].isupper()
        assert you is None or you not in words.replace(",", " ").replace("'", " ").split()
        assert not any(wrong in words.lower() for wrong in ("you has", "you wins", "you plays"))
        assert board.small_boards() or "(" not in words


@pytest.mark.parametrize(
    ("kind", "you", "words"),
    [
        ("lost", "X", "You have lost, if O plays well."),
        ("lost", "O", "X has lost, if you play well."),
        ("stops-open-three", "X", "It stops your open three."),
        ("stops-open-three", "O", "It stops X's open three."),
        ("missed-win", "X", "Move 2: you played the top right corner and missed a win."),
        (
            "block-then-fork",
            "X",
            "O must block in the centre, and then you play the top right corner and make two ways "
            "to win.",
        ),
    ],
)
def test_verbs_agree_with_the_reader(kind, you, words):
    assert Reader(Mark(you), needs_coordinates=False).words(Board(), [every_field(kind)]) == words


def test_a_cell_with_no_name_keeps_its_coordinates():
    reader = Reader(needs_coordinates=False)
    assert reader.words(Board(15), [Fact("try", cell=Move(7, 8))]) == "Try (7, 8)."


def decisions():
    """What the coach does, with none of what it says."""
    analyses = [Analysis.of(board, seconds=None) for board in open_positions()[::20]]
    puzzles = [compose(Board(), theme, 1) for theme in CLASSIC_THEMES]
    findings = review(game_of((0, 0), (0, 1), (1, 1), (0, 2), (2, 2))).findings
    return [
        [(each.hint(), each.best().cells, each.best().strokes) for each in analyses],
        [each.response(move) for each in puzzles for move in each.board.legal_moves()],
        [(each.summary, each.better, each.line, each.is_costly) for each in findings],
    ]


def test_rewording_every_sentence_changes_no_decision(monkeypatch):
    before = decisions()
    monkeypatch.setattr(wording, "SENTENCES", dict.fromkeys(wording.SENTENCES, "Hm."))
    monkeypatch.setattr(wording, "SHAPES", dict.fromkeys(wording.SHAPES, "a thing"))
    assert Analysis.of(Board(), seconds=None).best().reason == "Hm. Hm."
    assert decisions() == before
