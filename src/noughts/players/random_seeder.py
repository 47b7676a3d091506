"""Seeding the random numbers in a bot's process, without importing NumPy for every bot."""

import random
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any


class RandomSeeder:
    """Seeds `random` and `numpy.random`. It is an import hook, to see the latter being loaded."""

    def __init__(self) -> None:
        self._seed = 0
        self._generator_seeds = random.Random()
        self._global_generators: list[Any] = []  # NumPy's, made as the bot was imported
        self.is_loading = True  # the bot's file is still being imported

    def seed(self, seed: int) -> None:
        """Start every stream of random numbers afresh."""
        self._seed = seed
        random.seed(seed)
        self._generator_seeds.seed(seed)
        if module := sys.modules.get("numpy.random"):
            module.seed(seed % 2**32)
            for generator in self._global_generators:
                generator.bit_generator.state = module.PCG64(self._next_seed()).state

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        """Have `numpy.random` seeded as soon as it has been imported."""
        if name != "numpy.random" or not (spec := PathFinder.find_spec(name, path)):
            return None
        loader: Any = spec.loader
        execute = loader.exec_module

        def execute_and_seed(module: Any) -> None:
            execute(module)
            self._patch_numpy(module)

        loader.exec_module = execute_and_seed
        return spec

    def _patch_numpy(self, module: Any) -> None:
        """Seed `numpy.random`, and make `default_rng()` with no seed take one of ours."""
        make_generator = module.default_rng

        def default_rng(seed: object = None) -> Any:
            generator = make_generator(self._next_seed() if seed is None else seed)
            if seed is None and self.is_loading:
                self._global_generators.append(generator)
            return generator

        module.default_rng = default_rng
        module.seed(self._seed % 2**32)

    def _next_seed(self) -> int:
        return self._generator_seeds.getrandbits(64)
