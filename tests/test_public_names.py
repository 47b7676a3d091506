"""What users' programs rely on. Add to these lists; never take from them."""

import inspect
import json
import re
import shutil

import pytest

import noughts
from noughts import arena, grading, window
from noughts.adapters import pettingzoo
from noughts.cli import noughts as commands
from support import CAREFUL, game_of, run, write

EVENT = "board=None, openings=None, seed=None, seconds=1.0, timeout=30.0, jobs=None, progress"
SIGNATURES = {
    noughts.Board: "(width=3, height=None, *, k=None)",
    noughts.Board.parse: "(text, *, k=None)",
    noughts.Board.from_rows: "(rows, *, k=None)",
    noughts.Board.to_rows: "(self)",
    noughts.UltimateBoard: "()",
    noughts.UltimateBoard.parse: "(text, *, k=None)",
    noughts.UltimateBoard.small_winner: "(self, row, col)",
    noughts.Move: "(row, col)",
    noughts.TicTacToe: "(board=None)",
    noughts.TicTacToe.put_mark: "(self, row, col)",
    noughts.TicTacToe.play_game: "(self, x, o)",
    noughts.RandomPlayer: "(*, seed=None)",
    noughts.AIPlayer: "(level='hard', *, seconds=1.0, seed=None)",
    noughts.solve: "(board, *, seconds=10.0)",
    noughts.analyze: "(board, *, seconds=10.0)",
    noughts.review: "(game, *, seconds=0.3, progress=None)",
    arena.play_match: f"(x='random', o='random', *, games=None, {EVENT})",
    arena.run_tournament: f"(players, *, games=1, {EVENT}, layout=None)",
    arena.check_bot: "(bot, *, timeout=30.0, seed=0)",
    grading.grade: "(paths, *, rubric=None, marks=None, run=None, move=None, answers=(), "
    "timeout=30.0, jobs=None, progress, layout=None)",
    window.TicTacToeGUI.__init__: "(self, game=None, *, x='human', o='human')",
    pettingzoo.raw_env: "(width=3, height=None, *, k=None, variant='standard', render_mode=None)",
    pettingzoo.env: "(width=3, height=None, *, k=None, variant='standard', render_mode=None)",
}
MEMBERS = {
    noughts.Board: "emptied from_rows height is_draw is_over is_plain_grid is_won k legal_moves "
    "parse play small_boards to_rows turn variant where_to_play width winner winning_cells "
    "winning_runs",
    noughts.UltimateBoard: "emptied from_rows height is_draw is_over is_plain_grid is_won k "
    "legal_moves parse play small_boards small_winner to_rows turn variant where_to_play width "
    "winner winning_cells winning_runs",
    noughts.TicTacToe: "board clear_board copy get_board load moves play_game print_board put_mark "
    "redo save start undo undone winner",
    noughts.Player: "choose_move close make_move",
    noughts.AIPlayer: "cancel choose_move close make_move",
}
GAME = "--x --o --size -k --variant --from --seed --seconds --timeout"
FLAGS = {
    "play": f"{GAME} --load --resume --style --warn",
    "gui": f"{GAME} --load --resume",
    "serve": "--port --lan --public-url",
    "site": "--out --pyodide",
    "solve": "position --size -k --variant --from --seconds --json",
    "analyze": "position --size -k --variant --from --seconds --json",
    "review": "file --seconds --json",
    "tree": "position --depth --prune --svg --size -k --variant --from --json",
    "puzzle": "--count --mine --size -k --variant --seed --json",
    "match": f"{GAME} --games --openings --jobs --json",
    "check": "bot --out --single --class --seed --timeout --jobs --json",
    "grade": "paths --out --single --class --run --move --answer --timeout --jobs --json "
    "--rubric --marks --gradebook --column --play",
    "tournament": "players --games --out --size -k --variant --from --openings "
    "--seed --seconds --timeout --jobs --json --single --class",
}


def test_exports():
    assert " ".join(noughts.__all__) == (
        "AIPlayer Board HumanPlayer IllegalMoveError InvalidBoardError Mark Move NoughtsError "
        "Player RandomPlayer TicTacToe UltimateBoard analyze review solve"
    )
    assert arena.__all__ == ["check_bot", "play_match", "run_tournament"]
    assert window.__all__ == ["BoardDisplay", "TicTacToeGUI"]
    for kind, names in MEMBERS.items():
        assert [name for name in dir(kind) if name[0] != "_"] == names.split()


@pytest.mark.parametrize("function", SIGNATURES, ids=lambda function: function.__qualname__)
def test_signatures(function):
    parameters = inspect.signature(function).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert re.sub(r"=<function.*?0x\w+>", "", str(bare)) == SIGNATURES[function]


def test_flags():
    commands.add_the_rest()
    found = {name: {p.opts[0] for p in each.params} for name, each in commands.commands.items()}
    assert found == {name: set(flags.split()) for name, flags in FLAGS.items()}


def paths_in(value, path=""):
    """Each field by its whole path, such as `moves[].plies`."""
    if isinstance(value, list):
        return set().union(*(paths_in(each, f"{path}[]") for each in value))
    if not isinstance(value, dict):
        return set()
    named = {f"{path}.{key}".lstrip("."): each for key, each in value.items()}
    return set(named).union(*(paths_in(each, name) for name, each in named.items()))


def under(parent, fields):
    return " ".join(f"{parent}.{field}" for field in fields.split())


MISTAKE = "number move before after proven reason better better_reason line"
FAULT = "name position cause where"
CHECK = "name verdict side moves positions slips mistake fault note"
NODE = "position move value bound pruned visited children"
SHARES = "x_wins o_wins draws"
FIELDS = {
    "solve": "result move position line",
    "analyze": "result position line estimate "
    + under("moves[]", "move result plies reason line estimate"),
    "review game.json": f"unproven estimates {under('mistakes[]', MISTAKE)} "
    + under("swings[]", "number move before after better reason better_reason")
    + " "
    + under("oversights[]", "number move better reason line"),
    "tree --depth 2 --prune": f"{NODE} {under('children[]', NODE)} "
    f"{under('children[].children[]', 'alpha beta')} {under('visited_by', 'minimax alpha_beta')}",
    "puzzle --count 1": under("puzzles[]", "position k theme answers"),
    "match": f"x o games {SHARES} forfeits faults {under('intervals', SHARES)} "
    f"{under('exact', SHARES)} {under('exact.openings[]', 'move x_wins')}",
    "match --x class/broken.py --games 1": under("faults[]", f"{FAULT} count"),
    "check class/careful.py": f"{CHECK} {under('mistake', MISTAKE)}",
    "check class": f"{under('bots[]', CHECK)} {under('bots[].fault', FAULT)}",
    "grade class": under("submissions[]", "name id path kind score note points max_points advice ")
    + " submissions[].checks.runs.passed submissions[].checks.runs.evidence",
    "tournament class": f"games {under('faults[]', f'{FAULT} count')} "
    + under("standings[]", "name points wins draws losses forfeits points_against"),
}


@pytest.mark.parametrize("command", FIELDS)
def test_json_fields(command, tmp_path):
    game_of((1, 1), (0, 1), (0, 0), (0, 2)).save(tmp_path / "game.json")
    write(tmp_path / "class" / "broken.py", "def choose_move(board): pass")
    shutil.copy(CAREFUL, tmp_path / "class")
    found = paths_in(json.loads(run(*command.split(), "--json", cwd=tmp_path).stdout))
    assert set(FIELDS[command].split()) - found == set()
