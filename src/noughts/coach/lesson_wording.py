"""The lessons' sentences. They speak to a child of seven, who is always "you"."""

from collections.abc import Iterable

from noughts.coach import places
from noughts.coach.facts import Fact
from noughts.rules import Board, small_board_at

# Each step's name, and its idea in a few words.
STEP_TITLES = {
    "win": ("Three in a row", "Finish your line"),
    "block": ("Block", "Stop their line"),
    "fork": ("Two ways to win", "They can block only one"),
    "stop-fork": ("Stop two ways", "Spot the danger cells"),
    "first-as-x": ("Start as X", "The centre, then a corner"),
    "first-as-o": ("Start as O", "The centre, or else a corner"),
    "hold-hard": ("Draw with Hard", "A whole game as X, and one as O"),
    "sending": ("Pick their board", "Your cell says where they play"),
    "small-boards": ("Win small boards", "Three in a row win the game"),
    "closed-boards": ("Closed boards", "Play anywhere"),
}
# What stands above an entry of the list that begins a group.
HEADINGS = {
    "win": "Never lose again",
    "sending": "Ultimate's rules",
    "my-mistakes": "More practice",
}

# A fact's side is the learner's: {you} is that mark, and {they} is the other one. {at} is {cell}
# after "in", and {small} names the cell's small board.
SENTENCES = {
    # The ideas. Those for 3×3 are the rules in `lessons.rules`.
    "idea-win": "Do you have two in a row, and is the third cell empty? Take it, and you win!",
    "idea-block": (
        "Does {they} have two in a row? If you cannot win now, take the third cell to block it."
    ),
    "idea-fork": (
        "Nothing to win or block? Look for a cell that gives you two ways to win, as {they} can "
        "block only one."
    ),
    "idea-take-danger": (
        "A danger cell would give {they} two ways to win. If there is just one, take it before "
        "{they} does!"
    ),
    "idea-force-block": (
        "More than one danger cell? Make two in a row, so that {they} must block in a cell that "
        "is not a danger cell."
    ),
    "idea-open-x": "As X, start in the centre. On your next turn, take a corner.",
    "idea-open-o": "As O, start in the centre. If X has the centre, start in a corner.",
    "idea-checklist": (
        "Start as you have learned. Then try, in order: win, block, make two ways, stop two ways. "
        "If none fits, play anywhere."
    ),
    "idea-send": (
        "The cell you pick sends {they} to a small board. A {small} cell sends {they} to the "
        "{small} board."
    ),
    "idea-win-board": "Three in a row in a small board wins that board.",
    "idea-win-game": "Win three small boards in a row, and you win the whole game!",
    "idea-closed": (
        "A board that is won or full is closed. If you are sent there, you may play in any open "
        "board."
    ),
    # Tasks, for the status line.
    "task-win": "Make three in a row",
    "task-block": "Block {they}",
    "task-fork": "Make two ways to win",
    "task-take-danger": "Stop two ways to win",
    "task-force-block": "Stop two ways to win",
    "task-open-x": "Make your first move",
    "task-second-move": "Make your second move",
    "task-open-o": "Make your first move",
    "task-any": "Find a good move",
    "task-game": "Your turn, {you}",
    "task-retry": "Find a safe move",
    "task-send": "Send {they} to the {small}",
    "task-win-board": "Win a small board",
    "task-win-game": "Win the whole game",
    "task-anywhere": "Win a small board",
    "task-avoid-closed": "Send {they} to an open board",
    # While an answer is awaited.
    "comes-back": "Remember this kind?",
    "you-are": "You are {you}.",
    "ask-win": "Which cell makes three in a row?",
    "ask-block": "Where could {they} win? Get there first!",
    "ask-fork": "Which cell makes two in a row twice?",
    "ask-take-danger": "{they} wants to make two ways to win. Where can you play to stop that?",
    "ask-force-block": "There is more than one danger cell. Make {they} block somewhere else!",
    "ask-open-x": "Do you remember where to start?",
    "ask-second-move": "You have the centre. What comes next?",
    "ask-open-o": "{they} has moved. Where is it safe to start?",
    "ask-any": "Look at every line before you move.",
    "ask-game": "Play a whole game against Hard. Nobody can beat it, so go for a draw!",
    "ask-send": "Which cell sends {they} to the {small} board?",
    "ask-win-board": "Make three in a row in the board that {they} sent you to.",
    "ask-win-game": "You have two small boards in a row. Win the third!",
    "ask-anywhere": (
        "{they} sent you to a closed board, so play in any open one. Which can you win?"
    ),
    "ask-avoid-closed": "Don't send {they} to a closed board, or {they} may play anywhere!",
    "checklist": (
        "Can you win? Must you block? Can you make two ways to win? Must you stop two ways?"
    ),
    "one-way-left": "{they} could block only one of your two ways. Now win!",
    "keep-going": "{they} played {cell}. Keep going: you can win!",
    # Hints, and right answers.
    "try": "Try {cell}.",
    "try-here": "Try the marked cell.",
    "yes": "Yes!",
    "now-you": "Now press Start, and find one yourself.",
    "one-more": "Soon you can try one with no help.",
    "does-win": "That makes three in a row.",
    "does-block": "That blocks {they}'s line.",
    "does-fork": "That makes two ways to win.",
    "does-take-danger": "That stops {they} from getting two ways to win there.",
    "does-force-block": "That makes {they} block {at}, which is not a danger cell.",
    "does-centre": "The centre is in more lines than any other cell.",
    "does-corner": "A corner is the next best after the centre.",
    "does-lead-to-win": "That leads to a win.",
    "does-any": "That is safe.",
    "does-send": "That sends {they} to the {small} board.",
    "does-win-board": "That wins the small board.",
    "does-win-game": "That wins three small boards in a row.",
    "does-anywhere": "That wins the small board.",
    "does-avoid-closed": "That sends {they} to the {small} board, which is open.",
    "also-wins": "Good! You can win that way.",
    "also-safe": "Good! That is safe.",
    "rule-picks": "Our rule would pick {cell}.",
    "found-safe": "Yes, that was a safe move!",
    "cannot-save": "{they} can win from here. Play on, and then I will show you why.",
    # Wrong answers, and the lines that follow them.
    "not-three": "That is not three in a row.",
    "is-blocked": "Then {they} blocks you {at}.",
    "one-way": "That makes only one way to win, and {they} blocks it.",
    "no-threat": "That is not two ways to win. Then {they} plays {cell}, and your chance is gone.",
    "then-wins": "Then {they} wins {at}.",
    "then-forks": "Then {they} plays {cell} and has two ways to win.",
    "then-blocks-and-forks": "Then {they} blocks {at}, and that gives {they} two ways to win.",
    "then-forks-soon": "Then {they} plays {cell}, and soon gets two ways to win.",
    "line-you-play": "You play {cell}.",
    "line-they-play": "{they} plays {cell}.",
    "line-forks": "{they} plays {cell} and has two ways to win.",
    "line-blocks-one": "You can block only one of them.",
    "line-wins": "{they} wins {at}.",
    "sends-elsewhere": "That cell sends {they} to the {small} board.",
    "sends-to-closed": (
        "That cell sends {they} to a closed board, so {they} may play in any open one."
    ),
    "wins-no-board": "That is not three in a row.",
    "wins-other-board": "That wins a small board, but not three boards in a row.",
    "try-again": "Try again.",
    # How a game or a step ends.
    "game-lost": "{they} won this time. Let's see where it went wrong.",
    "went-wrong": "This move lost the game.",
    "game-drawn": "A draw! Nobody can do better against Hard.",
    "game-saved": "A draw! Soon you can try a whole game with no help.",
    "path-done": (
        "You held Hard to a draw as X and as O. Keep to the rules, and nobody can beat you!"
    ),
    # The step that would have saved a lost game.
    "lost-win": "You could have won at move {number}.",
    "lost-block": "At move {number} you had to block {they}.",
    "lost-fork": "At move {number} you could have made two ways to win.",
    "lost-stop-fork": (
        "At move {number} you could have stopped {they} from getting two ways to win."
    ),
    "lost-first-as-x": "The centre and then a corner is a safer start.",
    "lost-first-as-o": "There was a safer first move.",
    "lost-sending": "Your last move sent {they} to a board where {they} could win.",
    "lost-small-boards": "You could have won the game with your last move.",
    "lost-closed-boards": (
        "Your last move sent {they} to a closed board, so {they} could play anywhere."
    ),
    # Where the puzzles of a practice come from.
    "from-your-game": "You are {you}. This is from one of your own games, just before a mistake.",
    "stand-in": "These puzzles are on 3×3. For ultimate, there are three steps in Learn.",
}


def lesson_words(board: Board, facts: Iterable[Fact]) -> str:
    """A sentence for each of a lesson's facts.

    >>> from noughts.rules import Mark, Move
    >>> lesson_words(Board(), [Fact("then-wins", Mark.X, Move(0, 2))])
    'Then O wins in the top right corner.'
    """
    return " ".join(SENTENCES[fact.kind].format(**_fields(board, fact)) for fact in facts)


def _fields(board: Board, fact: Fact) -> dict[str, object]:
    fields: dict[str, object] = {"number": fact.number}
    if fact.side:
        fields |= {"you": fact.side, "they": fact.side.other}
    if fact.cell:
        fields["cell"] = places.cell_name(board, fact.cell, coordinates=False)
        fields["at"] = places.at_cell(board, fact.cell, coordinates=False)
        if small := small_board_at(board, fact.cell):
            fields["small"] = small.name
    return fields
