"""Tagging text with the store's names. Records are fetched as their names turn up, so it starts at once."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ahocorasick_rs import AhoCorasick

from placedict.dictionary import rulings
from placedict.dictionary.ordinary import ALSO_A_PERSON
from placedict.japanese.offsets import folded, with_offsets
from placedict.japanese.spellings import written_forms
from placedict.records import ACCEPTING, Decision, NameRecord, Origin, Profile, Reason, Span, TaggedText
from placedict.store import listing, names, open_store
from placedict.tag.sentence import Match, Sentence, Standing

_TEXTS_AT_ONCE = 2_000
_Trusted = tuple[Standing, NameRecord]


class Tagger:
    def __init__(self, path: Path, profile: Profile, *, auto: bool) -> None:
        self._path, self._profile, self._auto = path, profile, auto
        with open_store(path) as db:
            known = names.exportable(db)
        self._names_by_form: dict[str, list[str]] = {}
        for name in known:
            for form in written_forms(name):
                self._names_by_form.setdefault(folded(form), []).append(name)
        self._forms = list(self._names_by_form)
        self._automaton = AhoCorasick(self._forms)
        self._trusted: dict[int, _Trusted | None] = {}

    def __call__(self, text: str) -> TaggedText:
        return self.tag_all([text])[0]

    def tag_all(self, texts: Sequence[str]) -> list[TaggedText]:
        """Quicker than one text at a time."""
        prepared = [with_offsets(text) for text in texts]
        find = self._automaton.find_matches_as_indexes
        found = [find(folded(normal), True) for normal, _ in prepared]
        self._fetch({form for hits in found for form, _, _ in hits} - self._trusted.keys())
        return [
            TaggedText(text, self._spans(*normal, hits))
            for text, normal, hits in zip(texts, prepared, found, strict=True)
        ]

    def tag_blocks(self, blocks: Iterable[Sequence[str]]) -> Iterator[list[TaggedText]]:
        """For a stream of any length."""
        for block in blocks:
            for start in range(0, len(block), _TEXTS_AT_ONCE):
                yield self.tag_all(block[start : start + _TEXTS_AT_ONCE])

    def _spans(self, text: str, offsets: Sequence[int], hits: Iterable[tuple[int, int, int]]) -> list[Span]:
        matches = [Match(start, end, *trusted) for form, start, end in hits if (trusted := self._trusted[form])]
        if self._profile is Profile.LANDMARKS and not matches:
            return []
        sentence, spans = Sentence(text, matches), []
        for start, end in sentence.listed_names() if self._profile is Profile.LANDMARKS else sentence.places():
            # A name may end inside a character that normalises to several, such as ㈱.
            until = next(offset for offset in offsets[end : end + 20] if offset > offsets[end - 1])
            spans.append(_span(offsets[start], until, text[start:end], *sentence.records_of(start, end)))
        return spans

    def _fetch(self, forms: set[int]) -> None:
        if not forms:
            return
        wanted = sorted({name for form in forms for name in self._names_by_form[self._forms[form]]})
        with open_store(self._path) as db:
            records = {record.name: rulings.ruled(record, auto=self._auto) for record in listing.records(db, wanted)}
        for form in forms:
            same = [records[name] for name in self._names_by_form[self._forms[form]] if name in records]
            # Of names spelt alike, a decided one speaks first, then one spelt exactly so.
            best = min(
                same,
                key=lambda one: (not one.decision, folded(one.name) != self._forms[form], not one.profiles),
                default=None,
            )
            standing = self._standing(best) if best else None
            self._trusted[form] = (standing, best) if best and standing else None

    def _standing(self, record: NameRecord) -> Standing | None:
        if self._profile in record.profiles:
            chosen = record.decision in ACCEPTING or record.reason is Reason.AUTO or record.formal_name != record.name
            return Standing.ACCEPTED if chosen else Standing.LISTED
        if self._profile is Profile.LANDMARKS:
            return None
        if record.decision is Decision.REJECT or (record.reason is Reason.WAITING and record.origin is Origin.NAMES):
            return Standing.BARRED
        is_a_surname_too = record.in_gazetteer and len(record.name) > 1 and record.harm == ALSO_A_PERSON
        return Standing.NEEDS_CONTEXT if record.decision or is_a_surname_too else None


def _span(start: int, end: int, text: str, whole: NameRecord | None, tail: NameRecord | None) -> Span:
    """An address such as 石川県金沢市 is where its last part is."""
    kind = "landmark" if whole and Profile.LANDMARKS in whole.profiles else "place"
    name, located = whole.formal_name if whole else text.replace("\u3000", " "), whole or tail
    return (
        Span(start, end, name, kind, located.lat, located.lon, located.radius_km)
        if located
        else Span(start, end, name, kind)
    )
