"""The published tests of discovery: the Yamanote stations, and labelled words."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from placedict.dictionary import rulings
from placedict.discover.knowledge import Knowledge
from placedict.discover.run import findings
from placedict.discover.vectors.similar import stored_vectors
from placedict.errors import PlacedictError
from placedict.evaluate.results import Recall, WordEvaluation
from placedict.evaluate.word_key import Key
from placedict.numeric import metrics
from placedict.records import DiscoverSettings, Discovery, NameFilter, NameRecord, Quality
from placedict.runtime.progress import Progress
from placedict.store import Store, runs

YAMANOTE = """東京 有楽町 新橋 浜松町 田町 品川 大崎 五反田 目黒 恵比寿 渋谷 原宿 代々木 新宿 新大久保 高田馬場 目白
    池袋 大塚 巣鴨 駒込 田端 西日暮里 日暮里 鶯谷 上野 御徒町 秋葉原 神田""".split()


def yamanote(db: Store, settings: DiscoverSettings, progress: Progress) -> Recall:
    found = found_without(db, [station + ending for station in YAMANOTE for ending in ("", "駅")], settings, progress)
    hits = [station for station in YAMANOTE if station in found and found[station].is_place]
    return Recall(tuple(hits), tuple(station for station in YAMANOTE if station not in hits))


def frequent_words(db: Store, key: Key, ranks: range | None) -> WordEvaluation:
    """What `list` says of the labelled words or, given `ranks`, of the words of those frequency ranks."""
    require_discovery(db)
    words = list(key) if ranks is None else list(stored_vectors(db).words[ranks.start - 1 : ranks.stop - 1])
    if not words:
        raise PlacedictError("The vocabulary does not reach those ranks. Give lower ones.")
    records = list(rulings.of_page(db, words, NameFilter(), auto=False))
    called = {record.name for record in records if record.is_place}
    truth, predicted = [bool(key.get(word)) for word in words], [word in called for word in words]
    sure = [bool(key.get(record.name)) for record in records if record.sure_place]
    return WordEvaluation(
        len(words),
        round(float(np.mean(np.equal(truth, predicted))), 4),
        metrics.quality(truth, predicted),
        len(sure),
        sum(sure),
        _joined(words, records, key),
    )


def _joined(words: Sequence[str], records: Sequence[NameRecord], key: Key) -> Quality | None:
    """A right link joins the spellings at both of its ends."""
    spellings = {word for word in words if key.get(word) not in (None, word)}
    if not spellings:
        return None
    links = [(one.name, one.alias_of) for one in records if one.alias_of and key.get(one.name)]
    right = [(word, other) for word, other in links if key[word] == (key.get(other) or other)]
    reached = spellings.intersection(chain.from_iterable(right))
    return metrics.quality_of(len(right) / max(len(links), 1), len(reached) / len(spellings))


def require_discovery(db: Store) -> None:
    if runs.last(db, "discover") is None:
        raise PlacedictError("There are no discoveries to measure. Run `placedict discover` first.")


def found_without(
    db: Store, hidden: Sequence[str], settings: DiscoverSettings, progress: Progress
) -> dict[str, Discovery]:
    """Without the built-in places too, which would give the hidden names away."""
    with findings(db, Knowledge.from_store(db, hidden), replace(settings, hidden=hidden, builtin=False), progress) as (
        found,
        _,
        _,
    ):
        return {one.name: one for one in found.discoveries}
