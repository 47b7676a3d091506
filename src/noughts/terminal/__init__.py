"""The text front end: the game's dialogue, and the reports of the other commands."""
