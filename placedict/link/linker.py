"""Which place each mention means: first by itself, then in the light of the other places in its text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from placedict import model
from placedict.link.evidence import OF_COMPANY, Belief, belief, company_evidence, own_evidence
from placedict.link.options import Option, Options
from placedict.model.session import open_session
from placedict.numeric.arrays import Matrix
from placedict.places.region import Region

SHIPPED_PATH = Path(model.__file__).with_name("linker.onnx")
Scorer = Callable[[Matrix], Matrix]
Mention = tuple[str, bool]
"""Its normalised text, and whether the recogniser took it for a built site."""

_COMPANY = 4
_REMEMBERED_MENTIONS = 30_000
# Company cannot change an answer that is this sure.
_SETTLED = 0.995


class Ranking(NamedTuple):
    options: Sequence[Option]
    probabilities: list[float]
    """Of each option, then of none of them."""

    def best_first(self) -> list[tuple[float, Option]]:
        return sorted(zip(self.probabilities, self.options, strict=False), key=lambda pair: -pair[0])


@dataclass(slots=True)
class Alone:
    """A mention with no text around it."""

    mention: str
    ranking: Ranking
    evidence: Matrix
    belief: Belief


class Linker:
    def __init__(self, options: Options, region: Region | None, scorer: Scorer | None = None) -> None:
        self._options, self.region, self._scorer = options, region, scorer or _shipped_scorer()
        self._alone: dict[Mention, Alone] = {}

    def rank(self, texts: Sequence[Sequence[Mention]]) -> list[list[Ranking]]:
        """For the mentions of each text."""
        found = self.alone(texts)
        rankings = [[one.ranking for one in mentions] for mentions in found]
        unsettled = [
            (text, at)
            for text, mentions in enumerate(found)
            for at, one in enumerate(mentions if len(mentions) > 1 else ())
            if max(one.ranking.probabilities) < _SETTLED
        ]
        options = [found[text][at].ranking.options for text, at in unsettled]
        evidence = [in_company(found[text], at) for text, at in unsettled]
        for (text, at), ranking in zip(unsettled, self._ranked(options, evidence), strict=True):
            rankings[text][at] = ranking
        return rankings

    def alone(self, texts: Sequence[Sequence[Mention]]) -> list[list[Alone]]:
        if len(self._alone) > _REMEMBERED_MENTIONS:
            self._alone.clear()
        new = list({mention: None for mentions in texts for mention in mentions if mention not in self._alone})
        options = [self._options.of(text) for text, _ in new]
        evidence = [own_evidence(*mention, some, self.region) for mention, some in zip(new, options, strict=True)]
        for mention, rows, ranking in zip(new, evidence, self._ranked(options, evidence), strict=True):
            self._alone[mention] = Alone(mention[0], ranking, rows, belief(*ranking))
        return [[self._alone[mention] for mention in mentions] for mentions in texts]

    def _ranked(self, options: Sequence[Sequence[Option]], evidence: Sequence[Matrix]) -> list[Ranking]:
        if not options:
            return []
        ends = np.cumsum([len(rows) for rows in evidence])
        weights = np.exp(self._scorer(np.vstack(evidence)).ravel().clip(-40, 40).astype(float)).tolist()
        rankings = []
        for some, end in zip(options, ends.tolist(), strict=True):
            own = weights[end - len(some) - 1 : end]
            if some and some[0].is_decided:
                # A person has said that it is one of these.
                own[-1] = 0
            total = sum(own)
            rankings.append(Ranking(some, [weight / total for weight in own]))
        return rankings


def abroad(ranking: Ranking) -> Ranking:
    """For a name that the text puts in another country, as in 韓国の大田. A whole prefecture may still be meant."""
    pairs = zip(ranking.options, ranking.probabilities, strict=False)
    kept = [(one, share) for one, share in pairs if not one.place.municipality or one.is_decided]
    shares = [*(share for _, share in kept), ranking.probabilities[-1]]
    return Ranking([one for one, _ in kept], [share / (sum(shares) or 1) for share in shares])


def in_company(mentions: Sequence[Alone], at: int) -> Matrix:
    """The evidence for one mention of a text. The same name again is no evidence."""
    own = mentions[at]
    before, after = (
        [other.belief for other in some if other.mention != own.mention]
        for some in (mentions[max(0, at - _COMPANY) : at], mentions[at + 1 : at + 1 + _COMPANY])
    )
    evidence = own.evidence.copy()
    evidence[:, -OF_COMPANY:] = company_evidence(own.ranking.options, before, after)
    return evidence


@cache
def _shipped_scorer() -> Scorer:
    session = open_session(SHIPPED_PATH)
    return lambda evidence: session.run(None, {"evidence": evidence})[0]
