"""The `noughts` command, and `python -m noughts`."""

import os


def main() -> None:
    """Load the command line and run it. Until a command starts, Ctrl-C is just a quiet exit.

    The handler exits directly, because a `KeyboardInterrupt` that is raised in the middle of an
    import can be lost or garbled.
    """
    try:
        import signal

        signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    from noughts import cli

    cli.main()


if __name__ == "__main__":
    main()
