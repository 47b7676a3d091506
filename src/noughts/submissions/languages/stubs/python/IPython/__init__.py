"""A stub of IPython, for a game that was written in a notebook."""  # noqa: N999
