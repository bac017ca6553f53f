"""How MeCab would parse text if one name were accepted, without compiling a dictionary for it."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from placedict.dictionary import costs
from placedict.dictionary.changes import Harm, entry_matches
from placedict.dictionary.targets.mecab import MeCabTarget
from placedict.dictionary.words import Word, WordClass, stand_in_words
from placedict.japanese import lattice, mecab
from placedict.japanese.lexicon import nouns_with
from placedict.japanese.text import closed_up
from placedict.records import Decision, NameRecord, Preview, Reason
from placedict.runtime.scratch import scratch_folder

_MAX_NOUNS = 30
_MAX_SHOWN = 3
_per_thread = threading.local()


def preview(record: NameRecord, examples: Sequence[str], contexts: Sequence[str]) -> Preview:
    """The entry wins where a stand-in at its cost would be cheaper than the present parse."""
    surface, target = closed_up(record.name), MeCabTarget(mecab.UNIDIC_LITE)
    example = next((text for text in (*examples, *contexts) if surface in text), f"{surface}に行く")
    before, parts = target.parser.tokens(example), lattice.parts(target.parser, surface)
    accepted = replace(record, decision=Decision.PLACE, reason=Reason.DECIDED)
    (word,) = target.shaped([Word(surface, accepted, parts=parts)])
    if word.is_known:
        return Preview(_surfaces(before), _surfaces(before), needs_row=False)
    parser = _parser_with_stand_in(target, word.word_class)
    measure, stand_in = costs.lattice_for(parser, word.word_class), word.word_class.stand_in
    costs.set_cost(word, parser, measure, examples)

    def with_entry(text: str) -> list[mecab.Token]:
        left, found, right = text.partition(surface)
        if not found or measure.winning_costs_in(surface, [(left, right)])[0] <= word.cost:
            return parser.tokens(text)
        return [
            token._replace(surface=surface)
            if token.start == len(left)
            else token._replace(start=token.start + (len(surface) - len(stand_in)) * (token.start > len(left)))
            for token in parser.tokens(left + stand_in + right)
        ]

    damage = {}
    for text in (*contexts, *(noun for noun in nouns_with(surface)[:_MAX_NOUNS] if noun != surface)):
        for match in entry_matches(parser.tokens(text), with_entry(text), {surface}):
            if match.harmed and match.harm is not Harm.RETAGGED:
                now = [one for one in match.after if one.start < match.harmed.end and match.harmed.start < one.end]
                shown = "|".join(one.surface if match.harm is Harm.CUT else one.sound or one.surface for one in now)
                damage[match.harmed.surface] = f"{match.harmed.surface} → {shown}"
    return Preview(_surfaces(before), _surfaces(with_entry(example)), tuple(damage.values())[:_MAX_SHOWN])


def _surfaces(tokens: Sequence[mecab.Token]) -> tuple[str, ...]:
    return tuple(token.surface for token in tokens)


def _parser_with_stand_in(target: MeCabTarget, word_class: WordClass) -> lattice.Parser:
    """There are only a few dozen classes."""
    parsers: dict[WordClass, lattice.Parser] = vars(_per_thread).setdefault("parsers", {})
    if word_class not in parsers:
        # MeCab has the file mapped, so it may go at once, except on Windows.
        with scratch_folder() as folder:
            parsers[word_class] = target.load(stand_in_words([word_class]), {}, folder)
    return parsers[word_class]
