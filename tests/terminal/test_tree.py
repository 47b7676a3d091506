"""The command `tree`: its text, its picture and its JSON."""

import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import oracle
from noughts import Board, TicTacToe, UltimateBoard
from noughts.cli import noughts
from support import finish, spawn

SVG = "{http://www.w3.org/2000/svg}"


def tree(*args):
    return CliRunner().invoke(noughts, ["tree", *map(str, args)], catch_exceptions=False)


def nodes_of(node):
    yield node
    for child in node["children"]:
        yield from nodes_of(child)


def test_the_three_forms_show_the_same_tree(tmp_path):
    args = "XOX/.O./.X.", "--prune"
    root = json.loads(tree(*args, "--json", "--svg", tmp_path / "tree.svg").stdout)
    nodes = list(nodes_of(root))
    pruned = [node for node in nodes if node["pruned"]]
    assert root["visited"] == root["visited_by"]["alpha_beta"] == len(nodes) - len(pruned)
    assert all(node["value"] is None and node["alpha"] >= node["beta"] for node in pruned)

    lines = [line for line in tree(*args).stdout.splitlines() if "/" in line]
    for line, node in zip(lines, nodes, strict=True):
        assert node["position"] in line
        assert ("pruned" in line) == node["pruned"]
        assert ("  >=0 " in line) == (node["bound"] == "lower")

    picture = ElementTree.parse(tmp_path / "tree.svg")
    assert len(picture.findall(f".//{SVG}g[@transform]")) == len(nodes)
    assert len(picture.findall(f".//{SVG}g[@class='pruned']")) == len(pruned) > 0


def test_depth_hides_nodes_but_changes_no_value():
    root = json.loads(tree("X../.../...", "--depth", 1, "--json").stdout)
    assert [child["value"] for child in root["children"]] == [1, 1, 1, 0, 1, 1, 1, 1]
    assert all(child["children"] == [] for child in root["children"])
    assert root["visited"] == 1 + sum(child["visited"] for child in root["children"])


@pytest.mark.parametrize(("flags", "depth"), [("", 3), ("--prune", 4), ("--svg tree.svg", 2)])
def test_a_refusal_names_the_greatest_depth_that_fits(flags, depth, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for refused in tree(*flags.split()), tree(*flags.split(), "--depth", depth + 1):
        assert (refused.exit_code, refused.stdout) == (2, "")
        assert f"--depth {depth} would fit" in refused.stderr
    assert list(tmp_path.iterdir()) == []
    assert tree(*flags.split(), "--depth", depth).exit_code == 0


def test_other_boards_are_searched_near_their_end():
    board = Board.parse("XO../OX.O/X...", k=3)
    assert oracle.result(board) == "X"
    assert "X wins with best play" in tree(board, "-k", 3).stdout


def test_the_end_of_a_game_of_ultimate():
    game = TicTacToe(UltimateBoard())
    game.play_game(lambda board: board.legal_moves()[0], lambda board: board.legal_moves()[-1])
    assert "the game is over" in tree(game.board, "--variant", "ultimate").stdout
    game.undo()
    root = json.loads(tree(game.board, "--variant", "ultimate", "--json").stdout)
    assert [tuple(child["move"]) for child in root["children"]] == list(game.board.legal_moves())
    assert root["visited"] == len(list(nodes_of(root)))


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("--size 15 --depth 1", "Give a later position"),
        ("--variant ultimate", "Give a later position"),
        ("--depth -1", "--depth"),
        ("--svg XOX/.O./.X.", "ends in .svg"),
    ],
)
def test_bad_input(args, message):
    refused = tree(*args.split())
    assert refused.exit_code == 2
    assert message in refused.stderr


def test_only_our_own_picture_is_replaced(tmp_path):
    path = tmp_path / "tree.svg"
    assert tree("--depth", 0, "--svg", path).exit_code == 0
    assert tree("--depth", 1, "--svg", path).exit_code == 0
    path.write_bytes(edited := path.read_bytes() + b"<!-- mine -->")
    assert "choose another --svg" in tree("--depth", 1, "--svg", path).stderr
    assert path.read_bytes() == edited


def test_only_a_capable_terminal_gets_more_than_ascii():
    args = "XOX/.O./.X.", "--prune"
    assert tree(*args).stdout.isascii()
    _, shown = finish(spawn("tree", *args))
    assert "└─" in shown
    assert "≥0" in shown
