"""Ultimate's rules, engine, coach and saved games, against a plain implementation."""

import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from random import Random

import pytest

import ultimate_oracle as oracle
from noughts import AIPlayer, Board, IllegalMoveError, TicTacToe, UltimateBoard, analyze, solve
from noughts.coach import review, sketch
from noughts.coach.analysis import warning
from noughts.coach.reasons import ONLY_HOPE, lost_game
from noughts.engine import Tactics
from noughts.game import replayed
from noughts.rules import InvalidBoardError, Mark, SavedGameError
from support import FIXTURES

GAMES = [oracle.random_game(Random(seed)) for seed in range(120)]
ENDGAMES = [each for game, _ in GAMES for each in game[:-1] if each.room() <= 8]
EMPTY = str(oracle.Plain())
NAMES = [
    f"{row} {col}".replace("middle middle", "centre")
    for row in ("top", "middle", "bottom")
    for col in ("left", "middle", "right")
]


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


def test_endgames_are_solved_and_analyzed_as_by_minimax():
    results = Counter()
    for plain in ENDGAMES:
        board = board_for(plain)
        solution, reports = solve(board, seconds=None), analyze(board, seconds=None)
        assert sorted(each.move for each in reports) == plain.moves()
        scores = [oracle.move_score(plain, each.move) for each in reports]
        assert scores == sorted(scores, reverse=True)
        assert solution.result == reports[0].result == oracle.verdict(plain, solution.move)[0]
        for each in reports:
            assert (each.result, each.plies) == oracle.verdict(plain, each.move)
            assert len(each.line) == (each.plies or 0)
        for each in (solution, *reports):
            assert (oracle.replay(plain, each.line).winner() or "draw") == each.result
            assert each.line[:1] in ((), (each.move,))
        results[solution.result] += 1
    assert min(results[each] for each in ("X", "O", "draw")) > 10


def test_what_is_not_proven_is_unknown():
    for plain in GAMES[0][0][0:12:5]:
        solution = solve(board := board_for(plain), seconds=0.02)
        assert (solution.result, solution.move, solution.line) == ("unknown", None, ())
        found = {(each.result, each.plies, each.line) for each in analyze(board, seconds=0.02)}
        assert found == {("unknown", None, ())}


def facts(plain, move):
    """Every sentence that is true of a move, whatever its result."""
    (small, place), after = oracle.split(move), plain.play(move)
    me, them, name = plain.turn, plain.other, NAMES[small]

    def takes(nine, mark):
        return any(
            oracle.line_in(oracle.with_mark(nine, n, mark)) == mark
            for n in range(9)
            if nine[n] == "."
        )

    is_won = oracle.line_in(after.smalls[small]) == me
    blocks = oracle.line_in(oracle.with_mark(plain.smalls[small], place, them)) == them
    sends, can_win = f"Sends {them} to the {NAMES[place]} board", takes(after.smalls[place], them)
    truth = {
        f"Wins the {name} board, and the game.": after.winner(),
        f"Wins the {name} board.": is_won,
        f"Blocks {them}'s line in the {name} board.": blocks,
        f"Threatens to win the {name} board.": not is_won and takes(after.smalls[small], me),
        "It is the last move.": not after.moves(),
        f"Gives {them} a free move.": after.moves() and after.sent is None,
        f"{sends}.": after.sent == place and not can_win,
        f"{sends}, which {them} can win.": after.sent == place and can_win,
    }
    truth |= {f"Misses the win at {win}.": not after.winner() for win in plain.wins()}
    truth |= {f"{them} wins the game at {win}.": True for win in after.wins()}
    return {sentence for sentence, is_true in truth.items() if is_true}


def proven_facts(plain, move):
    """The same for the sentences that take a search."""
    me, them, after = plain.turn, plain.other, plain.play(move)
    results = {each: oracle.verdict(plain, each)[0] for each in plain.moves()}
    result, plies = oracle.verdict(plain, move)
    holding = [each for each in results if results[each] != them]
    truth = {
        f"{result} wins in {((plies or 0) + 1) // 2} moves.": plies,
        "With best play it is a draw.": result == "draw",
        "It keeps the draw.": result == "draw",
        ONLY_HOPE: holding == [move],
        lost_game(Mark(me)): not holding,
    }
    for each in results:
        truth[f"Misses a win that begins at {each}."] = results[each] == me != result
    for reply in after.moves():
        truth[f"{them} then plays at {reply}."] = oracle.verdict(after, reply)[0] == them
    return {sentence for sentence, is_true in truth.items() if is_true}


def test_every_sentence_of_the_coach_is_true():
    said = ""
    middle_games = [each for game, _ in GAMES[:3] for each in game[:-1:3]]
    for plains, is_ending in ((middle_games, False), (ENDGAMES[::2], True)):
        for plain in plains:
            board = board_for(plain)
            for report in analyze(board, seconds=None if is_ending else 0):
                true = facts(plain, report.move)
                if is_ending:
                    true |= proven_facts(plain, report.move)
                elif plain.room() < 15 or report.result != "unknown":
                    continue
                elif sum(not plain.play(each).wins() for each in plain.moves()) == 1:
                    true.add(ONLY_HOPE)
                rest = report.reason
                for sentence in true:
                    rest = rest.replace(sentence, "")
                assert report.reason and not rest.strip(), (str(plain), report)
                assert sketch(board, report, 2).length == (len(report.line) or 1)
                said += report.reason
    kinds = "and the game", "Blocks", "Threatens", "last move", "free move", "can win", "then plays"
    assert all(kind in said for kind in (*kinds, "Misses the win", "Misses a win", "wins the game"))


def test_a_warning_is_for_just_the_moves_that_lose_at_once_and_need_not():
    warned = 0
    for plain in (each for game, _ in GAMES[:25] for each in game[-8:-1]):
        board, fatal = board_for(plain), [m for m in plain.moves() if plain.play(m).wins()]
        for move in board.legal_moves():
            report = warning(board, move)
            assert bool(report) == (move in fatal and fatal != plain.moves())
            assert not report or oracle.replay(plain, report.line).winner() == plain.other
            warned += bool(report)
    assert warned


def test_a_review_finds_just_the_mistakes_and_oversights_of_an_ending():
    headlines = ""
    for positions, moves in GAMES:
        first = next((n for n, each in enumerate(positions) if each.room() <= 8), len(moves))
        found = review(replayed(moves[first:], board_for(positions[first])), seconds=None)
        mistakes, oversights = [], []
        for number, (plain, move) in enumerate(zip(positions, moves, strict=False), 1 - first):
            if number < 1:
                continue
            best = max(plain.moves(), key=lambda each: oracle.move_score(plain, each))
            if oracle.verdict(plain, best)[0] != oracle.verdict(plain, move)[0]:
                mistakes.append(number)
            needed = plain.wins() or [m for m in plain.moves() if not plain.play(m).wins()]
            if needed and move not in needed:
                oversights.append(number)
        assert [each.number for each in found.mistakes] == mistakes
        assert [each.number for each in found.oversights] == oversights
        headlines += " ".join(each.headline for each in found.moments)
    assert "missed a win" in headlines and "allowed a win in one" in headlines


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_better_levels_never_hand_over_a_win_in_one(level):
    for plain in (each for game, _ in GAMES[:25] for each in game[-8:-1]):
        move = AIPlayer(level, seconds=0, seed=1).choose_move(board_for(plain))
        safe = [each for each in plain.moves() if not plain.play(each).wins()]
        assert move in (plain.wins() or safe or plain.moves())


def test_cancel_ends_a_search_that_has_no_limit():
    player, board = AIPlayer(seconds=None), UltimateBoard().play((4, 4))
    with ThreadPoolExecutor(1) as thread:
        thinking = thread.submit(player.choose_move, board)
        while not wait([thinking], 0.05).done:
            player.cancel()
    assert thinking.result() in board.legal_moves()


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
