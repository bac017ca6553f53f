"""Trying entries on text that they must leave alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from placedict.dictionary import probes
from placedict.dictionary.changes import EntryMatch, Harm, Splits, entry_matches
from placedict.dictionary.words import Damage, Word
from placedict.errors import ExportError
from placedict.japanese.lattice import Parser, framed, parts

IN_CORPUS = " in the corpus"
# An entry that does damage in more than this share of its uses in the corpus does more harm than good.
_TOLERATED_SHARE = 0.2


class Trial:
    """Parses of one text with and without the dictionary."""

    def __init__(self, before: Parser, after: Parser, words: Iterable[Word], splits: Splits | None = None) -> None:
        self._before, self._after, self.splits = before, after, splits
        self._words = {word.surface: word for word in words}

    def matches(self, text: str) -> list[EntryMatch]:
        if self._words.keys().isdisjoint(self._after.surfaces(text)):
            return []
        return list(entry_matches(self._before.tokens(text), self._after.tokens(text), self._words, self.splits))

    def run(self, text: str) -> Iterator[Damage | Word]:
        """For each entry that fires, the damage that it did, or else the entry."""
        for match in self.matches(text):
            word = self._words[match.token.surface]
            # To accept an ordinary word is to ask for it to be retagged.
            if match.harm and match.harmed and not (match.harm is Harm.RETAGGED and word.record.decision):
                yield Damage(word, text, match.harm, match.harmed, self._gain(text))
            else:
                yield word

    def damages(self, texts: Iterable[str]) -> list[Damage]:
        return [outcome for text in texts for outcome in self.run(text) if isinstance(outcome, Damage)]

    def address_damages(self, addresses: Iterable[tuple[str, str]]) -> Iterator[Damage]:
        """In an address the right parse is known, so no better word excuses splitting a town."""
        for area, town in addresses:
            text = area + town
            if self._after.surfaces(text)[-1] == town or self._before.surfaces(text)[-1] != town:
                continue
            if self.splits is not None:
                yield from self.damages([text])
            elif matches := self.matches(text):
                word = self._words[matches[-1].token.surface]
                yield Damage(word, text, Harm.CUT, self._before.tokens(text)[-1], self._gain(text))

    def run_on_damages(self, surfaces: Iterable[str]) -> Iterator[Damage]:
        """Where 横浜市 takes the 市 of 市長, and need not: it could lose there and still win where it stands alone."""
        for surface in surfaces:
            # The gain of 札幌市中央区 cannot be told from that of the entries inside it, which are tried on their own.
            if not self._words.keys().isdisjoint(surface[:end] for end in range(2, len(surface))):
                continue
            for damage in self.damages(probes.run_ons(surface)):
                is_avoidable = self.splits is not None or damage.shortfall + 1 < self._gain(framed(surface))
                if damage.word.surface == surface and is_avoidable:
                    yield damage

    def _gain(self, text: str) -> int:
        return self._before.path_cost(text) - self._after.path_cost(text)


def corpus_damages(trial: Trial, contexts: Mapping[str, Sequence[str]]) -> list[Damage]:
    """The damage that each entry does in the stored samples of the corpus, if that is more than its share."""
    found = []
    for name, texts in contexts.items():
        outcomes = [outcome for text in texts for outcome in trial.run(text)]
        damages = [one for one in outcomes if isinstance(one, Damage) and one.word.record.name == name]
        clean = sum(isinstance(one, Word) and one.record.name == name for one in outcomes)
        if len(damages) > _TOLERATED_SHARE * (clean + len(damages)):
            found += damages
    return found


def described(damages: Iterable[Damage], where: str = "") -> dict[str, str]:
    """A harm for each name. Of the corpus only dictionary words are quoted, since a report may be passed on."""
    harms: dict[str, Counter[tuple[Harm, str]]] = defaultdict(Counter)
    for one in damages:
        harms[one.word.record.name][
            one.harm, "another word" if where and one.harmed.unknown else one.harmed.surface
        ] += 1
    worst = {
        name: min(counts.most_common(), key=lambda pair: list(Harm).index(pair[0][0]))[0]
        for name, counts in harms.items()
    }
    return {name: f"it {harm} {word}{where}" for name, (harm, word) in worst.items()}


def check_loaded(parser: Parser, words: Sequence[Word]) -> None:
    sample = words[:: max(1, len(words) // 200)]
    whole = sum([token.surface for token in parts(parser, word.surface)] == [word.surface] for word in sample)
    if whole < len(sample) / 2:
        raise ExportError("The compiled dictionary does not match its own names, so nothing was written.")
