"""A stub of the package colorama, with one colour for all."""


class _Codes:
    def __getattr__(self, name: str) -> str:
        return "\x1b[39m"


def init(*arguments: object, **options: object) -> None:
    """Do nothing, as the terminal already takes colours."""


Fore = Back = Style = _Codes()
deinit = reinit = just_fix_windows_console = init
