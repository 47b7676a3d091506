"""What docs/architecture.md says of the source stays true."""

import ast
import graphlib
from pathlib import Path

import grimp

import noughts

SOURCE = Path(noughts.__file__).parent


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("noughts", exclude_type_checking_imports=True, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(imports)


def names_ultimate(file):
    """Whether the code of a file, apart from its sentences and comments, knows of ultimate."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        for field in ("id", "attr", "name", "module", "value"):
            word = getattr(node, field, None)
            if isinstance(word, str) and " " not in word and "ultimate" in word.lower():
                return True
    return False


def test_only_the_files_that_a_variant_adds_know_of_ultimate():
    knowing = {
        file.relative_to(SOURCE).as_posix() for file in SOURCE.rglob("*.py") if names_ultimate(file)
    }
    assert {name for name in knowing if not name.startswith("engine/ultimate/")} == {
        *("rules/ultimate.py", "rules/variants.py", "engine/variants.py"),
        *("coach/ultimate.py", "coach/variants.py", "coach/wording.py", "terminal/help.py"),
        *("coach/lessons/ultimate.py", "coach/lessons/path.py", "coach/lessons/lost_games.py"),
        *("__init__.py", "rules/__init__.py"),
    }
