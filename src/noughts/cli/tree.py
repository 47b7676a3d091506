"""The command that shows minimax at work."""

from functools import cache
from pathlib import Path
from typing import Any

import click

from noughts.cli import data, options
from noughts.cli.study import PositionCommand, given_board
from noughts.engine.game_tree import Node, alpha_beta, minimax
from noughts.engine.tree_size import MAX_POSITIONS, is_searchable, tree_size
from noughts.rules import InvalidBoardError, InvalidOptionError, Move
from noughts.terminal import tree_picture, tree_text
from noughts.terminal.console import warn
from noughts.text import brief, printable

MAX_JSON_NODES = 600_000  # enough for the whole tree of 3×3


def _svg_path(ctx: click.Context, param: click.Parameter, name: str | None) -> Path | None:
    """Refuse any other ending, which also catches a position given in place of the file."""
    if name is not None and not name.lower().endswith(".svg"):
        raise click.BadParameter(f"Give a file name that ends in .svg, not {brief(name)}.")
    return None if name is None else Path(name)


@click.command(cls=PositionCommand)
@click.argument("position", required=False)
@click.option(
    "--depth",
    type=int,
    metavar="N",
    help="Show only N moves ahead. The search still goes to the end.",
)
@click.option("--prune", is_flag=True, help="Use alpha-beta, and show what it skips.")
@click.option(
    "--svg", metavar="FILE", type=click.Path(), callback=_svg_path, help="Draw the tree in a file."
)
@options.board_flags
@options.as_json
def tree(depth: int | None, prune: bool, svg: Path | None, as_json: bool, **flags: Any) -> None:
    """Show the game tree, with minimax's values.

    POSITION is a diagram, a list or a move string, or - to read one from standard input.

    \b
    Examples:
      noughts tree XOX/O.X/..O
      noughts tree --depth 1
      noughts tree XOX/.O./.X. --prune --svg tree.svg
    """
    if depth is not None and depth < 0:
        raise InvalidOptionError(f"--depth must be 0 or more, not {brief(depth)}.")
    board = given_board(**flags)
    if not is_searchable(board):
        raise InvalidBoardError(
            f"Minimax searches to the end, whatever --depth shows, and over {MAX_POSITIONS:,} "
            "positions can follow this one. Give a later position (ten empty cells always fit), "
            "or use solve."
        )
    full, pruned = minimax(board), alpha_beta(board)
    root = pruned if prune else full
    cells = board.width * board.height
    depth = cells if depth is None else min(depth, cells)
    summary = tree_text.summary(root, depth, full=full, pruned=pruned)
    if as_json:
        _refuse_if_too_large(root, depth, "nodes", MAX_JSON_NODES, "JSON")
    if svg:
        _refuse_if_too_large(root, depth, "leaves", tree_picture.MAX_LEAVES, "a picture")
        _write_picture(svg, root, depth, summary)
    if as_json:
        counts = {"visited_by": {"minimax": full.visited, "alpha_beta": pruned.visited}}
        data.show_json(_node_data(root, None, depth) | counts)
        return
    if not svg:
        _refuse_if_too_large(root, depth, "nodes", tree_text.MAX_LINES, "text")
        click.echo(tree_text.tree_text(root, depth) + "\n")
    click.echo(tree_text.summary_text(summary))


def _depth_that_fits(root: Node, depth: int, measure: str, limit: int) -> int:
    """The greatest depth, up to `depth`, at which a field of `TreeSize` is within a limit."""
    while getattr(tree_size(root, depth), measure) > limit:
        depth -= 1
    return depth


def _refuse_if_too_large(root: Node, depth: int, measure: str, limit: int, form: str) -> None:
    """Refuse a tree with more "nodes" or "leaves" than fit in the form that was asked for."""
    size = getattr(tree_size(root, depth), measure)
    if size > limit:
        raise InvalidOptionError(
            f"That tree has {size:,} {measure}, and {form} takes at most {limit:,}. "
            f"--depth {_depth_that_fits(root, depth, measure, limit)} would fit."
        )


def _write_picture(path: Path, root: Node, depth: int, summary: list[str]) -> None:
    """Write the SVG, in place of an earlier one of ours but of no other file."""
    from noughts.arena.output_folder import OutputFolder

    output = OutputFolder(path.parent, path.name, flag="--svg")
    output.check_writable(path.name)
    written = output.replace({path.name: tree_picture.tree_svg(root, depth, summary).encode()})
    warn(f"Wrote {printable(written[path.name])}.")
    slide_depth = _depth_that_fits(root, depth, "leaves", tree_picture.SLIDE_LEAVES)
    if slide_depth < depth:
        leaves = tree_size(root, depth).leaves
        warn(f"It is {leaves} boards wide. For a slide, --depth {slide_depth} is easier to read.")


@cache
def _node_data(node: Node, move: Move | None, depth: int) -> data.Data:
    """A node as JSON, with its children to `depth` moves below it."""
    children = []
    if depth > 0:
        children = [_node_data(child, to, depth - 1) for to, child in node.children.items()]
        children += [_pruned_data(node, to) for to in node.pruned_moves]
    return {
        "position": str(node.board),
        "move": move,
        "value": node.value,
        "bound": node.bound,
        "pruned": False,
        "visited": node.visited,
        "children": children,
    }


def _pruned_data(parent: Node, move: Move) -> data.Data:
    """A move that alpha-beta skipped as JSON, with the alpha and the beta that let it."""
    return {
        "position": str(parent.board.play(move)),
        "move": move,
        "value": None,
        "bound": None,
        "pruned": True,
        "alpha": parent.alpha,
        "beta": parent.beta,
        "visited": 0,
        "children": [],
    }
