"""A dictionary for one analyser: cost the entries, try them, and remedy the damage that they do."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from itertools import filterfalse
from pathlib import Path

from ahocorasick_rs import AhoCorasick

from placedict.dictionary import costs, probes, verify
from placedict.dictionary.words import Damage, Guards, Target, Word
from placedict.dictionary.workbench import Workbench
from placedict.runtime.progress import Progress, silent

Snippets = Mapping[str, Sequence[str]]
Address = tuple[str, str]

# An entry that only just loses in one sentence would win in the next.
_CLEARLY = 150


class Plan:
    """An entry that does damage is first made weaker. If that is not enough it is withheld, unless a person accepted
    it, it is a municipality, or the target always guards that damage: then what it harms gets a protective row, which
    is tried in its turn.
    """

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
        self.unguarded: dict[str, str] = {}
        """The damage that names which stay are still known to do."""
        self._target, self._bench = target, Workbench(words, target, scratch)
        self._guarded: list[Damage] = []
        if target.has_costs:
            costs.set_costs(self._bench, examples, progress)
        progress("Trying the entries on ordinary words and addresses", 0, None)
        self._try_on_probes()
        progress("Trying the entries on the corpus", 0, None)
        self._try_on_corpus(contexts)
        if target.has_costs and target.builds_quickly:
            self._cost_areas_again(examples, scratch)
        self._guard()

    @property
    def words(self) -> list[Word]:
        return self._kept(self._bench.words)

    def _kept(self, words: Iterable[Word]) -> list[Word]:
        return [word for word in words if word.record.name not in self.harms]

    def _trial(self, texts: Iterable[str]) -> verify.Trial:
        words = self._kept(self._bench.words_in(texts))
        loaded, splits = self._bench.load(words, self.guards), self._target.splits(words, self.guards)
        return verify.Trial(self._target.parser, loaded, [*words, *map(Word.bare, self.guards)], splits)

    def _damages(self, texts: Sequence[str], addresses: Sequence[Address]) -> list[Damage]:
        trial = self._trial([*texts, *map("".join, addresses)])
        return [*trial.damages(texts), *trial.address_damages(addresses)]

    def _try_on_probes(self) -> None:
        words = self._bench.words
        surfaces = dict.fromkeys(word.surface for word in words)
        texts = probes.containing_nouns(self._bench.automaton, surfaces, self._target.compounds)
        for word in words:
            texts += probes.straddling_nouns(word.surface, self._target.parser) if word.record.decision else ()
            # With no cost to hold it back, an accepted nickname also fires inside its own formal name.
            if word.record.decision and not self._target.has_costs and word.lemma not in surfaces:
                texts.append(f"、{word.lemma}に")
        addresses = probes.addresses_with(self._bench.automaton, surfaces)

        def again(damages: Sequence[Damage]) -> list[Damage]:
            failed = {damage.text for damage in damages}
            return self._damages(
                [text for text in texts if text in failed], [one for one in addresses if "".join(one) in failed]
            )

        self._settle(self._damages(texts, addresses), again, "")

    def _try_on_corpus(self, contexts: Snippets) -> None:
        def tried(names: Iterable[str]) -> list[Damage]:
            samples = {name: contexts[name] for name in sorted(names)}
            return verify.corpus_damages(self._trial(text for texts in samples.values() for text in texts), samples)

        if names := {word.record.name for word in self.words} & contexts.keys():
            self._settle(tried(names), lambda found: tried({one.word.record.name for one in found}), verify.IN_CORPUS)

    def _cost_areas_again(self, examples: Snippets, scratch: Path) -> None:
        """青葉区 had to beat the entry 青葉. With that withheld, it is strong enough to take the 区 of 区長."""
        inside = {area: self._bench.words_in([area]) for word in self.words if probes.is_an_area(area := word.surface)}
        areas = {area for area, words in inside.items() if len(self._kept(words)) < len(words)}
        if words := self._kept(self._bench.words_in(areas)):
            copies = list(map(copy, words))
            costs.set_costs(Workbench(copies, self._target, scratch), examples, silent)
            for word, again in zip(words, copies, strict=True):
                word.cost = max(word.cost, again.cost) if word.surface in areas else word.cost

    def _settle(self, damages: list[Damage], again: Callable[[list[Damage]], list[Damage]], where: str) -> None:
        if self._rejoin(damages):
            damages = again(damages)
        self._guarded += filter(self._target.is_always_guarded, damages)
        damages = [one for one in damages if _can_be_helped(one) or not self._target.is_always_guarded(one)]
        beyond_help = list(filterfalse(_can_be_helped, damages))
        if self._weaken(damages):
            damages = again(damages) if self._target.builds_quickly else beyond_help
        stays = [bool(one.word.record.decision) or probes.is_an_area(one.word.surface) for one in damages]
        self.harms |= verify.described((one for one, kept in zip(damages, stays, strict=True) if not kept), where)
        # A protective row made from an unknown word of the corpus would copy the corpus into the dictionary.
        self._guarded += (
            one for one, kept in zip(damages, stays, strict=True) if kept and not (where and one.harmed.unknown)
        )

    def _rejoin(self, damages: Sequence[Damage]) -> bool:
        """A unit can be read in two ways, and some town stays whole only after the other."""
        before = [one.word.ending for one in damages]
        for damage in damages:
            if damage.word.ending and not damage.harmed.is_proper:
                damage.word.ending = self._target.ending_before(damage) or damage.word.ending
        return before != [one.word.ending for one in damages]

    @staticmethod
    def _weaken(damages: Sequence[Damage]) -> bool:
        rises: dict[str, tuple[Word, int]] = {}
        for damage in sorted(damages, key=lambda damage: damage.shortfall):
            if _can_be_weakened(damage, 1):
                rises[damage.word.surface] = damage.word, min(damage.word.slack, damage.shortfall + _CLEARLY)
        for word, rise in rises.values():
            word.cost, word.slack = word.cost + rise, word.slack - rise
        return bool(rises)

    def _guard(self) -> None:
        """A protective row that does damage of its own is dropped, unless that is always guarded in its turn."""
        entries = {word.surface: word for word in self.words}
        damages = [damage for damage in self._guarded if damage.word.surface in entries]
        self.guards = {text: row for text, row in self._guards_for(damages).items() if text not in entries}
        tried = set(entries)
        while self.guards:
            finder = AhoCorasick(list(self.guards))
            texts = probes.containing_nouns(finder, self.guards.keys() | entries.keys(), self._target.compounds)
            found = self._damages(texts, probes.addresses_with(finder, entries))
            if not (by_guards := [damage for damage in found if damage.word.surface in self.guards]):
                break
            longer = [
                one for one in by_guards if one.harmed.surface not in tried and self._target.is_always_guarded(one)
            ]
            tried.update(one.harmed.surface for one in longer)
            harmful = {one.word.surface for one in by_guards if one not in longer}
            kept = {text: row for text, row in self.guards.items() if text not in harmful}
            self.guards = {**kept, **self._guards_for(longer)}
        if self.guards and self._target.has_costs:
            self._keep_entries_ahead_of_guards(entries)
        left = (one for one in damages if not any(one.harmed.surface in text for text in self.guards))
        self.unguarded = verify.described(left)

    def _guards_for(self, damages: Sequence[Damage]) -> Guards:
        return self._target.guards(damages, self._bench.bare) if damages else {}

    def _keep_entries_ahead_of_guards(self, entries: Mapping[str, Word]) -> None:
        finder = AhoCorasick(list(self.guards))
        texts = {f"、{surface}に": word for surface, word in entries.items() if finder.find_matches_as_indexes(surface)}
        if texts:
            words = self._kept(self._bench.words_in(texts))
            without, guarded = self._bench.load(words), self._bench.load(words, self.guards)
            for text, word in texts.items():
                if (lead := without.path_cost(text) - guarded.path_cost(text)) > 0:
                    word.cost -= lead + costs.MARGIN


def _can_be_helped(damage: Damage) -> bool:
    return _can_be_weakened(damage, damage.shortfall + 1)


def _can_be_weakened(damage: Damage, by: int) -> bool:
    """An accepted name is left as strong as it is, since it must win in casual text too."""
    return damage.word.slack >= by and not damage.word.record.decision
