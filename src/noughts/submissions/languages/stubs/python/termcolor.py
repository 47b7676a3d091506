"""A stub of the package termcolor, with one colour for all."""


def colored(text: object, *colours: object, **options: object) -> str:
    """The text between two colour codes."""
    return f"\x1b[39m{text}\x1b[0m"


def cprint(text: object, *colours: object, end: str = "\n", **options: object) -> None:
    """Print the text in colour."""
    print(colored(text), end=end)
