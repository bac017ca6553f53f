"""The tagger against texts whose places were labelled."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from placedict.errors import InputError
from placedict.evaluate.results import TaggingErrors, TaggingEvaluation
from placedict.files.text_files import only_text_file
from placedict.numeric.geo import distance_km
from placedict.numeric.metrics import quality_of
from placedict.records import Span
from placedict.runtime.progress import Progress, counted
from placedict.tag.tagger import Tagger

_PLACES, _DOUBTFUL = ("LOC", "FAC"), "EITHER"
_DEFAULT_KM = 3.0
_BANDS = (0.95, 0.85, 0.7, 0.0)
_EXAMPLES = 6


class Label(NamedTuple):
    start: int
    end: int
    type: str
    point: tuple[float, float] | None
    within_km: float


Gold = tuple[str, list[Label]]


def read_gold(path: Path) -> list[Gold]:
    found = []
    for line, text in enumerate(only_text_file(path).lines(), 1):
        try:
            if document := text.strip() and json.loads(text):
                found.append((document["text"], [_label(span, len(document["text"])) for span in document["spans"]]))
        except (ValueError, KeyError, TypeError, AttributeError):
            remedy = 'Write each line as {"text": "三茶で", "spans": [{"start": 0, "end": 2, "type": "LOC"}]}'
            raise InputError(path, line, "this is not a text with spans that lie inside it", remedy) from None
    if not any(label.type in _PLACES for _, labels in found for label in labels):
        raise InputError(path, None, "it has no span of the type LOC or FAC", "Give texts whose places are labelled")
    return found


def evaluate_tagging(gold: Sequence[Gold], tagger: Tagger, progress: Progress) -> TaggingEvaluation:
    """A span that touches a doubtful label does not count, nor does a point on a place that was given none."""
    counts: Counter[str] = Counter()
    errors: dict[str, Counter[str]] = defaultdict(Counter)
    bands: dict[float, list[bool]] = defaultdict(list)
    tagged = counted(tagger.stream(text for text, _ in gold), "Tagging", progress, len(gold), every=500)
    for (text, labels), (_, spans) in zip(gold, tagged, strict=True):
        places = [label for label in labels if label.type in _PLACES]
        spans = [span for span in spans if not any(one.type == _DOUBTFUL and _overlap(one, span) for one in labels)]
        exact = {label[:2] for label in places} & {(span.start, span.end) for span in spans}
        counts.update(found=len(spans), labelled=len(places), exact=len(exact))
        counts.update(
            located=sum(bool(one.point) for one in places),
            reached=sum(any(_reaches(span, one) for span in spans) for one in places),
        )
        for span in spans:
            under = [label for label in places if _overlap(label, span)]
            if span.lat is not None and (not under or any(label.point for label in under)):
                band = next(least for least in _BANDS if (span.confidence or 0) >= least)
                bands[band].append(any(_reaches(span, label) for label in under))
        for kind, example in _errors(text, labels, spans):
            errors[kind][example] += 1
    offered = list(chain.from_iterable(bands.values()))
    has_points = bool(counts["located"])
    return TaggingEvaluation(
        quality_of(counts["exact"] / max(counts["found"], 1), counts["exact"] / counts["labelled"]),
        quality_of(fmean(offered or [0]), counts["reached"] / counts["located"]) if has_points else None,
        tuple(
            TaggingErrors(kind, some.total(), tuple(example for example, _ in some.most_common(_EXAMPLES)))
            for kind, some in sorted(errors.items(), key=lambda pair: -pair[1].total())
        ),
        {least: (len(some), round(fmean(some), 4)) for least, some in sorted(bands.items()) if has_points},
    )


def _errors(text: str, labels: Sequence[Label], spans: Sequence[Span]) -> Iterator[tuple[str, str]]:
    for label in (label for label in labels if label.type in _PLACES):
        written, over = text[label.start : label.end], [span for span in spans if _overlap(label, span)]
        pointed = [span for span in over if span.lat is not None]
        if not over:
            yield "missed", written
        elif (over[0].start, over[0].end) != label[:2]:
            yield "wrong boundaries", f"{written}→{text[over[0].start : over[0].end]}"
        if over and label.point and not pointed:
            yield "given no point", written
        elif label.point and pointed and not any(_reaches(span, label) for span in pointed):
            yield "wrong point", f"{written}→{pointed[0].prefecture or ''}{pointed[0].name}"
    for span in spans:
        under = {label.type in _PLACES for label in labels if _overlap(label, span)}
        if True not in under:
            yield "another kind of name" if under else "not a name", text[span.start : span.end]


def _label(span: dict[str, float], length: int) -> Label:
    if not 0 <= span["start"] < span["end"] <= length:
        raise ValueError
    point = None if span.get("lat") is None else (float(span["lat"]), float(span["lon"]))
    within = float(span.get("within_km") or _DEFAULT_KM)
    return Label(int(span["start"]), int(span["end"]), str(span["type"]), point, within)


def _overlap(label: Label, span: Span) -> bool:
    return label.start < span.end and span.start < label.end


def _reaches(span: Span, label: Label) -> bool:
    if label.point is None or span.lat is None or not _overlap(label, span):
        return False
    return bool(distance_km(label.point, (span.lat, span.lon)) <= label.within_km)
