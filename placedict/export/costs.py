"""Costs: as weak as they can be while the entry still wins where its name stands as a noun."""

from collections.abc import Callable, Mapping, Sequence

from ahocorasick_rs import AhoCorasick

from placedict.export.words import STAND_IN_COST, STAND_INS, Word, stand_in_words
from placedict.lattice import CASUAL_FRAMES, Lattice, Parser
from placedict.progress import Progress, counted

Load = Callable[[Sequence[Word]], Parser]

# Real sentences are more varied than the frames, so an entry needs something in hand.
MARGIN = 1_200
# A long name is no coincidence, so it can be strong enough to win everywhere.
_LONG_NAME, _LONG_NAME_COST = 5, 8_000
_MAX_DROP_FOR_EXAMPLES = 3_000
_COST_RANGE = range(-19_000, 32_000)
_MAX_PASSES = 4


def weakest_cost(surface: str, lattice: Lattice, examples: Sequence[str] = (), *, casual: bool) -> int:
    cost = lattice.winning_cost(surface) - MARGIN
    if casual:
        cost = min(cost, min(lattice.winning_costs_in(surface, CASUAL_FRAMES)) - 1)
    frames = [example.partition(surface)[::2] for example in examples if surface in example]
    if frames:
        # One example in several may be a false match, so the hardest is not allowed to set the cost.
        needed = sorted(lattice.winning_costs_in(surface, frames))[len(frames) // 4] - 1
        cost = max(cost - _MAX_DROP_FOR_EXAMPLES, min(cost, needed))
    if len(surface) >= _LONG_NAME:
        cost = min(cost, _LONG_NAME_COST)
    return min(max(cost, _COST_RANGE.start), _COST_RANGE.stop)


def lattices(parser: Parser) -> dict[bool, Lattice]:
    return {landmark: Lattice(parser, stand_in, STAND_IN_COST) for landmark, stand_in in STAND_INS.items()}


def set_costs(words: Sequence[Word], load: Load, examples: Mapping[str, Sequence[str]], progress: Progress) -> None:
    plain = lattices(load(stand_in_words()))
    for word in counted(words, "Finding costs", progress, len(words), every=2_000):
        word.cost = weakest_cost(
            word.surface, plain[word.landmark], examples.get(word.record.name, ()), casual=word.is_chosen
        )
    # An entry can lose to other entries inside it, as 京都市中京区 does to 京都市 and 中京区.
    changed: Sequence[Word] = words
    for _ in range(_MAX_PASSES):
        inner = AhoCorasick([word.surface for word in changed])
        at_risk = [
            word
            for word in words
            if any(
                end - start < len(word.surface) for _, start, end in inner.find_matches_as_indexes(word.surface, True)
            )
        ]
        if not at_risk:
            return
        loaded, changed = lattices(load([*words, *stand_in_words()])), []
        for word in counted(at_risk, "Settling costs", progress, len(at_risk), every=2_000):
            if (winning := loaded[word.landmark].winning_cost(word.surface)) < word.cost:
                word.cost = max(winning - MARGIN, _COST_RANGE.start)
                changed.append(word)
        if not changed:
            return
