"""Grading a console game that plays against the computer, where no script can be followed.

`course` reads the computer's replies from the printed boards, and `steering` chooses our moves, so
as to reach the `positions` that are still to be seen. `layout` learns how a board is drawn when it
has two new marks each time. `sparring` plays the games, and `judge` gives the verdicts, with
`endings`, `tactics` and `bad_moves`. Such a program may differ from run to run, so a fault is
confirmed by meeting its kind again.
"""
