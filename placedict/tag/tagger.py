"""Tagging text: the recogniser finds each mention, and the linker says which place it is."""

import re
import threading
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import accumulate, islice
from pathlib import Path

from placedict.corpus.opening import opening_texts
from placedict.japanese.mecab import pieces_of
from placedict.japanese.offsets import SPACE, with_offsets
from placedict.japanese.text import KANJI, KATAKANA
from placedict.link.answer import link
from placedict.link.linker import Linker, Ranking, abroad
from placedict.link.options import Options
from placedict.link.user_names import UserNames
from placedict.model.recogniser import shipped_recogniser
from placedict.places.gazetteer import Gazetteer
from placedict.places.region import Region
from placedict.records import Profile, Span, TaggedText
from placedict.store import open_store
from placedict.tag.columns import as_column
from placedict.tag.mentions import Mentioned, mentions_in
from placedict.tag.portions import MOST_TEXTS, portions
from placedict.tag.recipe import Recipe

_CHARACTERS_AT_ONCE = 30_000
_AFTER_A_MUNICIPALITY = re.compile(f"(?<=[市区町村])(?:大?字)?([{KANJI}{KATAKANA}]{{2,20}})")


class Tagger:
    """With no path, it knows the built-in places alone. Without `region`, it takes that of the store's corpus."""

    def __init__(
        self,
        path: Path | None,
        profile: Profile = Profile.PLACES,
        *,
        auto: bool = False,
        region: str | None = None,
        builtin: bool = True,
    ) -> None:
        self._landmarks_only, self._with_builtin = profile is Profile.LANDMARKS, builtin
        self._path, self.region = path, Region.named(region) if region else None
        with open_store(path) if path else nullcontext() as db:
            self._user_names = UserNames(db, auto=auto)
            self.region = self.region or (Region.of_texts(opening_texts(db)) if db else None)
        self._recipe = Recipe.of(path, profile, auto, region or (self.region and str(self.region)), builtin)
        self._options = options = Options(Gazetteer(self._user_names, with_builtin=builtin), self._user_names)
        self._recogniser, self._linker, self._lock = (
            shipped_recogniser(),
            Linker(options, self.region),
            threading.Lock(),
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Recipe.tagger, (self._recipe,)

    def __call__(self, text: str | None) -> TaggedText:
        return self.tag_all([text])[0]

    def tag_all(self, texts: Iterable[str | None] | str) -> list[TaggedText]:
        """Quicker than one text at a time. A gap, such as None or NaN, is an empty text."""
        given = [text if isinstance(text, str) else "" for text in as_column(texts)]
        prepared = [with_offsets(text) for text in given]
        with self._lock, self._user_names.reading(self._path):
            found = self._mentions([normal for normal, _ in prepared])
            found = [
                some and list(self._with_towns(normal, some)) for (normal, _), some in zip(prepared, found, strict=True)
            ]
            rankings = self._linker.rank(
                [
                    [(normal[one.found.start : one.found.end], one.found.is_site) for one in mentions]
                    for (normal, _), mentions in zip(prepared, found, strict=True)
                ]
            )
        return [
            TaggedText(text, list(self._spans(*normal, mentions, ranked)) if mentions else [])
            for text, normal, mentions, ranked in zip(given, prepared, found, rankings, strict=True)
        ]

    def stream(self, texts: Iterable[str | None] | str) -> Iterator[TaggedText]:
        """For any number of texts."""
        rest = iter(as_column(texts))
        while some := list(islice(rest, MOST_TEXTS)):
            yield from self.tag_all(some)

    def _mentions(self, texts: Sequence[str]) -> list[list[Mentioned]]:
        found: list[list[Mentioned]] = [[] for _ in texts]
        numbered = ((number, *piece) for number, text in enumerate(texts) if text for piece in pieces_of(text))
        for group in portions(numbered, lambda one: len(one[2]) + 1, _CHARACTERS_AT_ONCE):
            pieces = [piece for _, _, piece in group]
            starts = [0, *accumulate(len(piece) + 1 for piece in pieces)]
            for one, user_name in mentions_in(
                pieces, self._recogniser, self._user_names, with_builtin=self._with_builtin
            ):
                at = bisect_right(starts, one.start) - 1
                number, offset, piece = group[at]
                shift, end = offset - starts[at], min(one.end, starts[at] + len(piece))
                written = piece[one.start - starts[at] : end - starts[at]]
                if name := written.strip():
                    start = one.start + shift + written.index(name)
                    found[number].append(Mentioned(one._replace(start=start, end=start + len(name)), user_name))
        return found

    def _with_towns(self, text: str, mentions: Sequence[Mentioned]) -> Iterator[Mentioned]:
        """A municipality takes in a town of its own that follows it, even in a spelling that the recogniser missed."""
        done = 0
        for at, mention in enumerate(mentions):
            start, end = mention.found[:2]
            if (town := _AFTER_A_MUNICIPALITY.match(text, end)) and start >= done:
                is_cut = any(other.found.start < town.end() < other.found.end for other in mentions[at + 1 : at + 4])
                if not is_cut and self._options.has_town(text[start:end], town[1]):
                    mention = Mentioned(mention.found._replace(end=town.end()), None)
            if start >= done:
                yield mention
                done = mention.found.end

    def _spans(
        self, text: str, offsets: Sequence[int], mentions: Sequence[Mentioned], rankings: Sequence[Ranking]
    ) -> Iterator[Span]:
        done, abroad_until = 0, -2
        for mention, ranking in zip(mentions, rankings, strict=True):
            start, end = mention.found[:2]
            if start == abroad_until + 1 and text[abroad_until] == "の":
                ranking = abroad(ranking)
            # A name may start or end inside a character that normalises to several, such as ㈱.
            until = next(offset for offset in offsets[end : end + 20] if offset > offsets[end - 1])
            written = text[start:end].replace(SPACE, " ")
            span = _with_store(link(written, ranking, mention.found.placeness, (offsets[start], until)), mention)
            if any(option.place.abroad and option.place.id == span.id for option in ranking.options):
                abroad_until = end
            if span.start >= done and (span.kind == "landmark" or not self._landmarks_only):
                done = span.end
                yield span


def _with_store(span: Span, mention: Mentioned) -> Span:
    """What the store knows of the name counts first: a person's word on its kind, and its formal name."""
    if mention.user_name is None:
        return span
    record, is_landmark = mention.user_name.record, mention.user_name.is_landmark
    if record.decision or is_landmark:
        span = replace(span, kind="landmark" if is_landmark else "place")
    if span.id is None and record.formal_name != record.name:
        span = replace(span, name=record.formal_name)
    if span.lat is None and not span.candidates and record.radius_km is not None:
        span = replace(span, lat=record.lat, lon=record.lon, radius_km=record.radius_km)
    return span
