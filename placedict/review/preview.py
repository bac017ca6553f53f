"""How MeCab would parse text if one name were accepted, without compiling a dictionary for it."""

import threading
from collections.abc import Sequence

from placedict.dictionary import costs
from placedict.dictionary.changes import entry_matches
from placedict.dictionary.targets.mecab import MeCabTarget
from placedict.dictionary.words import STAND_INS, stand_in_words
from placedict.japanese import lattice, mecab
from placedict.japanese.lexicon import nouns_with
from placedict.japanese.text import closed_up
from placedict.records import Preview
from placedict.runtime.scratch import scratch_folder

_MAX_NOUNS = 30
_MAX_SHOWN = 3
_per_thread = threading.local()


def preview(name: str, examples: Sequence[str], contexts: Sequence[str]) -> Preview:
    """The entry wins where a stand-in at its cost would be cheaper than the present parse."""
    surface, parser = closed_up(name), _parser_with_stand_ins()
    example = next((text for text in (*examples, *contexts) if surface in text), f"{surface}に行く")
    before = parser.tokens(example)
    word = lattice.whole_word(lattice.parts(parser, surface), surface)
    if word and word.is_proper and not word.is_person:
        return Preview(_surfaces(before), _surfaces(before), needs_row=False)
    measure = costs.lattices(parser)[False]
    cost = costs.weakest_cost(surface, measure, examples, casual=True)

    def with_entry(text: str) -> list[mecab.Token]:
        left, found, right = text.partition(surface)
        if not found or measure.winning_costs_in(surface, [(left, right)])[0] <= cost:
            return parser.tokens(text)
        return [
            token._replace(surface=surface)
            if token.start == len(left)
            else token._replace(start=token.start + (len(surface) - 1) * (token.start > len(left)))
            for token in parser.tokens(left + STAND_INS[False] + right)
        ]

    damage = {}
    for text in (*contexts, *(noun for noun in nouns_with(surface)[:_MAX_NOUNS] if noun != surface)):
        for match in entry_matches(parser.tokens(text), after := with_entry(text), {surface}):
            if cut_word := match.cut_word:
                pieces = (token.surface for token in after if token.start < cut_word.end and cut_word.start < token.end)
                damage[cut_word.surface] = f"{cut_word.surface} → {'|'.join(pieces)}"
    return Preview(_surfaces(before), _surfaces(with_entry(example)), tuple(damage.values())[:_MAX_SHOWN])


def _surfaces(tokens: Sequence[mecab.Token]) -> tuple[str, ...]:
    return tuple(token.surface for token in tokens)


def _parser_with_stand_ins() -> lattice.Parser:
    if not hasattr(_per_thread, "parser"):
        # MeCab has the file mapped, so it may go at once, except on Windows.
        with scratch_folder() as folder:
            _per_thread.parser = MeCabTarget(mecab.UNIDIC_LITE).load(stand_in_words(), {}, folder)
    parser: lattice.Parser = _per_thread.parser
    return parser
