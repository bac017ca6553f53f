"""What kind of source a table is. None means that more than one is plausible, and the user is asked."""

import re
from collections.abc import Mapping

from placedict.files.tables.profiles import Profile
from placedict.files.tables.table import PLAIN, Table
from placedict.ingest import addresses
from placedict.japanese.looks import Look
from placedict.records import SourceKind

_SENTENCE = re.compile("[。!?！？]|[ぁ-ん]、|^(?=.*[ぁ-ん]).{40}")
_EXACT_PLACE = frozenset(("lat", "point", "address", "reading", "alias", "suffix"))
_ROUGH_PLACE = frozenset(("area", "prefecture", "city", "ward"))


def kind_of(table: Table, chosen: Mapping[str, str]) -> SourceKind | None:
    roles, name = table.columns.keys(), table.first("name")
    if chosen.keys() & {"text", "query"}:
        return SourceKind.QUERIES if "query" in chosen else SourceKind.CORPUS
    if table.format == PLAIN and not table.has_header:
        return SourceKind.CORPUS if _is_prose(table.profiles[0]) else None
    if "name" in chosen and name:
        return _kind_of_list(table)
    if "query" in roles and not (name and name.hints) and not roles & {"lat", "point"}:
        return SourceKind.QUERIES
    if "perhaps people" in roles:
        return None
    if "people" in roles or name is None or "rival" in roles:
        return None if "rival" in roles and (roles & _EXACT_PLACE or "text" not in roles) else _without_names(table)
    if "text" in roles and "label" not in roles:
        return _list_or_corpus(table, name)
    return _without_names(table) if addresses.level_of(table) else _kind_of_list(table)


def is_of_chains(table: Table) -> bool:
    return "brand" in table.columns and not table.columns.keys() & {"lat", "point", "address", *_ROUGH_PLACE}


def _is_prose(lines: Profile) -> bool:
    """Queries may be sentences too, but short and unpunctuated. A server's log has question marks."""
    sentences = sum(bool(_SENTENCE.search(line[:200])) for line in lines.cells) / max(1, len(lines.cells))
    is_long = lines.share(lambda line: len(line) >= 40) > 1 / 3 and lines.looks(Look.SENTENCE) > 1 / 3
    return is_long or (sentences > 1 / 3 and lines.looks(Look.CODE) < 0.5)


def _kind_of_list(table: Table) -> SourceKind | None:
    if "label" in table.columns:
        return SourceKind.LABELS
    if is_of_chains(table):
        return SourceKind.NAMES
    return SourceKind.GAZETTEER if table.columns.keys() & (_EXACT_PLACE | _ROUGH_PLACE) else None


def _without_names(table: Table) -> SourceKind | None:
    level, roles = addresses.level_of(table), table.columns.keys()
    is_located = bool(roles & {"lat", "point", "city code"})
    if "text" in roles and not (level and is_located):
        return SourceKind.CORPUS
    is_sure = is_located or level == "town" or roles >= {"prefecture", "city"}
    return SourceKind.GAZETTEER if level and is_sure else None


def _list_or_corpus(table: Table, name: Profile) -> SourceKind | None:
    """A list describes each place once. Reviews and answers name a place again and again, or only in passing."""
    roles = table.columns.keys()
    texts = [table.profiles[column] for column in table.columns["text"]]
    if addresses.level_of(table):
        return _without_names(table)
    is_placed, are_opinions = bool(roles & _EXACT_PLACE), any(one.hints & {"text", "some text"} for one in texts)
    if max(len(one.counts) for one in texts) > 1.3 * len(name.counts):
        if not (name.hints and is_placed and name.distinct > 0.3):
            return SourceKind.CORPUS
        return None if are_opinions else _kind_of_list(table)
    if name.placeness < 0.2 and "name" not in name.hints and not is_placed:
        return SourceKind.CORPUS
    if name.hints:
        return _kind_of_list(table)
    return SourceKind.GAZETTEER if roles & _EXACT_PLACE and name.placeness >= 0.4 else SourceKind.CORPUS
