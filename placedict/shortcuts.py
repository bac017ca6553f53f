"""`placedict.tag` and `placedict.count`, for texts that a program holds. The models load once in each process."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

from placedict.project import Project
from placedict.records import Profile, StrPath, TaggedText
from placedict.tag.columns import is_one
from placedict.tag.recipe import Recipe

if TYPE_CHECKING:
    from typing import TypedDict, Unpack

    from placedict.count.tally import Tally

    class Settings(TypedDict, total=False):
        db: StrPath | None
        profile: Profile | str
        auto: bool
        region: str | None
        builtin: bool


@overload
def tag(texts: str | float | None, **settings: "Unpack[Settings]") -> TaggedText: ...  # type: ignore[overload-overlap]
@overload
def tag(texts: Iterable[object], **settings: "Unpack[Settings]") -> list[TaggedText]: ...
def tag(texts: Any, **settings: "Unpack[Settings]") -> TaggedText | list[TaggedText]:
    """The places in a text, or in each of many. A gap, such as None or NaN, is an empty text."""
    tagged = list(_recipe(**settings).tagger().stream(texts))
    return tagged[0] if is_one(texts) else tagged


def count(
    texts: Iterable[str | None] | str,
    by: Iterable[object] | None = None,
    *,
    examples: bool = False,
    **settings: "Unpack[Settings]",
) -> "Tally":
    """A tally of the places in the texts. `by` has the date or the group of each text."""
    from placedict.count.run import count_texts

    return count_texts(_recipe(**settings), texts, by, examples=examples)


def _recipe(
    db: StrPath | None = None,
    profile: Profile | str = Profile.PLACES,
    auto: bool = False,
    region: str | None = None,
    builtin: bool = True,
) -> Recipe:
    """The store that the command line would use, if there is one. One that is named must be there."""
    return Recipe.of(Project(db).path, profile, auto, region, builtin, needs_store=db is not None)
