"""Finding a table's header under its titles. It may have two rows, or there may be none."""

from collections.abc import Sequence
from itertools import zip_longest

from placedict.files.tables.headings import heading_key, hints
from placedict.files.tables.table import HEAD_LINES, Row
from placedict.japanese.looks import Look, look_of
from placedict.japanese.mecab import unidic
from placedict.japanese.text import normalise

_DATA = (Look.NUMBER, Look.TIME, Look.PREFECTURE, Look.ADDRESS, Look.PERSON)
_TITLE_ENDINGS = ("一覧", "一覧表", "リスト", "名簿", "現在", "ログ")


def find_header(rows: Sequence[tuple[int, Row]], chosen: Sequence[str]) -> tuple[int, Row] | None:
    """The header's last line and its headings. `rows` are the opening ones that hold anything."""
    head, wanted = rows[:HEAD_LINES], {heading_key(heading) for heading in chosen if not heading.isdigit()}
    widths = [_filled(row) for _, row in head]
    if not head or max(widths) == 1:
        return _lone_heading(head, wanted)
    scores = [
        heading_count(row) + 3 * len(wanted.intersection(map(heading_key, row))) if width > 1 or not rank else 0
        for rank, ((_, row), width) in enumerate(zip(head, widths, strict=True))
    ]
    first_full = next(rank for rank, width in enumerate(widths) if width > max(widths) / 2)
    # One cell that reads like a heading, below rows as full as its own, is only a name that ends in 名.
    scores = [score if score > 1 or rank <= first_full else 0 for rank, score in enumerate(scores)]
    rank = max(range(len(head)), key=lambda rank: (scores[rank], widths[rank] > 1, -rank))
    if not scores[rank] or widths[rank] == 1 < first_full:
        rank = first_full
        if not _differs_from_the_rest(head[rank][1], [row for _, row in head[rank + 1 :]]):
            return None
    for upper in (rank, rank - 1):
        if 0 <= upper < len(head) - 1 and _is_two_rows(head[upper][1], head[upper + 1][1]):
            return head[upper + 1][0], _joined(head[upper][1], head[upper + 1][1])
    return head[rank]


def heading_count(row: Row) -> int:
    """How many cells read like headings, less those that read like data."""
    hinted = sum(map(_is_heading, row))
    return hinted and max(0, hinted - _data_count(row) // 2)


def _is_heading(cell: str) -> bool:
    if not (found := hints(cell)) or look_of(normalise(cell)) is Look.SENTENCE:
        return False
    # 海老名 ends like 施設名.
    return cell.isascii() or bool(found - {"some name"}) or not any(one.is_proper for one in unidic().tokens(cell))


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _data_count(row: Row) -> int:
    return sum(look_of(value) in _DATA for value in map(normalise, row) if value)


def _lone_heading(head: Sequence[tuple[int, Row]], wanted: set[str]) -> tuple[int, Row] | None:
    """In a single column, only titles may stand above the heading: further down, such a word is an item."""
    for line, row in head:
        cell = normalise("".join(row))
        if heading_key(cell) in wanted or _heads_a_list(cell):
            return line, row
        if not cell.endswith(_TITLE_ENDINGS) and not cell.startswith("#"):
            break
    return None


def _heads_a_list(cell: str) -> bool:
    """With no other column to go by, the word must be one that is nothing but a heading."""
    found = hints(cell)
    is_plain = found & {"name", "text", "query", "person", "town", "city"} or cell.endswith(("名", "名称", "name"))
    return bool(is_plain) and len(cell) <= 12 and _is_heading(cell)


def _differs_from_the_rest(row: Row, below: Sequence[Row]) -> bool:
    """Whether unknown words head columns of something else."""
    looks = [look_of(value) if (value := normalise(cell)) else None for cell in row]
    if _data_count(row) or not below:
        return False
    under = (
        [look_of(value) for cell in column if (value := normalise(cell))]
        for column in zip_longest(*below[:10], fillvalue="")
    )
    pairs = [(look, column) for look, column in zip(looks, under, strict=False) if look and column]
    unlike = sum(look not in column for look, column in pairs)
    over_numbers = any(
        set(column) <= {Look.NUMBER, Look.TIME} and len(column) == len(below[:10]) for _, column in pairs
    )
    return over_numbers or unlike > len(pairs) / 2


def _is_two_rows(upper: Row, lower: Row) -> bool:
    """The lower row fills gaps in the upper one, or says it again in another language."""
    if _data_count(lower) or _data_count(upper) or len({cell for cell in upper if cell.strip()}) < 2:
        return False
    pairs = [(top.strip(), bottom.strip()) for top, bottom in zip_longest(upper, lower, fillvalue="")]
    shares_a_cell = any(top and bottom in ("", top) for top, bottom in pairs)
    fills_a_gap = any(bottom and not top for top, bottom in pairs)
    if upper[0].startswith("#"):
        return False
    return (shares_a_cell and fills_a_gap) or min(heading_count(upper), heading_count(lower)) > 1


def _joined(upper: Row, lower: Row) -> Row:
    headings, spanning = [], ""
    for top, bottom in zip_longest(map(str.strip, upper), map(str.strip, lower), fillvalue=""):
        # A cell that was merged sideways has its text only at its left end.
        spanning = top or spanning
        is_whole = not bottom or bottom == top or (bool(hints(top)) and bottom.isascii() and bool(hints(bottom)))
        headings.append(top if is_whole else f"{spanning} / {bottom}" if spanning else bottom)
        spanning = "" if is_whole else spanning
    return headings
