"""Fitting the linker to the mentions whose place was labelled."""

import json
import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from onnx import TensorProto, helper
from torch import nn

from placedict.ingest.run import ingest
from placedict.japanese.text import normalise
from placedict.link.evidence import WIDTH
from placedict.link.linker import Linker, in_company
from placedict.link.options import Option, Options, Route
from placedict.link.user_names import UserNames
from placedict.model.card import CARD_KEY
from placedict.numeric.arrays import Mask, Matrix
from placedict.places.builtin import builtin
from placedict.places.gazetteer import Gazetteer
from placedict.places.region import Region
from placedict.records import IngestOptions, PlaceType, SourceKind
from placedict.runtime.progress import silent
from placedict.store import open_store
from placedict.train.tagging.card import CARD
from placedict.train.tagging.lines import Label, Line
from placedict.train.tagging.onnx_graph import Graph

# What a user might ingest, so that the linker learns how far to trust a list.
_GAZETTEERS = ("towns_geolonia.tsv.xz", "gsi_mountains.tsv.xz", "jawiki_geotags_2012.tsv.xz")
_REGIONS = {"fukui_survey": "福井県"}
_HIDDEN, _STEPS, _CAUTION = 12, 300, 4e-4
_log = logging.getLogger(__name__)


class Example(NamedTuple):
    evidence: Matrix
    is_right: Mask
    is_for_validation: bool


class Network(nn.Module):
    """A weighted sum, with a small hidden layer for what depends on two things at once."""

    def __init__(self) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.direct, self.hidden = nn.Linear(WIDTH, 1), nn.Linear(WIDTH, _HIDDEN)
        self.out = nn.Linear(_HIDDEN, 1)

    def forward(self, evidence: torch.Tensor) -> torch.Tensor:
        scores: torch.Tensor = self.direct(evidence) + self.out(self.hidden(evidence).tanh())
        return scores[:, 0]

    def scores(self, evidence: Matrix) -> Matrix:
        return self(torch.from_numpy(evidence)).detach().numpy()  # type: ignore[no-any-return]


def fit_linker(lines: Sequence[Line], gazetteers: Path, work: Path, out: Path) -> None:
    """Twice, since the evidence from a mention's company comes from the linker's own first answers."""
    lines, network = [line for line in lines if any(label.area is not None for label in line.labels)], Network()
    with open_store(work / "gazetteers.db", create=True) as db:
        ingest(db, [(gazetteers / file, SourceKind.GAZETTEER) for file in _GAZETTEERS], IngestOptions(), silent)
        stores = [UserNames(one, auto=False) for one in (None, db)]
        options = [_Remembered(Gazetteer(names), names) for names in stores]
        for _ in range(2):
            examples = [example for some in options for example in _examples(lines, some, network)]
            network = _fitted([one for one in examples if not one.is_for_validation])
    right = [one.is_right[network.scores(one.evidence).argmax()] for one in examples if one.is_for_validation]
    _log.info("The linker's first choice is right for %.3f of %d validation mentions", np.mean(right), len(right))
    _write(network, out)


class _Remembered(Options):
    def __init__(self, gazetteer: Gazetteer, names: UserNames) -> None:
        super().__init__(gazetteer, names)
        self._found: dict[str, list[Option]] = {}

    def of(self, mention: str) -> list[Option]:
        if mention not in self._found:
            self._found[mention] = super().of(mention)
        return self._found[mention]


def _examples(lines: Sequence[Line], options: Options, network: Network) -> Iterator[Example]:
    """A survey is learnt with its region. A few of its lines go without, as they would with no --region."""
    for source in sorted({line.source for line in lines}):
        own = [line for line in lines if line.source == source]
        for region, some in [(_REGIONS[source], own), (None, own[::8])] if source in _REGIONS else [(None, own)]:
            linker = Linker(options, Region.named(region) if region else None, network.scores)
            labels = [[label for label in line.labels if label.area is not None] for line in some]
            mentions = [
                [(line.text[one.start : one.end], one.type == "FAC") for one in places]
                for line, places in zip(some, labels, strict=True)
            ]
            for line, places, found in zip(some, labels, linker.alone(mentions), strict=True):
                for at, label in enumerate(places):
                    if (is_right := _right(label, found[at].ranking.options)) is not None:
                        yield Example(in_company(found, at), is_right, line.is_for_validation)


def _right(label: Label, options: Sequence[Option]) -> Mask | None:
    """Which options are the place, or are where it is; then whether none is. None if the label cannot tell."""
    name, area = normalise(label.name or ""), normalise(label.area or "")
    prefecture, municipality = builtin().area(area)
    if area == "abroad":
        there = [one.place.abroad for one in options]
    elif municipality:
        there = [_is_in(one, prefecture, municipality) for one in options]
    else:
        there = [one.place.prefecture == prefecture and not one.place.abroad for one in options]
    is_direct = [fits and one.route < Route.INSIDE for fits, one in zip(there, options, strict=True)]
    is_formal = [fits and name == one.place.name for fits, one in zip(is_direct, options, strict=True)]
    named = (
        is_formal
        if any(is_formal)
        else [fits and name in one.place.names for fits, one in zip(is_direct, options, strict=True)]
    )
    if not options or not (area or any(named)):
        return None
    right = named if any(named) else is_direct if any(is_direct) else there
    return np.array([*right, not any(right)])


def _is_in(option: Option, prefecture: str | None, municipality: str) -> bool:
    own = option.place.municipality
    if option.place.prefecture != prefecture or option.place.type is PlaceType.PREFECTURE:
        return False
    return own is None or own.startswith(municipality) or municipality.startswith(own)


def _fitted(examples: Sequence[Example]) -> Network:
    evidence = torch.from_numpy(np.vstack([one.evidence for one in examples]))
    is_right = torch.from_numpy(np.concatenate([one.is_right for one in examples]))
    mention = torch.arange(len(examples)).repeat_interleave(torch.tensor([len(one.is_right) for one in examples]))
    network = Network()
    optimiser = torch.optim.Adam(network.parameters(), 0.04)
    for _ in range(_STEPS):
        weights = network(evidence).double().exp()
        right, total = (
            torch.zeros(len(examples)).double().index_add(0, mention, one) for one in (weights * is_right, weights)
        )
        size = sum(layer.weight.square().sum() for layer in (network.direct, network.hidden, network.out))
        optimiser.zero_grad()
        ((total / right).log().mean() + _CAUTION * size).backward()
        optimiser.step()
    return network


def _write(network: Network, path: Path) -> None:
    graph = Graph()

    def linear(values: str, layer: nn.Linear) -> str:
        return graph.add("Gemm", values, layer.weight.detach().numpy(), layer.bias.detach().numpy(), transB=1)

    hidden = linear(graph.add("Tanh", linear("evidence", network.hidden)), network.out)
    graph.add("Add", linear("evidence", network.direct), hidden, output="scores")
    evidence = helper.make_tensor_value_info("evidence", TensorProto.FLOAT, ["options", WIDTH])
    scores = helper.make_tensor_value_info("scores", TensorProto.FLOAT, ["options", 1])
    graph.write(path, [evidence], scores, {CARD_KEY: json.dumps(CARD, ensure_ascii=False)})
