"""Saved games of ultimate."""

import copy
import json
import pickle

import pytest

from noughts import Board, TicTacToe, UltimateBoard
from noughts.game import pasted_game
from noughts.rules import SavedGameError
from support import FIXTURES


def test_version_2_opens_and_is_written_again_as_it_was(tmp_path):
    game = TicTacToe.load(FIXTURES / "version-2.json")
    assert game.start == UltimateBoard().play((4, 3))
    assert (game.moves, game.undone) == (((3, 0), (1, 1), (4, 4)), ((5, 5),))
    assert game.players == {"X": "Équipe 1", "O": "hard"}
    game.save(tmp_path / "again.json")
    again, sample = (
        each.read_bytes() for each in (tmp_path / "again.json", FIXTURES / "version-2.json")
    )
    assert json.loads(again) == json.loads(sample)


def test_a_standard_game_is_still_version_1(tmp_path):
    TicTacToe(Board(9, k=3)).save(path := tmp_path / "game.json")
    fields = json.loads(path.read_bytes())
    assert (fields["version"], "variant" in fields) == (1, False)
    assert TicTacToe.load(path).board.variant == "standard"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"variant": "quantum"}, "standard or ultimate"),
        ({"variant": None}, '"variant" must be text'),
        ({"version": 1}, "ultimate position, but the game is standard"),
        ({"board": {"width": 3, "height": 3, "k": 3}}, "9x9"),
        ({"moves": [[8, 8]]}, "must play in the middle left board"),
    ],
)
def test_a_damaged_version_2_is_refused(tmp_path, change, words):
    fields = json.loads((FIXTURES / "version-2.json").read_bytes())
    (path := tmp_path / "game.json").write_text(json.dumps(fields | change))
    with pytest.raises(SavedGameError, match=words):
        TicTacToe.load(path)


def test_a_start_that_no_move_leads_to_still_opens_from_an_earlier_release(tmp_path):
    start = str(UltimateBoard().play((4, 4))).replace("@4", "@0")
    fields = json.loads((FIXTURES / "version-2.json").read_bytes())
    fields |= {"start": start, "moves": [[0, 1]], "undone": [[0, 3]]}
    (path := tmp_path / "game.json").write_text(json.dumps(fields))
    game = TicTacToe.load(path)
    assert (str(game.start), game.moves, game.undone) == (start, ((0, 1),), ((0, 3),))
    assert pickle.loads(pickle.dumps(game)).start == copy.deepcopy(game).start == game.start
    assert pasted_game(path.read_text(), Board()).start == game.start
    game.save(path)
    assert json.loads(path.read_bytes()) == fields


def test_a_pasted_diagram_without_its_sign_is_noted():
    notes, rows = [], str(UltimateBoard().play((4, 4))).removesuffix("@4")
    game = pasted_game(rows, UltimateBoard(), warn=notes.append)
    assert len(game.board.legal_moves()) == 80
    assert ["free move was assumed" in note for note in notes] == [True]
