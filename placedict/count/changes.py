"""What rose, and what is new, in the latest period. Shares of texts are compared, so half a month is no fall."""

from collections.abc import Sequence
from math import log, sqrt

from placedict.records import Changes, GroupCount, PlaceCount, Rise

_COMPARED_PERIODS = 3
_SHOWN = 8
# In standard errors. Of hundreds of places, some rise by two every month.
_NOTICEABLE, _CLEAR = 1.0, 3.0


def changes(places: Sequence[PlaceCount], periods: Sequence[GroupCount]) -> Changes | None:
    """`periods` are those with any text, earliest first."""
    if len(periods) < 2:
        return None
    *earlier, latest = periods
    compared, all_earlier = earlier[-_COMPARED_PERIODS:], {one.name for one in earlier}
    total_before = sum(one.texts for one in compared)
    rising, new = [], []
    for place in (place for place in places if latest.name in place.by_group):
        now, before = place.by_group[latest.name][1], sum(place.by_group.get(one.name, (0, 0))[1] for one in compared)
        size = _standard_errors((now, latest.texts), (before, total_before))
        rise = Rise(place, now, now / latest.texts, before / total_before, size >= _CLEAR)
        if all_earlier.isdisjoint(place.by_group):
            new.append(rise)
        elif now > 1 and rise.share > rise.share_before and size >= _NOTICEABLE:
            rising.append(rise)
    rising.sort(key=lambda rise: (not rise.is_clear, rise.share_before - rise.share))
    new.sort(key=lambda rise: -rise.texts)
    return Changes(latest.name, tuple(one.name for one in compared), tuple(rising[:_SHOWN]), tuple(new[:_SHOWN]))


def _standard_errors(*shares: tuple[int, int]) -> float:
    """How far apart two shares are, as parts of wholes: the root of the G statistic, which suits small counts."""
    pooled = sum(part for part, _ in shares) / sum(whole for _, whole in shares)
    cells = [cell for part, whole in shares for cell in ((part, pooled * whole), (whole - part, (1 - pooled) * whole))]
    return sqrt(max(0, 2 * sum(seen * log(seen / expected) for seen, expected in cells if seen)))
