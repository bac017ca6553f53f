"""placedict discover."""

from typing import Annotated

import typer

from placedict.cli import console, reports
from placedict.cli.options import STORE, Db, MethodOption, NoBuiltin, RegionOption, Seeds
from placedict.japanese.text import normalise
from placedict.records import DiscoverSettings, Method

_DISCOVER = DiscoverSettings()


def discover(
    method: MethodOption = Method.DEFAULT,
    min_count: Annotated[
        int | None, typer.Option(min=1, help="Uses that a word needs: 3, or 5 for the published method.")
    ] = None,
    neighbours: Annotated[int, typer.Option(min=1, max=100, help="N of the neighbour ratio.")] = _DISCOVER.neighbours,
    threshold: Annotated[
        float, typer.Option(min=0, max=1, help="The published method's least ratio for a place.")
    ] = _DISCOVER.ratio_threshold,
    clusters: Annotated[int, typer.Option(min=1, help="K of the cluster ratio.")] = _DISCOVER.clusters,
    seed: Seeds = None,
    repeatable: Annotated[
        bool, typer.Option("--repeatable", help="Make the published method give the same result on every run, slowly.")
    ] = False,
    region: RegionOption = None,
    no_builtin: NoBuiltin = False,
    db: Db = STORE,
) -> None:
    """Find the place names in your corpus that no list has.

    Example: placedict discover --region 福井県
    """
    seeds = [normalise(name) for name in seed or ()]
    with console.working_on(db) as project:
        report = project.discover(
            DiscoverSettings(
                method,
                min_count,
                neighbours,
                threshold,
                clusters,
                seeds,
                repeatable=repeatable,
                region=region,
                builtin=not no_builtin,
            )
        )
    reports.discovered(report)
