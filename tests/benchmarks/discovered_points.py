"""Whether the points that discovery estimated lie within their radius of the points in labelled text.

python tests/benchmarks/discovered_points.py STORE LABELLED.jsonl
"""

import json
import sys
from pathlib import Path

from placedict import NameFilter, Project
from placedict.japanese.text import normalise
from placedict.numeric.geo import distance_km
from placedict.records import Origin


def main(store, labelled):
    points = {
        normalise(line["text"][span["start"] : span["end"]]): (span["lat"], span["lon"])
        for line in map(json.loads, Path(labelled).read_text(encoding="utf-8").splitlines())
        for span in line["spans"]
        if span.get("lat") is not None
    }
    found = [one for one in Project(store).names(NameFilter(origin=Origin.MINED, is_place=True)) if one.name in points]
    estimated = [one for one in found if one.radius_km]
    within = sum(distance_km((one.lat, one.lon), points[one.name]) <= one.radius_km for one in estimated)
    print(f"{len(found)} discovered names are labelled; {len(estimated)} have an estimate, {within} within its radius")


if __name__ == "__main__":
    main(*sys.argv[1:])
