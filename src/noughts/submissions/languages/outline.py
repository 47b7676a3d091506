"""The classes, methods and functions that source code defines, in any language."""

from collections import defaultdict
from dataclasses import dataclass, field


class UnreadableSourceError(Exception):
    """A file does not parse, so nothing sure can be said of what it defines."""


@dataclass
class ClassOutline:
    """What a class defines itself, and the names of the classes that it inherits from."""

    methods: set[str] = field(default_factory=set)
    abstract_methods: set[str] = field(default_factory=set)  # which a subclass must define again
    parents: set[str] = field(default_factory=set)


@dataclass
class Outline:
    """What one file defines. `functions` are those outside any class."""

    classes: dict[str, ClassOutline] = field(default_factory=lambda: defaultdict(ClassOutline))
    functions: set[str] = field(default_factory=set)
    # Names that get a value in some other way, such as `is_won = check`, and so may be defined.
    unsure_names: set[str] = field(default_factory=set)
    has_hidden_methods: bool = False  # it makes methods whose names are not in the source
