"""A dictionary for one analyser: cost the entries, try them, withhold or guard against those that do harm."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from placedict.dictionary import costs, verify
from placedict.dictionary.words import Damage, Guards, Target, Word
from placedict.dictionary.workbench import Workbench
from placedict.runtime.progress import Progress

Snippets = Mapping[str, Sequence[str]]


class Plan:
    """An automatic entry that does damage is withheld. An accepted one stays, and what it cuts is guarded."""

    def __init__(
        self,
        words: list[Word],
        target: Target,
        examples: Snippets,
        contexts: Snippets,
        scratch: Path,
        progress: Progress,
    ) -> None:
        self.harms: dict[str, str] = {}
        self.guards: Guards = {}
        self._target, self._bench = target, Workbench(words, target, scratch)
        self._guarded: list[Damage] = []
        if target.has_costs:
            costs.set_costs(self._bench, examples, progress)
        progress("Trying the entries on ordinary words", 0, None)
        self._try_on_words()
        progress("Trying the entries on the corpus", 0, None)
        self._try_on_corpus(contexts)

    @property
    def words(self) -> list[Word]:
        return self._kept(self._bench.words)

    def _kept(self, words: Iterable[Word]) -> list[Word]:
        return [word for word in words if word.record.name not in self.harms]

    def _trial(self, texts: Iterable[str]) -> verify.Trial:
        words = self._kept(self._bench.words_in(texts))
        return verify.Trial(self._target.parser, self._bench.load(words, self.guards), words)

    def _try_on_words(self) -> None:
        words, parser = self._bench.words, self._target.parser
        compounds = list(verify.unit_compounds(words)) if self._target.has_costs else []
        nouns = verify.containing_nouns(self._bench.automaton, {word.surface for word in words})
        nouns += (
            text for word in words if word.record.decision for text in verify.straddling_nouns(word.surface, parser)
        )
        trial = self._trial([*compounds, *nouns])
        self._guarded += (damage for damage in trial.damages(compounds) if damage.cut_word.is_common_noun)
        self._settle(trial.damages(nouns), "")

    def _try_on_corpus(self, contexts: Snippets) -> None:
        samples = {name: contexts[name] for name in sorted({word.record.name for word in self.words} & contexts.keys())}
        if samples:
            damages = verify.corpus_damages(self._trial(text for texts in samples.values() for text in texts), samples)
            # A guard made from an unknown word would copy the corpus into the dictionary.
            self._settle(
                [one for one in damages if not (one.word.record.decision and one.cut_word.unknown)], verify.IN_CORPUS
            )

    def _settle(self, damages: Sequence[Damage], where: str) -> None:
        self._guarded += (damage for damage in damages if damage.word.record.decision)
        self.harms |= verify.described([damage for damage in damages if not damage.word.record.decision], where)
        entries = {word.surface: word for word in self.words}
        self.guards = {text: row for text, row in self._target.guards(self._guarded).items() if text not in entries}
        # Where there are no costs the longest entry wins, and every longer word already has a guard.
        if self.guards and self._target.has_costs:
            self._undo_damage_by_guards(entries)

    def _undo_damage_by_guards(self, entries: Mapping[str, Word]) -> None:
        """A protective row is an entry too, and may split a longer word or entry: 県立 in 府県立."""
        texts = verify.texts_around_guards(self.guards, entries)
        words = self._kept(self._bench.words_in(texts))
        trial = verify.Trial(self._bench.load(words), self._bench.load(words, self.guards), map(Word.bare, self.guards))
        damages = trial.damages(texts)
        for damage in damages:
            if entry := entries.get(damage.cut_word.surface):
                entry.cost -= damage.shortfall + costs.MARGIN
        self.guards = {
            **self.guards,
            **self._target.guards([damage for damage in damages if damage.cut_word.surface not in entries]),
        }
