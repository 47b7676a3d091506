"""The lessons of "Learn": the rules that they teach, their puzzles, and the path through them."""
