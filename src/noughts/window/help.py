"""The help on the window's own controls and drawings. The presenter has the rules."""

CONTROLS_HELP = """\
Click a cell, or move with the arrow keys and press Enter or Space. On 3×3, the number pad is \
the board. Tab goes to the other controls, and the menus show their keys.

For nine boards in one, choose ultimate in the list of boards. There you play inside a solid \
outline, and the number pad is the small board. Point at a cell, and dots show where it sends \
your opponent.

The coach draws what it says. A line across the board is a threat, and two lines are two ways \
to win. Numbered marks are the moves to come: step through them with Show next, or with the \
comma and the full stop. While outcomes are shown, point at a cell to see what would happen there.

A review flags each mistake in the list of moves, with ?! if it is only a guess. N goes to the \
next, P to the one before, and T lets you try again. Learn has short lessons, during which your \
game waits. The Coach menu also has more puzzles, and a warning before a move that loses at once.

On larger boards a cell is named (row, column), by the numbers around the board. Every game is \
saved as you play, and is in My games."""
