"""What a page may send. These are private to a release, as the server sends the page too."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from noughts.rules.grid import MAX_SIDE


class Message(BaseModel):
    """The base of all messages. Nothing is converted, and no unknown field is taken."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Hello(Message):
    """The first message. `key` is the browser's secret; with no `table`, it goes to its own."""

    key: str = Field(pattern=r"^[0-9a-f]{32}$")
    table: str | None = None


class Play(Message):
    """A move. `revision` is that of the view in which it was made."""

    type: Literal["play"]
    revision: str = Field(max_length=40)
    row: int = Field(ge=0, le=MAX_SIDE)
    col: int = Field(ge=0, le=MAX_SIDE)


class Press(Message):
    """One of a view's actions, with its value if it takes one. The presenter checks both."""

    type: Literal["press"]
    revision: str = Field(max_length=40)
    action: str = Field(max_length=20)
    value: str = ""


REQUESTS = TypeAdapter[Play | Press](Annotated[Play | Press, Field(discriminator="type")])
