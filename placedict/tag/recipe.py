"""What a tagger is made from. This is what travels to a worker, which then loads the tagger once."""

import threading
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from placedict.errors import StoreError
from placedict.records import Profile

if TYPE_CHECKING:
    from placedict.tag.tagger import Tagger

_KEPT_TAGGERS = 4
_loading = threading.Lock()


class Recipe(NamedTuple):
    store: Path | None
    profile: Profile
    auto: bool
    region: str | None
    builtin: bool
    edition: tuple[int, int] | None
    """When the store last changed, and its size. A worker that outlives a decision must not answer as before it."""

    @classmethod
    def of(
        cls,
        store: Path | None,
        profile: Profile | str,
        auto: bool,
        region: str | None,
        builtin: bool,
        *,
        needs_store: bool = False,
    ) -> "Recipe":
        if store is None or not store.exists():
            if needs_store:
                raise StoreError(f"There is no store at {store}. Check the path, or leave out db.")
            return cls(None, Profile(profile), auto, region, builtin, None)
        status = store.stat()
        return cls(store.absolute(), Profile(profile), auto, region, builtin, (status.st_mtime_ns, status.st_size))

    def tagger(self) -> "Tagger":
        with _loading:
            return _loaded(self)


@lru_cache(_KEPT_TAGGERS)
def _loaded(recipe: Recipe) -> "Tagger":
    from placedict.tag.tagger import Tagger

    return Tagger(recipe.store, recipe.profile, auto=recipe.auto, region=recipe.region, builtin=recipe.builtin)
