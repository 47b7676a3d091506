from xml.etree import ElementTree

from noughts import Board, UltimateBoard
from support import game_of

SVG = "{http://www.w3.org/2000/svg}"


def test_a_board_draws_its_marks_and_its_winning_lines():
    picture = ElementTree.fromstring(Board.parse("XOX/OXO/XOX")._repr_svg_())
    assert "".join(part.get("class", "") for part in picture.iter()) == "XOXOXOXOX"
    assert len(list(picture.iter(f"{SVG}line"))) == 2


def test_a_mark_is_drawn_at_its_row_and_column():
    picture = ElementTree.fromstring(Board(10, 8).play((0, 0)).play((2, 9))._repr_svg_())
    (ring,) = picture.iter(f"{SVG}circle")
    assert float(ring.get("cx")) / float(ring.get("cy")) == 9.5 / 2.5


def test_players_names_stay_text():
    game = game_of((1, 1))
    game.players["X"] = "<script>&\0"
    texts = [part.text for part in ElementTree.fromstring(game._repr_svg_()).iter(f"{SVG}text")]
    assert texts[-1] == r"X: <script>&\x00, O: human"


def parts_of(thing, name):
    picture = ElementTree.fromstring(thing._repr_svg_())
    return [part for part in picture.iter() if part.get("class") == name]


def test_ultimate_rims_the_board_to_play_in():
    rims = parts_of(UltimateBoard(), "due")
    assert len(rims) == 9
    (rim,) = parts_of(game_of((3, 5), board=UltimateBoard()), "due")
    assert (rim.get("x"), rim.get("y")) == (rims[2].get("x"), rims[2].get("y"))


def test_ultimate_shows_won_boards_and_the_big_line():
    board = UltimateBoard.from_rows(["X" * 9, "OO.OO.OO.", *["." * 9] * 6, "OO......."])
    counts = [len(parts_of(board, name)) for name in ("big-X", "big-O", "closed", "due")]
    assert counts == [3, 0, 3, 0]
    assert board._repr_svg_().count("<line") == 1
