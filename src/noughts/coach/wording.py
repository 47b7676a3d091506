"""The one place where the coach's facts become sentences, for a given reader."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from noughts.coach import places
from noughts.coach.facts import Fact
from noughts.rules import Board, Mark, small_board_at
from noughts.text import counted

# {it} is the move that is being explained. {side:wins} is "X wins" or "you win", and {other} is
# the opponent of {side}. {at} is {cell} after "in" or "at", and {small} is the cell's small board.
SENTENCES = {
    # What a move does.
    "wins-now": "{it}wins now, with {line}.",
    "wins-twice": "{it}wins now, with {number} lines at once.",
    "blocks": "{it}blocks {side} from finishing {line}.",
    "stops-open-three": "{it}stops {side:'s} open three.",
    "stops-shape": "{it}stops {side} from making {shape}.",
    "takes-cell": "{it}takes the cell where {side} would make {shape}.",
    "makes": "{it}makes {shape}.",
    "threatens": "{it}threatens to win.",
    "threatens-cell": "{it}threatens to win {at}.",
    "builds": "{it}builds a line that has {number} of its {k} marks.",
    "closes-named-line": "{it}stops {side} from using {line}.",
    "closes-line": "{it}closes a line in which {side:has} {marks}.",
    "starts-line": "{it}starts a new line.",
    "no-line": "{it}makes no line for {side}.",
    # What a move passes over.
    "misses-win-now": "{it}misses the win {at}.",
    "misses-fork": "{it}misses a win: {cell} makes {shape}.",
    "misses-win": "{it}misses a win that begins {at}.",
    "passes-over-fork": "{it}passes over a sure win: {cell} makes {shape}.",
    "passes-over-win": "{it}passes over a sure win that begins {at}.",
    # What a move allows.
    "blocks-one-of-two": "{it}blocks one line, but {side:has} another way to win, {at}.",
    "does-not-block": "{it}does not block, so {side:wins} {at}.",
    "forces-block": "{side} must block {at}.",
    "forces-shape": "{side} must block {at}, which makes {shape}.",
    "allows": "{it}lets {side} play {cell}.",
    "allows-threat": "{it}lets {side} play {cell} and threaten to win.",
    "allows-shape": "{it}lets {side} play {cell} and make {shape}.",
    "block-then-fork": (
        "{other} must block {block}, and then {side:plays} {cell} and {makes} {shape}."
    ),
    "blocks-then-fork": (
        "{other} must keep blocking, and then {side:plays} {cell} and {makes} {shape}."
    ),
    # How the game ends with best play.
    "lost": "{side:has} lost, if {other:plays} well.",
    "only-move": "Every other move loses.",
    "keeps-draw": "It keeps the draw.",
    "draw": "With best play it is a draw.",
    "forced-win": "{side} can force a win.",
    "wins-in": "{side:wins} in {moves}.",
    # Hints and warnings.
    "try": "Try {cell}.",
    "best-guess": "My best guess is {cell}.",
    "careful": "Careful! Then {side} can win {at}. Pick another cell, or this one again.",
    # A review.
    "reviewing": "Looking back through the game…",
    "no-mistake": "Well played: nobody made a mistake in {moves}.",
    "no-proven-mistake": "I found no mistake in {moves}, but I may have missed one.",
    "missed-win": "Move {number}: {side} played {cell} and missed a win.",
    "missed-block": "Move {number}: {side} played {cell} and missed a block.",
    "allowed-win-in-one": "Move {number}: {side} played {cell} and allowed a win in one.",
    "let-win-go": "Move {number}: {side} played {cell} and let a sure win go.",
    "allowed-forced-win": "Move {number}: {side} played {cell} and allowed a forced win.",
    "draw-to-loss": "Move {number}: {side} played {cell} and gave away the draw.",
    "win-to-draw": "Move {number}: {side} played {cell} and turned a win into a draw.",
    "win-to-loss": "Move {number}: {side} played {cell} and turned a win into a loss.",
    "probable-mistake": "Move {number}: {side} played {cell}, which was probably a mistake.",
    "estimate-fell": "I estimate that {side:'s} chances fell from {percents}.",
    "too-late": "It was too late anyway: {side} had two ways to win.",
    "could-last-longer": "{side} could win anyway, but another move lasts longer.",
    "lasts-longer": "Lasts longer",
    "better": "Better",
    "probably-better": "Probably better",
    "estimate-at": "After move {number}, I estimate {side:'s} chances at {percents}.",
    "proven-win-at": "After move {number}, {side} can force a win.",
    "proven-draw-at": "After move {number}, best play leads to a draw.",
    "find-better": "Where should {side} have played?",
    # A puzzle's task, and the response to an answer.
    "task-win": "Win the game for {side}",
    "task-block": "Stop {other} from winning",
    "task-fork": "Give {side} two ways to win",
    "task-stop-fork": "Don't let {other} get two ways to win",
    "task-mistake": "Find a better move for {side}",
    "task-finish": "Finish the win for {side}",
    "task-win-in": "{side:wins} in {number} moves. How?",
    "right": "Yes!",
    "probably-right": "That is probably better.",
    "holds-longer": "Yes, that lasts longer.",
    "blocks-in-vain": "Yes, that blocks one line.",
    "can-still-win": "But {side} can still win.",
    "leads-to-win": "{it}leads to a win.",
    "safe": "That move is safe.",
    "forces-safe-block": "{side} must block, and will not get two ways to win.",
    "wrong": "Not that one.",
    "probably-wrong": "That is probably no better.",
    "wrong-misses-win": "That misses a win.",
    "can-win-now": "{side} can win right now, but not there.",
    "one-way-to-win": "That makes only one way to win, and {side:blocks} it.",
    "no-way-to-win": "That does not make two ways to win.",
    "reply-wins": "Then {side:wins} {at}.",
    "reply-blocks": "Then {side:blocks} {at}.",
    "reply-draws": "Then {side:plays} {cell}, and {other:'s} win is gone.",
    "reply-can-win": "Then {side:plays} {cell}, and can win.",
    "no-sure-win": "I cannot find a sure win after it.",
    "try-again": "Try again.",
    # What a right answer did, once it has been replied to. `in_the_past` picks these.
    "past-blocks": "{it}blocked {side} from finishing {line}.",
    "past-stops-open-three": "{it}stopped {side:'s} open three.",
    "past-stops-shape": "{it}stopped {side} from making {shape}.",
    "past-takes-cell": "{it}took the cell where {side} would have made {shape}.",
    "past-makes": "{it}made {shape}.",
    "past-wins-board": "{it}won the {small} board.",
    "past-blocks-in-board": "{it}blocked {side:'s} line in the {small} board.",
    "past-leads-to-win": "{it}leads to a win.",
    "past-safe": "That move was safe.",
    # The standard game's rules.
    "taken": "{cell} is taken by {side}.",
    "standard-goal": "Get {k} in a row to win.",
    "standard-rules": (
        "Take turns to mark a cell. The first to get {k} in a row, across, down or diagonally, "
        "wins."
    ),
    # Ultimate's rules and reasons.
    "ultimate-goal": "Win three small boards in a row.",
    "ultimate-rules": (
        "Ultimate is nine small boards in one. Three in a row win a small board, and three small "
        "boards in a row win the game."
    ),
    "sending-rule": (
        "The cell that you pick in a small board picks the small board for the next move."
    ),
    "closing-rule": (
        "A board that is won or full is closed, and a player who is sent there may play in any "
        "open board."
    ),
    "must-play-in": "{side} must play in the {small} board.",
    "may-play-anywhere": "{side} may play in any open board.",
    "was-sent": "{other} picked a {small} cell, so {side} must play in the {small} board.",
    "board-won": "The {small} board is closed: {side} won it.",
    "board-full": "The {small} board is closed: it is full.",
    "more-boards": "{side} won more small boards, but not three in a row. So it is a draw.",
    "no-line-of-boards": "Nobody won three small boards in a row, so it is a draw.",
    "wins-board-and-game": "{it}wins the {small} board, and the game.",
    "wins-board": "{it}wins the {small} board.",
    "blocks-in-board": "{it}blocks {side:'s} line in the {small} board.",
    "threatens-board": "{it}threatens to win the {small} board.",
    "last-move": "It is the last move.",
    "gives-free-move": "{it}gives {side} a free move.",
    "sends": "{it}sends {side} to the {small} board.",
    "sends-safely": "{it}sends {side} to the {small} board, which {side} cannot win yet.",
    "sends-to-win": "{it}lets {side} win the {small} board.",
    "then-plays": "{side} then {plays} {at}.",
    "can-then-play": "{side} can then play {at}.",
    "then-wins": "{side:wins} the game {at}.",
    "would-end-game": "This move ends the game.",
    "would-free": "This {small} cell gives {side} a free move: the {small} board is closed.",
    "would-send": "This {small} cell sends {side} to the {small} board.",
}
# Shorter and plainer sentences, for a child at a small screen. An empty one is left out.
BRIEF_SENTENCES = {
    "threatens": "{it}makes a way to win.",
    "threatens-cell": "{it}makes a way to win, {at}.",
    "builds": "{it}makes a line longer.",
    "closes-line": "{it}gets in {side:'s} way.",
    "passes-over-fork": "{it}misses a sure win: {cell} makes {shape}.",
    "passes-over-win": "{it}misses a sure win that begins {at}.",
    "blocks-one-of-two": "{it}blocks one line, but {side:wins} {at}.",
    "allows-threat": "{it}lets {side} play {cell}.",
    "block-then-fork": "Soon {side} can make {shape}.",
    "blocks-then-fork": "Soon {side} can make {shape}.",
    "keeps-draw": "",
    "draw": "",
    "forced-win": "{side} can win for sure.",
    "wins-in": "{side} can win in {moves}.",
    "careful": "Careful! Then {side} can win {at}.",
    **dict.fromkeys(
        ("missed-win", "missed-block", "draw-to-loss", "win-to-draw", "win-to-loss"),
        "Move {number}: {side} played {cell} and went wrong.",
    ),
    "allowed-win-in-one": "Move {number}: {side} played {cell} and let {other} win.",
    "allowed-forced-win": "Move {number}: {side} played {cell}, and now {other} can win.",
    "probable-mistake": "Move {number}: {side} played {cell}, probably a mistake.",
    "can-then-play": "",  # it is drawn
    "too-late": "It was too late anyway.",
    "could-last-longer": "Another move lasts longer.",
    "sending-rule": "Each cell sends the next player to the matching board.",
    "threatens-board": "{it}makes a way to win the {small} board.",
}
BRIEF_CHARACTERS = 135  # three lines on a small phone
SHAPES = {
    "fork": "two ways to win",
    "open-three": "an open three",
    "double-three": "a double three",
    "four": "a four",
    "four-three": "a four-three",
    "double-four": "a double four",
    "open-four": "an open four",
}


class Reader(NamedTuple):
    """Whom the coach speaks to: the side that is "you", if any, and whether they type their moves.

    A reader who `is_brief` gets `BRIEF_SENTENCES`, and after the first two only those that fit.

    >>> from noughts.rules import Move
    >>> facts = [Fact("does-not-block", Mark.X, Move(0, 2))]
    >>> Reader().words(Board(), facts)
    'It does not block, so X wins in the top right corner (0, 2).'
    >>> Reader(you=Mark.X, needs_coordinates=False).words(Board(), facts, is_label=True)
    'Does not block, so you win in the top right corner.'
    """

    you: Mark | None = None
    needs_coordinates: bool = True
    is_brief: bool = False

    def words(self, board: Board, facts: Iterable[Fact], *, is_label: bool = False) -> str:
        """A sentence for each fact. The label of a move says "Blocks O", not "It blocks O"."""
        sentences, it = [], "" if is_label else "it "
        for fact in facts:
            template = SENTENCES[fact.kind]
            if self.is_brief:
                template = BRIEF_SENTENCES.get(fact.kind, template)
            if template:
                fields = self._words_for_fields(board, fact)
                sentences.append(capitalised(template.format(it=it, **fields)))
        while self.is_brief and sentences[2:] and len(" ".join(sentences)) > BRIEF_CHARACTERS:
            sentences.pop()
        return " ".join(sentences)

    def _words_for_fields(self, board: Board, fact: Fact) -> dict[str, object]:
        """The words for each of a fact's fields, by the names that `SENTENCES` uses."""
        fields: dict[str, object] = {"k": board.k}
        coordinates = self.needs_coordinates
        if fact.side:
            side = _Side(fact.side, is_reader=fact.side is self.you)
            other = _Side(fact.side.other, is_reader=fact.side.other is self.you)
            fields |= {"side": side, "other": other}
            fields |= {"makes": side.verb("makes"), "plays": side.verb("plays")}
        if fact.cell:
            fields["cell"] = places.cell_name(board, fact.cell, coordinates=coordinates)
            fields["at"] = places.at_cell(board, fact.cell, coordinates=coordinates)
            if small := small_board_at(board, fact.cell):
                fields["small"] = small.name
        if fact.block:
            fields["block"] = places.at_cell(board, fact.block, coordinates=coordinates)
        if fact.line:
            fields["line"] = places.line_name(board, *fact.line)
        if fact.shape:
            fields["shape"] = SHAPES[fact.shape]
        if fact.percents:
            fields["percents"] = " to ".join(f"{each}%" for each in fact.percents)
        if fact.number is not None:
            fields["number"] = fact.number
            fields |= {"moves": counted(fact.number, "move"), "marks": counted(fact.number, "mark")}
        return fields


def in_the_past(praise: Sequence[Fact]) -> list[Fact]:
    """The praise for a move, as it is told after the reply, which may have met its threats.

    The first fact is the verdict, and stays. Any other that has no past form is left out.
    """
    reasons = (fact._replace(kind=f"past-{fact.kind}") for fact in praise[1:])
    return [*praise[:1], *(fact for fact in reasons if fact.kind in SENTENCES)]


def capitalised(words: str) -> str:
    """Words with a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return words[:1].upper() + words[1:]


class _Side:
    """X or O in a sentence. Its format is nothing, `'s`, or a verb that must agree with it."""

    def __init__(self, mark: Mark, *, is_reader: bool) -> None:
        self._mark, self._is_reader = mark, is_reader

    def verb(self, verb: str) -> str:
        """The form of a verb such as "wins" that follows this side."""
        if not self._is_reader:
            return verb
        return "have" if verb == "has" else verb.removesuffix("s")

    def __format__(self, form: str) -> str:
        name = "you" if self._is_reader else str(self._mark)
        if form == "'s":
            return "your" if self._is_reader else f"{name}'s"
        return f"{name} {self.verb(form)}" if form else name
