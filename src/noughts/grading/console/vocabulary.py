"""Cutting a program's output into words, and the few words whose meaning Noughts is sure of.

Endings are told apart by comparing them, which works in any language. Meaning is needed only to
say which of two endings is the wrong one. A clause is sure only if every word in it is known, so
a word that is missing here can leave a check undecided, but can never accuse anyone.
"""

import re
from itertools import groupby

NAMES = ("Ann", "Bob", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal")  # that we give as players' names


def _word_set(*groups: str) -> frozenset[str]:
    return frozenset(word for group in groups for word in group.split(","))


WIN_WORDS = _word_set(
    "win,wins,won,winner,victory,congratulations,congrats",
    "ganhou,venceu,gana,ganó,gano,ganado,ganador,gagne,gagné,gewinnt,gewonnen",
)
LOSS_WORDS = _word_set("lose,loses,lost,loser,loose,looses,perdeu,pierde,perdu,verliert,verloren")
DRAW_WORDS = _word_set("draw,drawn,tie,tied,stalemate,cat,cats,empate,velha,nul,unentschieden")
NOBODY_WORDS = _word_set("no,nobody,none,noone")
COMPUTER_WORDS = _word_set("computer,cpu,ai,bot,pc,machine,computador,computadora,ordinateur")
PERSON_WORDS = _word_set("human,user")
FILLER_WORDS = _word_set(  # these say nothing of the result
    "a,the,this,it,its,s,ve,is,was,are,has,have,you,in,of,for,to,and,just,up,ha,hat,deu",
    "player,jogador,jugador,joueur,spieler,game,match,round,result,final,board",
    "over,end,ends,ended,thanks,thank,playing,play,again,bye,goodbye,press,enter,any,key,continue",
)

# Latin letters are kept apart from others, as Chinese and Japanese put no space around an X.
_TOKEN = re.compile(r"[a-zß-ɏ]+|[^\W\d_a-zß-ɏ]+|\d+")
_PLAYER = re.compile(
    "|".join(["[xo]+", "[a-z]", "one", "two", *NAMES, *COMPUTER_WORDS, *PERSON_WORDS]), re.I
)


def tokens(text: str) -> list[str]:
    """The words and numbers of a text, in lower case.

    >>> tokens("Player1's turn: 玩家X, PlayerO")
    ['player', '1', 's', 'turn', '玩家', 'x', 'player', 'o']
    """
    return _TOKEN.findall(re.sub("(?<=[a-z])(?=[A-Z])", " ", text).lower())


def shape(line: str) -> tuple[str, ...]:
    """A line's words, with signs for what differs from turn to turn: players and numbers.

    >>> shape("Ann (X), take 1, 2 or 7")
    ('@', 'take', '#', 'or', '#')
    """
    found = (
        "#" if token.isdigit() else "@" if _PLAYER.fullmatch(token) else token
        for token in tokens(line)
    )
    return tuple(token for token, _ in groupby(found))


def words(text: str) -> frozenset[str]:
    """The words of a text, without players and numbers.

    >>> sorted(words("Ann (X), move 3: a1?"))
    ['move']
    """
    return frozenset(shape(text)) - {"@", "#"}


def clauses(line: str) -> list[str]:
    """A whole line, and then each of its parts between punctuation.

    >>> clauses("Well done, X")
    ['Well done, X', 'Well done', ' X']
    """
    return [line, *re.split(r"[.!,;]| - ", line)]


def surely_says_draw(line: str) -> bool:
    """Whether a line has a clause that can only mean a draw.

    >>> [surely_says_draw(line) for line in ("It's a tie!", "No one wins", "Tie: 0", "Not a draw")]
    [True, True, False, False]
    """
    for clause in clauses(line):
        said = set(tokens(clause)) - FILLER_WORDS - {"one"}
        if said and said <= DRAW_WORDS:
            return True
        if said & NOBODY_WORDS and said & WIN_WORDS and said <= NOBODY_WORDS | WIN_WORDS:
            return True
    return False


def surely_says_win(line: str) -> bool:
    """Whether a line can only mean that somebody has won.

    >>> [surely_says_win(line) for line in ("You win!", "Player 2 has won", "Nobody wins")]
    [True, True, False]
    >>> surely_says_win("Wins: X 0, O 0"), surely_says_win("X wins: 0")
    (False, False)
    """
    said = words(line) - FILLER_WORDS
    is_tally = re.search(r":\s*\d|\d\D+\d", line)
    return bool(said) and not is_tally and (said <= WIN_WORDS or said <= LOSS_WORDS)


def says_nothing(line: str) -> bool:
    """Whether a line surely gives no result.

    >>> says_nothing("Game over. Play again? (y/n)"), says_nothing("Game over: X")
    (True, False)
    """
    return set(tokens(line)) <= FILLER_WORDS | {"y", "n", "yes", "no"}


def could_be_row(line: str) -> bool:
    """Whether a line has no words, except perhaps one that a language prints for an empty cell.

    >>> could_be_row("A: X | None | 3"), could_be_row("X wins"), could_be_row("AI (O)")
    (True, False, False)
    """
    return all(re.fullmatch(r"\d+|[xo]+|[a-z]|none|null|nil", token) for token in tokens(line))
