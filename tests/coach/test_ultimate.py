"""Ultimate's coach, against a plain implementation."""

from random import Random

import ultimate_oracle as oracle
from noughts import UltimateBoard, analyze
from noughts.coach import review, sketch
from noughts.coach.analysis import warning
from noughts.game import replayed

ONLY_MOVE = "Every other move loses."
GAMES = [oracle.random_game(Random(seed)) for seed in range(120)]
ENDGAMES = [each for game, _ in GAMES for each in game[:-1] if each.room() <= 8]
NAMES = [
    f"{row} {col}".replace("middle middle", "centre")
    for row in ("top", "middle", "bottom")
    for col in ("left", "middle", "right")
]


def board_for(plain):
    return UltimateBoard.parse(str(plain))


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
        f"{sends}.": after.sent == place,
        f"{sends}, which {them} cannot win yet.": after.sent == place and not can_win,
        f"Lets {them} win the {NAMES[place]} board.": after.sent == place and can_win,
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
        ONLY_MOVE: holding == [move],
        f"{me} has lost, if {them} plays well.": not holding,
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
                    true.add(ONLY_MOVE)
                rest = report.reason
                for sentence in true:
                    rest = rest.replace(sentence, "")
                assert report.reason and not rest.strip(), (str(plain), report)
                assert sketch(board, report, 2).length == (len(report.line) or 1)
                said += report.reason
    kinds = "and the game", "Blocks", "Threatens", "last move", "free move", "Lets", "then plays"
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
        headlines += " ".join(each.headline for each in found.findings)
    assert "missed a win" in headlines and "allowed a win in one" in headlines
