"""Five pairings, one game loop: any `Player` can take either side.

Run it where Noughts is installed: python examples/runner.py
"""

from noughts import AIPlayer, HumanPlayer, Mark, Player, RandomPlayer, TicTacToe

PAIRINGS: dict[str, tuple[str, type[Player], type[Player]]] = {
    "1": ("human against human", HumanPlayer, HumanPlayer),
    "2": ("human against random", HumanPlayer, RandomPlayer),
    "3": ("random against random", RandomPlayer, RandomPlayer),
    "4": ("human against computer", HumanPlayer, AIPlayer),
    "5": ("random against computer", RandomPlayer, AIPlayer),
}


class TicTacToeRunner:
    """Offers the pairings, then plays one game."""

    def main(self) -> None:
        for key, (title, _, _) in PAIRINGS.items():
            print(f"{key}. {title}")
        while (choice := input("Choose 1 to 5: ").strip()) not in PAIRINGS:
            print("That is not on the list.")
        _, x, o = PAIRINGS[choice]
        self.play({Mark.X: x(), Mark.O: o()})

    def play(self, players: dict[Mark, Player]) -> None:
        game = TicTacToe()
        while not game.board.is_over():
            mark = game.board.turn
            if isinstance(players[mark], HumanPlayer):
                players[mark].make_move(game)  # a human player shows the board before asking
            else:
                print()
                game.print_board()
                players[mark].make_move(game)
                print(f"\nPlayer {mark} plays {game.moves[-1]}.")
        print()
        game.print_board()
        print(f"\nPlayer {game.winner()} wins!" if game.winner() else "\nTIE!")


if __name__ == "__main__":
    try:
        TicTacToeRunner().main()
    except (EOFError, KeyboardInterrupt):
        raise SystemExit("\nThe game was not finished.") from None
