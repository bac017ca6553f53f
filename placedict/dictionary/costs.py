"""Costs: as weak as they can be while the entry still wins where its name stands as a noun."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from placedict.dictionary.probes import after_a_noun, is_an_area, run_ons
from placedict.dictionary.uses import is_mostly_a_place
from placedict.dictionary.words import STAND_IN_COST, Word, WordClass
from placedict.dictionary.workbench import Workbench
from placedict.japanese.lattice import CASUAL_FRAMES, NEUTRAL_FRAME, Lattice, Parser, whole_word
from placedict.records import Origin
from placedict.runtime.progress import Progress

# Real sentences are more varied than the frames, so an entry needs something in hand.
MARGIN = 1_200
# One that ends as its own parts do needs less, and with more it would take the 駅 of 駅前, or the 市 of 市長.
_UNIT_MARGIN, _AREA_MARGIN = 500, 200
# A long name is no coincidence, so it can be strong enough to win everywhere.
_LONG_NAME, _LONG_NAME_COST = 5, 8_000
_MAX_DROP_FOR_EXAMPLES = 3_000
_COST_RANGE = range(-19_000, 32_000)
_REPORT_EVERY = 2_000
_IN_AN_ADDRESS = ("金沢市", "")
_WHERE_A_PERSON_STANDS = (("、", "さんが"), ("、", "氏は"), ("、", "太郎は"))


def set_cost(word: Word, parser: Parser, lattice: Lattice, examples: Sequence[str] = (), head_start: int = 0) -> None:
    """`head_start` is what entries inside the name may save, if the lattice does not have them."""
    surface = word.surface
    whole = whole_word(word.parts, surface)
    if whole and whole.is_name_of_a_thing and not word.record.decision:
        # It only adds a formal name, so it need only win where the analyser's own word does.
        word.cost = lattice.winning_cost(surface, up_to=_COST_RANGE.stop) - 1
        return
    if whole and whole.is_person and not (word.record.decision or word.record.sure_place or is_mostly_a_place(surface)):
        # It is a surname too, so it is a place only in an address.
        wins = lattice.winning_costs_in(surface, [_IN_AN_ADDRESS])[0] - 1
        word.cost = max(wins, *(cost + 1 for cost in lattice.winning_costs_in(surface, _WHERE_A_PERSON_STANDS)))
        return
    margin = MARGIN if not word.ending else _AREA_MARGIN if is_an_area(surface) else _UNIT_MARGIN
    ceiling = _LONG_NAME_COST if len(surface) >= _LONG_NAME and not word.ending else _COST_RANGE.stop
    winning = (
        lattice.winning_cost(surface, up_to=ceiling + margin + head_start, is_steady=bool(word.ending)) - head_start
    )
    cost = winning - margin
    # Two characters that nobody has looked at are too likely to meet by chance.
    if word.is_chosen and (len(surface) > 2 or word.record.origin is not Origin.BUILT_IN):
        cost = min(cost, min(lattice.winning_costs_in(surface, CASUAL_FRAMES)) - 1)
        if frame := after_a_noun(surface, parser):
            cost = max(cost, min(winning - 1, lattice.winning_costs_in(surface, [frame])[0] + 1))
    frames = [example.partition(surface)[::2] for example in examples if surface in example]
    if frames:
        # One example in several may be a false match, so the hardest is not allowed to set the cost.
        needed = sorted(lattice.winning_costs_in(surface, frames))[len(frames) // 4] - 1
        cost = max(cost - _MAX_DROP_FOR_EXAMPLES, min(cost, needed))
    cost = _clear_of_run_ons(word, parser, lattice, cost)
    word.cost = min(max(cost, _COST_RANGE.start), ceiling)
    word.slack = max(0, min(winning - 1, _COST_RANGE.stop) - word.cost)


def _clear_of_run_ons(word: Word, parser: Parser, lattice: Lattice, cost: int) -> int:
    """A city had better lose the hardest frames than take the 市 of 市長. A protective row for that would cut 長島."""
    frames = [text.partition(word.surface)[::2] for text in run_ons(word.surface)]
    if not frames:
        return cost
    (alone,) = lattice.winning_costs_in(word.surface, [NEUTRAL_FRAME])
    for frame, winning in zip(frames, lattice.winning_costs_in(word.surface, frames), strict=True):
        if cost <= winning < alone - 1 and word.surface[-1] + frame[1][0] in parser.surfaces(word.surface.join(frame)):
            cost = winning + 1
    return cost


def lattice_for(parser: Parser, word_class: WordClass) -> Lattice:
    return Lattice(parser, word_class.stand_in, STAND_IN_COST)


def set_costs(bench: Workbench, examples: Mapping[str, Sequence[str]], progress: Progress) -> None:
    """An entry must also beat those inside it, as 京都市中京区 must 京都市 and 中京区, so they come first."""
    done, bare = 0, None if bench.target.builds_quickly else bench.bare
    for words, inner in _layers(bench):
        parser = bare or bench.load(inner)
        lattices = {one: lattice_for(parser, one) for one in bench.classes}
        for word in words:
            inside = (one for one in bench.words_in([word.surface]) if one is not word) if bare else ()
            head_start = sum(one.slack + MARGIN for one in inside)
            set_cost(
                word, bench.target.parser, lattices[word.word_class], examples.get(word.record.name, ()), head_start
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
