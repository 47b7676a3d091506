"""The files that `check --out` and `tournament --out` write: CSV and saved games."""

from collections.abc import Sequence
from pathlib import Path

from noughts.arena.check import BotCheck
from noughts.arena.csv_tables import csv_bytes
from noughts.arena.output_folder import OutputFolder
from noughts.arena.output_names import safe_name
from noughts.arena.tournament import PlayedGame, Tournament
from noughts.game import record_of, savefile
from noughts.rules import InvalidOptionError
from noughts.text import printable

STANDINGS_FILE = "standings.csv"
MAX_NAME_CHARACTERS = 25  # of each player, in the name of a game's file


def prepare_checks(path: Path) -> None:
    """Refuse a check's CSV file if it cannot or should not be written, before the long work."""
    if path.suffix.lower() == ".py":
        raise InvalidOptionError(f"Cannot write {printable(path)}: it is a Python file.")
    OutputFolder(path.parent, path.name).check_writable(path.name)


def prepare_tournament(folder: Path) -> None:
    """Refuse a tournament's folder if it cannot be written, before the long work."""
    OutputFolder(folder, "tournament").check_writable(STANDINGS_FILE, "games/0001.json")


def write_checks(path: Path, checks: Sequence[BotCheck]) -> Path:
    """Write a CSV row for each bot. Return the path, which differs if someone has taken `path`."""
    rows = [
        (
            each.name,
            each.verdict,
            each.slips,
            each.side or "",
            " ".join(map(str, each.moves)),
            each.evidence,
        )
        for each in checks
    ]
    table = csv_bytes([("name", "verdict", "slips", "side", "moves", "why"), *rows])
    return OutputFolder(path.parent, path.name).replace({path.name: table})[path.name]


def write_tournament(folder: Path, tournament: Tournament) -> Path:
    """Write the standings and every game over an earlier tournament's. Return the first's path."""
    headings = "place", "name", "points", "wins", "draws", "losses", "forfeits"
    rows = [
        (place, each.name, each.points, each.wins, each.draws, each.losses, each.forfeits)
        for place, each in zip(tournament.places, tournament.standings, strict=True)
    ]
    files = {STANDINGS_FILE: csv_bytes([headings, *rows])}
    for number, game in enumerate(tournament.games, 1):
        files[_game_file_name(number, game)] = savefile.encode(record_of(game.replay()))
    return OutputFolder(folder, "tournament").replace(files)[STANDINGS_FILE]


def _game_file_name(number: int, game: PlayedGame) -> str:
    x = safe_name(game.x.removesuffix(".py"), MAX_NAME_CHARACTERS)
    o = safe_name(game.o.removesuffix(".py"), MAX_NAME_CHARACTERS)
    ending = "-forfeit" if game.forfeited else ""
    return f"games/{number:04}-{x}-vs-{o}{ending}.json"
