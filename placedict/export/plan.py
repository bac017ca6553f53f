"""A dictionary for one analyser: cost the entries, try them, withhold or guard against those that do harm."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from placedict.errors import ExportError
from placedict.export import costs, verify
from placedict.export.words import Guards, Target, Word, stand_in_words
from placedict.lattice import Parser, parts
from placedict.progress import Progress


@dataclass(frozen=True)
class Plan:
    words: list[Word]
    guards: Guards
    harms: dict[str, str]
    folder: Path
    """Holds the finished files."""


def plan(
    words: list[Word],
    target: Target,
    examples: Mapping[str, Sequence[str]],
    contexts: Mapping[str, Sequence[str]],
    scratch: Path,
    progress: Progress,
) -> Plan:
    folder = scratch
    last: tuple[object, Parser] | None = None

    def load(rows: Sequence[Word], guards: Guards | None = None) -> Parser:
        nonlocal folder, last
        content = ([(word.surface, word.cost) for word in rows], guards or {})
        if last is None or last[0] != content:
            folder = Path(tempfile.mkdtemp(dir=scratch))
            # MeCab's compiler crashes on an empty file.
            last = content, target.load(rows if rows or guards else stand_in_words(), guards or {}, folder)
        return last[1]

    if not words:
        return Plan([], {}, {}, folder)
    if target.has_costs:
        costs.set_costs(words, load, examples, progress)
    progress("Trying the entries on ordinary words", 0, None)
    surfaces = [word.surface for word in words]
    trial = verify.Trial(target.parser, load(words), words)
    on_units = trial.damages(verify.unit_compounds(words)) if target.has_costs else []
    on_units = [damage for damage in on_units if damage.victim.features.startswith(("名詞,普通名詞", "名詞,一般"))]
    accepted = [word for word in words if word.record.decision]
    straddles = (text for word in accepted for text in verify.straddling_nouns(word.surface, target.parser))
    on_nouns = trial.damages([*verify.containing_nouns(surfaces), *straddles])
    guarded = on_units + [damage for damage in on_nouns if damage.word.record.decision]
    harms = verify.described([damage for damage in on_nouns if not damage.word.record.decision], "")

    def kept() -> tuple[list[Word], Guards]:
        rows = {word.surface: word for word in words if word.record.name not in harms}
        guards = {text: row for text, row in target.guards(guarded).items() if text not in rows}
        # Where there are no costs the longest entry wins, and every longer word already has a guard.
        if guards and target.has_costs:
            knock_ons = verify.damages_by_guards(guards, rows, load([*rows.values()]), load([*rows.values()], guards))
            for damage in knock_ons:
                if entry := rows.get(damage.victim.surface):
                    entry.cost -= damage.shortfall + costs.MARGIN
            guards |= target.guards([damage for damage in knock_ons if damage.victim.surface not in rows])
        return [*rows.values()], guards

    if contexts:
        progress("Trying the entries on the corpus", 0, None)
        rows, guards = kept()
        names = {word.record.name for word in rows}
        trial = verify.Trial(target.parser, load(rows, guards), rows)
        in_corpus = verify.corpus_damages(trial, {name: contexts[name] for name in sorted(names & contexts.keys())})
        # A guard made from an unknown word would copy the corpus into the dictionary.
        guarded += [damage for damage in in_corpus if damage.word.record.decision and not damage.victim.unknown]
        harms |= verify.described([damage for damage in in_corpus if not damage.word.record.decision], " in the corpus")
    rows, guards = kept()
    progress("Compiling", 0, None)
    _check_loaded(load(rows, guards), rows)
    return Plan(rows, guards, harms, folder)


def _check_loaded(parser: Parser, words: Sequence[Word]) -> None:
    sample = words[:: max(1, len(words) // 200)]
    whole = sum([token.surface for token in parts(parser, word.surface)] == [word.surface] for word in sample)
    if whole < len(sample) / 2:
        raise ExportError("The compiled dictionary does not match its own names, so nothing was written.")
