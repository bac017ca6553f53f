"""Costs: as weak as they can be while the entry still wins where its name stands as a noun."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from placedict.dictionary.words import STAND_IN_COST, STAND_INS, Word
from placedict.dictionary.workbench import Workbench
from placedict.japanese.lattice import CASUAL_FRAMES, Lattice, Parser
from placedict.runtime.progress import Progress

# Real sentences are more varied than the frames, so an entry needs something in hand.
MARGIN = 1_200
# A long name is no coincidence, so it can be strong enough to win everywhere.
_LONG_NAME, _LONG_NAME_COST = 5, 8_000
_MAX_DROP_FOR_EXAMPLES = 3_000
_COST_RANGE = range(-19_000, 32_000)
_REPORT_EVERY = 2_000


def weakest_cost(surface: str, lattice: Lattice, examples: Sequence[str] = (), *, casual: bool) -> int:
    ceiling = _LONG_NAME_COST if len(surface) >= _LONG_NAME else _COST_RANGE.stop
    cost = lattice.winning_cost(surface, up_to=ceiling + MARGIN) - MARGIN
    if casual:
        cost = min(cost, min(lattice.winning_costs_in(surface, CASUAL_FRAMES)) - 1)
    frames = [example.partition(surface)[::2] for example in examples if surface in example]
    if frames:
        # One example in several may be a false match, so the hardest is not allowed to set the cost.
        needed = sorted(lattice.winning_costs_in(surface, frames))[len(frames) // 4] - 1
        cost = max(cost - _MAX_DROP_FOR_EXAMPLES, min(cost, needed))
    return min(max(cost, _COST_RANGE.start), ceiling)


def lattices(parser: Parser) -> dict[bool, Lattice]:
    return {landmark: Lattice(parser, stand_in, STAND_IN_COST) for landmark, stand_in in STAND_INS.items()}


def set_costs(bench: Workbench, examples: Mapping[str, Sequence[str]], progress: Progress) -> None:
    """An entry must also beat those inside it, as 京都市中京区 must 京都市 and 中京区, so they come first."""
    done = 0
    for words, inner in _layers(bench):
        measures = lattices(bench.load(inner))
        for word in words:
            word.cost = weakest_cost(
                word.surface, measures[word.landmark], examples.get(word.record.name, ()), casual=word.is_chosen
            )
            if (done := done + 1) % _REPORT_EVERY == 0:
                progress("Finding costs", done, len(bench.words))


def _layers(bench: Workbench) -> list[tuple[list[Word], list[Word]]]:
    """Groups of words, each with the words inside them, all of which are in earlier groups."""
    depths = [0] * len(bench.words)
    layers: dict[int, tuple[list[Word], set[int]]] = defaultdict(lambda: ([], set()))
    for position, word in sorted(enumerate(bench.words), key=lambda pair: len(pair[1].surface)):
        inside = bench.found_in(word.surface) - {position}
        depths[position] = 1 + max((depths[other] for other in inside), default=0)
        layers[depths[position]][0].append(word)
        layers[depths[position]][1].update(inside)
    return [(words, [bench.words[other] for other in sorted(inner)]) for _, (words, inner) in sorted(layers.items())]
