"""A stub of the part of IPython that clears a notebook's output."""


def clear_output(wait: bool = False) -> None:
    """Do nothing, so that every board stays in the transcript."""
