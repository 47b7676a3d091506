"""What a page may send. These are private to a release, as the server sends the page too."""

from typing import Annotated

from msgspec import Meta, Struct, json

from noughts.rules.grid import MAX_SIDE

Revision = Annotated[str, Meta(max_length=40)]
Coordinate = Annotated[int, Meta(ge=0, le=MAX_SIDE)]


class Hello(Struct, forbid_unknown_fields=True):
    """The first message. `key` is the browser's secret; with no `table`, it goes to its own."""

    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    table: str | None = None


class Play(Struct, tag="play", forbid_unknown_fields=True):
    """A move. `revision` is that of the view in which it was made."""

    revision: Revision
    row: Coordinate
    col: Coordinate


class Press(Struct, tag="press", forbid_unknown_fields=True):
    """One of a view's actions, with its value if it takes one. The presenter checks both."""

    revision: Revision
    action: Annotated[str, Meta(max_length=20)]
    value: str = ""


read_hello = json.Decoder(Hello).decode
read_request = json.Decoder(Play | Press).decode  # the field "type" holds the tag
