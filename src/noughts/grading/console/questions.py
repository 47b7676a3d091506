"""What a program's opening questions suggest that we answer. Only experiment says what works."""

import itertools
import re
from collections.abc import Iterator, Sequence

from noughts.grading.console.program import Program
from noughts.grading.console.vocabulary import words

# The cells' names in a popular book on Python, whose prompt only hints at them.
TEXTBOOK_FORM = "|".join(f"{row}-{col}" for row in ("top", "mid", "low") for col in "LMR")

_MENU_ITEM = r"^\W*(?:\w+ )?[(\[]?(\d|[A-Za-z](?=[).\]]))\b[).:\]\s-]+((?:\d\W?)?[^\W\d_].*)"
# A choice has some sign on each side that is no part of a sentence: (y/n), 'go', «да» or 「はい」.
_QUOTED_CHOICE = (
    r"(?<=[^\w\s.,:;!?-])\w{1,12}(?=[^\w\s.:;!?-])|\b\w{1,12}(?=/\w)|(?<=\w/)\w{1,12}|\b\w(?=\))"
    r"|\b\w(?= or \w\b)|(?<=\b\w or )\w\b"  # or it is one of two letters, as in "S or M"
    r"|\b\w(?= (?:to|for) )"  # or it comes with its meaning, as in "0 to start"
)
_TWO_PEOPLE = (
    r"(2|two|dois|dos|multi)\W?(pl|j|sp)|friend|pvp"
    r"|(player|human)\W+(v\w*|against)\W+(player|human)"
)
_COMPUTER = r"bot|ai|cpu|pc|comp.*"
_BOTH_MARKS = r"\bx\b.{1,12}\b[o0]\b|\b[o0]\b.{1,12}\bx\b"  # as in "X or O?"
_CUES = {  # a question, and the answers that it suggests; None stands for a name
    r"\bname|\bnom(e|bre)?\b|naam|nama|имя|isim|imi[eę]": (None,),
    rf"{_BOTH_MARKS}|symbol|marker|s[ií]mbolo": ("X", "O", "x", "o"),
    r"\by(es)?\b.{1,20}\bno?\b|ready|instructions|rules\?": ("y", "yes", "n", "Y", "no"),
    r"\b(press|hit|pressione|presione)\b.*\b(enter|return|key|tecla)|enter to ": ("",),
    r"\bsize|dimension|width|height|how many (rows|col)": ("3",),
    r"(how many|number of) (human )?players|\b1 \w+ 2\b": ("2",),
    r"how many (games|rounds)|first|start": ("1",),
}
_OPPONENT = rf"\b({_COMPUTER}|single\W?player|players|multi\W?player)\b|{_TWO_PEOPLE}"
_LEVEL = r"level|difficult|\beasy\b|depth|n[ií]vel|dificul|schwierig"
_HARDEST = r"impossible|unbeatable|perfect|expert|\bhard|dif[ií]cil|schwer"
_SIDE = rf"{_BOTH_MARKS}|\bfirst\b|who.{{1,12}}start"
_OPPOSITES = [("X", "O"), ("x", "o"), ("y", "n"), ("Y", "N"), ("yes", "no"), ("1", "2")]


def listed_names(question: str) -> Iterator[str]:
    r"""A form for each list of nine names in a question, on one line or as a grid.

    >>> list(listed_names("Keys:\nq | w | e\n--+---+--\na | s | d\nz | x | c\nYour move:"))
    ['q|w|e|a|s|d|z|x|c']
    >>> list(listed_names("Choose one of nw, n, ne, w, c, e, sw, s, se: "))
    ['nw|n|ne|w|c|e|sw|s|se']
    """
    if "top-" in question:
        yield TEXTBOOK_FORM
    lines = [line.rstrip(": ").rpartition(":")[2] for line in question.splitlines()]
    rows = list(filter(None, (re.findall(r"[^\W\d_][\w-]*", line) for line in lines)))
    lists = [row for row in rows if len({len(name) for name in row}) == 1]
    for line in lines:
        if len(items := re.findall(r"\w[\w -]*", line)) >= 9 and line.count(",") == 8:
            first, *others = items[-9:]  # the first may end a sentence
            lists.append([" ".join(first.split()[-len(others[0].split()) :]), *others])
    grids = [rows[at : at + 3] for at in range(len(rows))]
    lists += [[*itertools.chain(*grid)] for grid in grids if {*map(len, grid)} == {3}]
    for names in lists:
        if len(names) == len(set(names)) == 9 and not "".join(names).isdigit():
            yield "|".join(names)


def suggested_answers(question: str) -> list[str | None]:
    """The answers that a question's last lines, its menu and its quoted words suggest."""
    found: list[str | None] = []
    worded = [line for line in question.splitlines() if re.search(r"[^\W\d_]", line)]
    for line in reversed(worded[-2:]):
        for cue, answers in _CUES.items():
            if re.search(cue, line, re.I):
                found += answers
        choices = re.findall(_QUOTED_CHOICE, line)
        found += sorted(choices, key=lambda choice: bool(re.fullmatch(_COMPUTER, choice, re.I)))
    # A menu on one line, such as "Single player (1) or two players (2)".
    for item in re.split(r" or |[,;/|]", "".join(worded[-1:])):
        if re.search(_TWO_PEOPLE, item, re.I):
            found[:0] = re.findall(r"\b\d\b", item)[:1]
    menu = [item for item in re.findall(_MENU_ITEM, question, re.M) if words(item[1])]
    menu.sort(key=lambda item: not re.search(_TWO_PEOPLE, item[1], re.I))
    keys = [key for key, _ in menu[:3]] if len(menu) > 1 else []
    asks_for_name = found[:1] == [None]
    return [None, *keys] if asks_for_name else [*_hardest_level(question), *keys, *found]


def asks_about_sides(question: str) -> bool:
    """Whether the last line of a question is about the marks, or about who starts."""
    return bool(re.search(_SIDE, _last_lines(question, 1), re.I))


def other_opponents(program: Program, answers: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The answers up to a question about who plays, with each other answer to that one."""
    for at, question in enumerate(_questions(program, answers)):
        if re.search(_OPPONENT, question, re.I) and not _hardest_level(question):
            suggested = suggested_answers(question)
            if None not in suggested:
                menu = re.findall(_MENU_ITEM, question, re.M)
                keys = [key for key, item in menu if re.search(_OPPONENT, item, re.I)]
                others = [*keys, *re.findall(r"\b\d\b", question), *filter(None, suggested)]
                for other in [each for each in dict.fromkeys(others) if each != answers[at]][:2]:
                    yield (*answers[:at], other)


def other_sides(program: Program, answers: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """These answers, with the opposite one to a question about a mark or about who starts."""
    opposites = {one: other for pair in _OPPOSITES for one, other in itertools.permutations(pair)}
    for at, question in enumerate(_questions(program, answers)):
        is_about_sides = re.search(_SIDE, _last_lines(question, 3), re.I | re.S)
        if is_about_sides and answers[at] in opposites and not _hardest_level(question):
            yield (*answers[:at], opposites[answers[at]], *answers[at + 1 :])


def level_played(program: Program, answers: Sequence[str]) -> str:
    """A sentence on how a question about the computer's level was answered, if one was asked."""
    for answer, question in zip(answers, _questions(program, answers), strict=False):
        if _hardest_level(question):
            item = dict(re.findall(_MENU_ITEM, question, re.M)).get(answer)
            meaning = f": {item.strip()}" if item else "."
            return f"Asked for a level, Noughts answered «{answer}»{meaning}"
    return ""


def _hardest_level(question: str) -> list[str]:
    r"""The likely answers for the strongest play, if a question asks for a level.

    >>> _hardest_level("Level?\n1. Hard\n2. Easy"), _hardest_level("Difficulty (1-3): ")
    (['1'], ['3'])
    >>> _hardest_level("The levels rise as you win.\nYou are red.\nPress Enter to start")
    []
    """
    question = _last_lines(question, 6)
    if not re.search(_LEVEL, question, re.I):
        return []
    menu = re.findall(_MENU_ITEM, question, re.M)
    keys = [key for key, item in menu if re.search(_HARDEST, item, re.I)]
    if keys and len(menu) > 1:
        return keys[-1:]
    if digits := re.findall(r"\b\d\b", question):
        return [max(digits)]
    if named := re.findall(rf"(?:{_HARDEST})\w*", question, re.I):
        initial = re.findall(rf"\b{named[-1][0]}\b", question, re.I)
        return [*initial[:1], named[-1], named[-1][0].upper()]
    return ["9"] if re.search(_LEVEL, _last_lines(question, 2), re.I) else []


def _questions(program: Program, answers: Sequence[str]) -> list[str]:
    """What the program prints before each of these answers."""
    return [reply.text for reply in program.run(answers).replies[: len(answers)]] if answers else []


def _last_lines(text: str, count: int) -> str:
    return "\n".join([line for line in text.splitlines() if line.strip()][-count:])
