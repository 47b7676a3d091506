"""Random and mutated input to every reader: only our own clear errors may come out."""

import json
import os
import re
from random import Random

from noughts import Board, NoughtsError, TicTacToe
from noughts.adapters.gomocup import Brain
from noughts.rules.answers import parse_column, parse_move, parse_row
from noughts.rules.notation import parse_size
from support import FIXTURES, run

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 2000))
PIECES = [*'0123459XxOo./|-_ ,;()[]{}":\t\r\n\0\x1b\x85²１٣×é\ufeff\u2028', "9" * 5000, "-1", "1e9"]
VALUES = [None, True, -1, 0, 3, 26, 10**30, 1.5, float("nan"), "", "X", [], [[]], [[1, 1]], {}]


def mutations(*samples, count=ROUNDS):
    random = Random(0)
    for _ in range(count):
        text = random.choice(samples)
        for _ in range(random.randint(0, 4)):
            at = random.randint(0, len(text))
            piece = random.choice([random.choice(PIECES), "", text[at // 2 : at]])
            text = text[:at] + piece + text[at + random.randint(0, 2) :]
        yield text


def assert_only_clear_errors(read, inputs):
    accepted = refused = 0
    for each in inputs:
        try:
            read(each)
        except NoughtsError as error:
            refused += 1
            assert str(error).isprintable()
            assert len(str(error)) < 400
        else:
            accepted += 1
    assert min(accepted, refused) > 0


def test_the_move_and_size_parsers():
    for parse in (parse_move, parse_row, parse_column):
        typed = mutations("1 2", "(1, 2)", "12", "0")
        assert_only_clear_errors(lambda text, parse=parse: parse(text, Board()), typed)
    assert_only_clear_errors(lambda text: Board(*parse_size(text)), mutations("7x6", "15"))


def test_the_position_parser():
    def read(text):
        board = Board.parse(text)
        assert Board.parse(str(board)) == board

    assert_only_clear_errors(read, mutations("X.O/.X./...", "XOXOXOXOX", "X  \n O \n   "))


def test_the_saved_game_reader(tmp_path):
    sample, random = (FIXTURES / "version-1.json").read_text(encoding="utf-8"), Random(0)

    def with_a_wrong_value():
        fields = json.loads(sample)
        holder = random.choice([fields, fields["board"], fields["players"], fields["moves"]])
        key = random.choice(list(holder) if isinstance(holder, dict) else [0, 1])
        holder[key] = random.choice(VALUES)
        return json.dumps(fields)

    def read(text):
        data = text.encode(random.choice(["utf-8", "utf-16"]))
        (tmp_path / "g.json").write_bytes(data[: random.choice([None] * 9 + [-1])])
        TicTacToe.load(tmp_path / "g.json")

    assert_only_clear_errors(read, mutations(sample))
    assert_only_clear_errors(read, (with_a_wrong_value() for _ in range(ROUNDS // 2)))


def test_the_gomocup_reader():
    brain, kinds = Brain(), set()
    commands = ["START 4", "RECTSTART 3,5", "BEGIN", "TURN 1,2", "BOARD", "0,1,2", "DONE", "DONE"]
    for line in mutations(*commands, "TAKEBACK 1,2", "RESTART", "INFO k 3", "INFO time_left 9"):
        brain.answer("INFO timeout_turn 0")
        if reply := brain.answer(line):
            assert re.fullmatch(r"OK|\d+,\d+|(ERROR|UNKNOWN) .{1,200}", reply)
            assert reply.isprintable()
            kinds.add(re.match(r"[A-Z]*", reply)[0])
    assert kinds == {"", "OK", "ERROR", "UNKNOWN"}


def test_the_prompt(tmp_path):
    lines = mutations("1 2", "2", "undo", "redo", "help", "save x\0", count=ROUNDS // 2)
    typed = "\n".join(line.replace("/", "") for line in lines)  # saves stay in this folder
    done = run("--size", 9, "-k", 9, typed=typed.encode() + b"\n\xff\n", cwd=tmp_path)
    assert done.returncode == 1
    assert done.stdout.isascii()
    assert done.stdout.replace("\n", "").isprintable()
