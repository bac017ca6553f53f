"""placedict clusters."""

from dataclasses import asdict

from placedict.cli import console
from placedict.cli.options import STORE, Db, Json


def clusters(as_json: Json = False, db: Db = STORE) -> None:
    """List the clusters of words around known places.

    Example: placedict clusters
    """
    with console.working_on(db) as project:
        found = project.clusters(shown=5)
    if not found:
        console.say("There are no clusters yet. Run `placedict discover`.")
    elif as_json:
        console.show_json(map(asdict, found))
    else:
        rows = (
            (
                one.number,
                f"{one.ratio:.2f}",
                one.size,
                " ".join([*(f"{name}*" for name in one.known[:2]), *one.unlisted]),
            )
            for one in found
        )
        console.show_table([("cluster", "ratio", "words", "names (* known place)"), *rows])
