"""The commands that bring the game to browsers."""

import os
import sys
from pathlib import Path

import click

from noughts.rules import NoughtsError
from noughts.terminal.console import can_draw
from noughts.text import printable

PORT = 8333


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    show_default=True,
    metavar="N",
    help="Where to listen; 0 takes any free port.",
)
@click.option("--lan", is_flag=True, help="Let other devices on the same network play too.")
@click.option("--public-url", metavar="URL", help="The address of a reverse proxy in front of us.")
def serve(port: int, lan: bool, public_url: str | None) -> None:
    """Play in a browser, and send a friend the link.

    \b
    Example:
      noughts serve --lan
    """
    try:
        from noughts.web.server import serve
    except ModuleNotFoundError:
        raise NoughtsError(
            'The server needs the extra "web". In a clone, use ./run serve. Otherwise install '
            'again with [web] after the folder or the wheel, as in pip install ".[web]".'
        ) from None
    serve(port, lan=lan, public_url=public_url, announce=_announce)


@click.command()
@click.option("--out", type=Path, required=True, metavar="FOLDER", help="Where to write the files.")
@click.option(
    "--pyodide",
    type=Path,
    metavar="FOLDER",
    help="Pyodide's npm package, unpacked. Without this, npm fetches it.",
)
def site(out: Path, pyodide: Path | None) -> None:
    """Write the page as files for any web host. It needs no server, and works offline.

    \b
    Example:
      noughts site --out public
    """
    from noughts.web.site.build import write_site

    click.echo("Building the site. This takes some seconds…", err=True)
    size = write_site(out, pyodide, warn=lambda words: click.echo(words, err=True))
    click.echo(
        f"The site is in {printable(out)} ({size / 1e6:.1f} MB). Put that folder on the web."
    )
    click.echo("To try it here, run python3 -m http.server in it, and open http://localhost:8000")


def _announce(address: str, shared: str | None) -> None:
    import threading
    import webbrowser

    import segno

    # A browser keeps a seat for each address, so the host must use the one that is in the links.
    home = f"{shared}/" if shared else address
    click.echo(f"Noughts is at {home}")
    if shared:
        click.echo(f"Use that on this computer too: at {address} you would be another player.")
        segno.make(shared, micro=False).terminal(compact=can_draw(), border=2)
    click.echo("Press Ctrl-C to stop. Games are kept.")
    # With no screen, a text browser would take over this terminal.
    signs = "DISPLAY", "WAYLAND_DISPLAY", "BROWSER"
    has_screen = sys.platform != "linux" or any(sign in os.environ for sign in signs)
    if sys.stdout.isatty() and has_screen:
        threading.Thread(target=webbrowser.open, args=[home], daemon=True).start()
