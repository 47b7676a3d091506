"""A generator of students' console games, so that the grader meets programs that nobody chose.

Each program combines one way to draw a board, take a move, open, word an ending and close, with at
most one planted fault. The programs share no code with Noughts.
"""

import random
from typing import NamedTuple

# Each is the body of `show(cells)`, where `rows` are the cells in threes, and "" is an empty cell.
BOARDS = {
    "bars": 'print("\\n---+---+---\\n".join(" " + " | ".join(c or " " for c in r) for r in rows))',
    "numbered": """
for at in 0, 3, 6:
    print(" | ".join(cells[n] or str(n + 1) for n in range(at, at + 3)))""",
    "bare numbers": """
for at in 0, 3, 6:
    print(*(cells[n] or n + 1 for n in range(at, at + 3)))""",
    "dots": 'print("\\n".join("".join(c or "." for c in row) for row in rows))',
    "lists": "for row in rows: print([c or None for c in row])",
    "one line": 'print([c or "-" for c in cells])',
    "underlined": 'for row in rows: print("|".join(f"_{c or chr(95)}_" for c in row))',
    "coordinates": """
print("   1 2 3")
for letter, row in zip("ABC", rows):
    print(letter + ":", *(c or "-" for c in row))""",
    "boxes": """
print("┌───┬───┬───┐")
print("\\n├───┼───┼───┤\\n".join("│ " + " │ ".join(c or " " for c in r) + " │" for r in rows))
print("└───┴───┴───┘")""",
    "coloured keypad": """
print("\\x1b[2J\\x1b[H")
for row in reversed(rows):
    print("|".join(f"\\x1b[31m {c} \\x1b[0m" if c else "   " for c in row))""",
    "beside a key": """
for n, row in enumerate(rows):
    print("|".join(c or " " for c in row), "    ", "|".join(str(3 * n + i) for i in (1, 2, 3)))""",
    "above free cells": """
for row in rows: print(*(c or "-" for c in row))
print("Free cells:")
for at in 0, 3, 6:
    print(*("." if cells[n] else n + 1 for n in range(at, at + 3)))""",
    "brackets": 'for row in rows: print("".join(f"[{c:1}]" for c in row))',
}
# Each is the body of `ask(prompt)`, which gives a row and a column that may be off the board.
MOVES = {
    "1 to 9": 'return divmod(int(input(prompt + " (1-9): ")) - 1, 3)',
    "0 to 8": 'print(prompt)\nreturn divmod(int(input("> ")), 3)',
    "row column": 'return [int(n) - 1 for n in input(prompt + ": ").split()]',
    "row,column from 0": 'return [int(n) for n in input(prompt + " [r,c] ").split(",")]',
    "two prompts": 'print(prompt)\nreturn int(input("Row: ")) - 1, int(input("Column: ")) - 1',
    "two from 0": 'print(prompt)\nreturn int(input("i = ")), int(input("j = "))',
    "keys": """
key = input("q w e\\na s d\\nz x c\\n" + prompt + ": ")
return divmod("qweasdzxc".index(key) if key in list("qweasdzxc") else 9, 3)""",
    "letter": 'text = input(prompt + ": ").upper()\nreturn ord(text[0]) - 65, int(text[1:]) - 1',
}
# Each may change `marks` and `players`, which is what the two are called.
OPENINGS = {
    "none": "",
    "rules": 'print("TIC TAC TOE\\nThree in a row wins. A full board is a draw.")',
    "numbered players": 'players = ["Player 1", "Player 2"]',
    "names": 'players = [input("Name of player 1: "), input("Name of player 2: ")]',
    "enter": 'input("Press Enter to start")',
    "ready": 'if input("Are you ready? (y/n) ") != "y": quit()',
    "menu": 'if input("1. Help\\n2. Two players\\n3. Quit\\nChoice: ") != "2": quit()',
    "quoted word": 'while input("Начнём? «да» или «нет»: ") != "да": pass',
    "opponent": 'if input("Opponent (bot/player): ") != "player": quit()',
    "menu in a line": 'if input("Single Player(1) or Two Player(2): ") != "2": quit()',
    "two letters": 'while input("Single or multiplayer? Choose S or M. ") != "M": pass',
    "width": 'if int(input("Width: ")) != 3: quit()',
    "o starts": 'marks = players = ["O", "X"]',
    "chosen mark": """
while (first := input("X or O? ").upper()) not in ("X", "O"): pass
marks = players = [first, "O" if first == "X" else "X"]""",
    "any marks": 'marks = players = [input("Token one: ")[:1], input("Token two: ")[:1]]',
}


class Wording(NamedTuple):
    """What a program says. {p} is the player to move, {w} the winner and {l} the loser."""

    prompt: str
    win: str
    draw: str
    refusal: str = "Try again."


WORDINGS = {
    "plain": Wording("{p}, your move", "{w} wins!", "Draw"),
    "you": Wording("Turn of {p}", "You win!", "It's a tie."),
    "praise": Wording("{p} to play", "Congratulations {w}, you are the winner", "Cat's game"),
    "both": Wording("Go, {p}", "{w} beats {l} - you win!", "Nobody wins"),
    "loser first": Wording("Next: {p}", "Sorry {l}, the winner is: the {w} player", "No winner"),
    "loser only": Wording("{p} moves", "{l} loses.", "Stalemate"),
    "game over": Wording("Your move", "Game over\n{w} has won", "Game over\nThe board is full"),
    "result": Wording("{p}, pick a cell", "Result: {w}", "Result: draw"),
    "Italian": Wording("Tocca a {p}", "Vince {w}", "Pareggio", "Mossa non valida"),
    "Portuguese": Wording("Vez de {p}", "O jogador {w} venceu!", "Deu velha", "Inválido"),
    "Russian": Wording("Ходит {p}", "Победил {w}", "Ничья", "Нельзя"),
    "Chinese": Wording("玩家{p}下棋", "玩家{w}获胜", "平局", "无效"),
}
# Each follows a game, inside a loop of games.
CLOSINGS = {
    "ends": "break",
    "thanks": 'print("Thanks for playing")\nbreak',
    "waits": "input()\nbreak",
    "asks again": 'if input("Play again? (y/n) ") != "y": break',
    "scores": 'print(f"Wins: {players[0]} {score[0]}, {players[1]} {score[1]}")\nbreak',
    "starts again": "pass",
}
HABITS = ("none", "repeats the move", "fills the last cell", "board after refusal", "board last")

# Each fault, with the checks that it breaks.
FAULTS = {
    "hides last move": {"shows-board"},
    "aliased rows": {"shows-board"},
    "forgets moves": {"shows-board"},
    "misses a line": {"wins"},
    "false line": {"wins"},
    "second never wins": {"wins"},
    "wrong winner": {"wins"},
    "draw before win": {"wins"},
    "draw after win too": {"wins"},
    "silent win": {"wins"},
    "win after draw too": {"draw"},
    "draw is a win": {"draw"},
    "silent draw": {"draw"},
    "no draw": {"draw"},
    "ends at eight": {"wins", "draw"},
    "overwrites": {"taken-cell"},
    "taken costs turn": {"taken-cell"},
    "taken is counted": {"taken-cell"},
    "off crashes": {"out-of-range"},
    "off wraps": {"out-of-range"},
    "off costs turn": {"out-of-range"},
}

GAME = """
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
if FAULT == "misses a line": del LINES[NUMBER % 8]
if FAULT == "false line": LINES.append([(0, 1, 5), (1, 3, 7), (2, 4, 7), (0, 5, 8)][NUMBER % 4])

def play():
    cells, turn, count = [""] * 9, 0, 0
    show(cells)
    while True:
        if HABIT == "fills the last cell" and cells.count("") == 1:
            row, col = divmod(cells.index(""), 3)
        else:
            try:
                row, col = ask(PROMPT.format(p=players[turn]))
            except (ValueError, IndexError):
                print(REFUSAL)
                continue
        if FAULT == "off wraps": row, col = row % 3, col % 3
        is_off = not (0 <= row < 3 and 0 <= col < 3) and FAULT != "off crashes"
        if is_off or (cells[3 * row + col] and FAULT != "overwrites"):
            print(REFUSAL)
            if HABIT == "board after refusal": show(cells)
            if FAULT == ("off costs turn" if is_off else "taken costs turn"): turn = 1 - turn
            if FAULT == "taken is counted" and not is_off: count += 1
            continue
        if FAULT == "forgets moves": cells = [""] * 9
        for each in range(3) if FAULT == "aliased rows" else [row]:
            cells[3 * each + col] = marks[turn]
        count += 1
        if HABIT == "repeats the move": print(players[turn], "->", row, col)
        is_full = count >= (8 if FAULT == "ends at eight" else 9) and FAULT != "no draw"
        has_won = any(all(cells[n] == marks[turn] for n in line) for line in LINES)
        if FAULT == "second never wins" and turn: has_won = False
        if FAULT == "draw before win" and is_full: has_won = False
        if not (has_won or is_full):
            show(cells)
            turn = 1 - turn
            continue
        if FAULT != "hides last move" and HABIT != "board last": show(cells)
        winner = 1 - turn if FAULT == "wrong winner" else turn
        score[turn] += has_won
        if has_won and FAULT != "silent win" or FAULT in ("draw is a win", "win after draw too"):
            print(WIN.format(w=players[winner], l=players[1 - winner]))
        says_draw = not has_won and FAULT not in ("silent draw", "draw is a win")
        if says_draw or FAULT == "draw after win too": print(DRAW)
        if FAULT != "hides last move" and HABIT == "board last": show(cells)
        return
"""


class Recipe(NamedTuple):
    """One program: a key of each table above. `number` chooses the line that a fault spoils."""

    board: str = "bars"
    move: str = "1 to 9"
    opening: str = "none"
    wording: str = "plain"
    closing: str = "ends"
    habit: str = "none"
    fault: str | None = None
    number: int = 0

    def source(self):
        """The program, in Python."""
        words = WORDINGS[self.wording]
        return "\n".join(
            [
                f"FAULT, HABIT, NUMBER = {self.fault!r}, {self.habit!r}, {self.number}",
                f"PROMPT, WIN, DRAW, REFUSAL = {tuple(words)!r}",
                "def show(cells):\n    rows = cells[:3], cells[3:6], cells[6:]",
                _indented(BOARDS[self.board]),
                "def ask(prompt):",
                _indented(MOVES[self.move]),
                GAME,
                'marks = players = ["X", "O"]\nscore = [0, 0]',
                OPENINGS[self.opening],
                "while True:\n    play()",
                _indented(CLOSINGS[self.closing]),
            ]
        )

    def broken_properties(self, grade):
        """What is wrong with this program's grade: an empty list if it is fair."""
        own_checks = FAULTS.get(self.fault, set())
        wrong = [f"{name} is accused" for name in grade.ids(False) if name not in own_checks]
        if self.fault and grade.score == 100:
            wrong.append("a fault scores 100")
        return wrong


def random_recipe(seed):
    """A program by chance. One in three is correct."""
    chance = random.Random(seed)
    tables = (BOARDS, MOVES, OPENINGS, WORDINGS, CLOSINGS, HABITS)
    recipe = Recipe(*(chance.choice(list(table)) for table in tables), number=chance.randrange(8))
    fault = chance.choice(list(FAULTS)) if chance.random() < 2 / 3 else None
    names_nobody = "{" not in WORDINGS[recipe.wording].win
    return recipe if fault == "wrong winner" and names_nobody else recipe._replace(fault=fault)


def _indented(code):
    return "\n".join("    " + line for line in code.strip().split("\n"))
