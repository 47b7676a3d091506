"""The check of one bot: its verdict, and the evidence."""

import json

import oracle
from noughts import AIPlayer, Board, Player
from noughts.arena import check_bot
from support import CAREFUL, FIRST_FREE, PERFECT, example, game_of, run, write


def every_end(choose, side, board=None, length=0):
    """Yield (winner, length) of every game against a deterministic bot."""
    board = board or Board()
    if board.is_over():
        yield board.winner(), length
    else:
        for move in [choose(board)] if board.turn == side else board.legal_moves():
            yield from every_end(choose, side, board.play(move), length + 1)


HEAD = "def choose_move(board):\n    "


def test_a_beaten_bot_is_shown_its_shortest_loss():
    choose, check = example("bots/careful").choose_move, check_bot(CAREFUL)
    losses = [n for side in "XO" for won, n in every_end(choose, side) if won == oracle.other(side)]
    assert (check.verdict, len(check.moves)) == ("beaten", min(losses))
    board = Board()
    for move in check.moves:
        assert board.turn != check.side or move == choose(board)
        board = board.play(move)
    assert board.winner() == check.side.other
    mistake = check.mistake
    assert mistake.board == game_of(*check.moves[: mistake.number - 1]).board
    assert oracle.verdict(mistake.board, mistake.move)[0] == check.side.other
    assert oracle.verdict(mistake.board, mistake.better)[0] == "draw"


def test_unbeaten_needs_steady_answers():
    perfect = check_bot(PERFECT)
    assert (perfect.verdict, perfect.slips, perfect.moves) == ("unbeaten", 0, ())
    assert check_bot(AIPlayer(seed=1)).verdict == "unproven"


def test_wins_that_slip_are_counted():
    value, slipped = example("bots/perfect").value, set()

    class Pacifist(Player):
        def choose_move(self, board):
            safe = [move for move in board.legal_moves() if value(board.play(move)) <= 0]
            move = max(safe, key=lambda move: value(board.play(move)))
            if oracle.result(board) == board.turn != oracle.verdict(board, move)[0]:
                slipped.add(board)
            return move

    check = check_bot(Pacifist())
    assert check.verdict == "unbeaten"
    assert check.slips == len(slipped) > 0


def test_a_fault_deep_in_the_game_is_found(tmp_path):
    source = FIRST_FREE.replace("    return", "    assert str(board) != 'OXX/.../...'\n    return")
    check = check_bot(write(tmp_path / "bot.py", source))
    assert (check.verdict, check.side, check.fault.where) == ("faulty", "O", "bot.py, line 2")
    assert str(game_of(*check.moves).board) == str(check.fault.board) == "OXX/.../..."


def test_the_check_command_and_its_status():
    beaten, unbeaten = run("check", CAREFUL), run("check", PERFECT, "--json")
    assert (beaten.returncode, unbeaten.returncode, run("check", "gone.py").returncode) == (1, 0, 2)
    assert "X must block" in beaten.stdout
    assert json.loads(unbeaten.stdout)["verdict"] == "unbeaten"


def test_check_shows_the_bots_own_part_of_a_traceback(tmp_path):
    write(tmp_path / "helper.py", "import json\ndef read(n):\n    return json.loads('\x1b')")
    source = "import helper\ndef deep(n):\n    return deep(n - 1) if n else helper.read(n)\n"
    bot = write(tmp_path / "bot.py", source + HEAD + "deep(50)")
    lines = json.loads(run("check", bot, "--json").stdout)["fault"]["traceback"].splitlines()
    assert lines == [
        'File "bot.py", line 5, in choose_move',
        "  deep(50)",
        'File "bot.py", line 3, in deep',
        "  return deep(n - 1) if n else helper.read(n)",
        'File "helper.py", line 3, in read',
        r"  return json.loads('\x1b')",
    ]
    assert "\n  ".join(lines) in run("check", bot).stdout


def test_check_shows_a_win_that_was_let_slip(tmp_path):
    bot = write(tmp_path / "bot.py", FIRST_FREE)
    slip = json.loads(run("check", bot, "--json").stdout)["slip"]
    board = Board.parse(slip["position"])
    assert tuple(slip["move"]) == board.legal_moves()[0]
    assert oracle.verdict(board, tuple(slip["move"]))[0] != board.turn
    assert oracle.verdict(board, tuple(slip["better"])) == (board.turn, 1)
    assert f"For example:\n\nMove {slip['number']}: " in run("check", bot).stdout
