"""Which explainer knows each variant."""

from functools import lru_cache

from noughts.coach.explainer import Explainer
from noughts.coach.standard import StandardExplainer
from noughts.coach.ultimate import UltimateExplainer
from noughts.rules import Board

EXPLAINERS: dict[str, type[Explainer]] = {
    "standard": StandardExplainer,
    "ultimate": UltimateExplainer,
}


@lru_cache(maxsize=16)
def explainer_for(board: Board) -> Explainer:
    """The explainer of a position. The latest are kept, as one serves for all of its moves."""
    return EXPLAINERS[board.variant](board)
