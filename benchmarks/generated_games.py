"""Grade generated students' games, and count the unfair grades. Arguments: [COUNT [FIRST_SEED]]."""

import sys
import tempfile
import time
from pathlib import Path

from common import heading, report
from noughts.grading import grade

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from student_programs import FAULTS, random_recipe


def main(count: int = 1000, first_seed: int = 0) -> None:
    heading("Generated console games")
    seeds = range(first_seed, first_seed + count)
    recipes = {f"{seed:06}.py": random_recipe(seed) for seed in seeds}
    started = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in recipes]
        for file in files:
            file.write_text(recipes[file.name].source(), encoding="utf-8")
        grades = grade(files, run=f'"{sys.executable}" -SE {{}}')  # which starts sooner
    pairs = [(recipes[each.name], each) for each in grades]
    unfair = [(recipe, each) for recipe, each in pairs if recipe.broken_properties(each)]
    for recipe, each in unfair:
        print(f"{each.name}: {recipe}: {recipe.broken_properties(each)}")
    report("Unfair grades", f"{len(unfair)} of {count}", not unfair)
    correct = [each.score == 100 for recipe, each in pairs if not recipe.fault]
    report("Correct games that score 100", f"{sum(correct)} of {len(correct)}")
    caught = [bool(FAULTS[r.fault] & {*each.ids(False)}) for r, each in pairs if r.fault]
    report("Faults that fail their own check", f"{sum(caught)} of {len(caught)}")
    report("Time", f"{time.perf_counter() - started:.0f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
