"""Aliases and their formal names, as Lucene and Sudachi take them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from placedict.dictionary.probes import is_an_area
from placedict.japanese.dictionary_files import write_rows
from placedict.japanese.text import closed_up
from placedict.records import NameRecord

_LUCENE_SYNTAX = re.compile(r"[\\,=]|^#")
# SudachiDict numbers its own groups from 1.
_FIRST_SUDACHI_GROUP = 900_000
_NOUN, _ALWAYS_EXPANDED, _FORMAL, _OTHER_NAME = 1, 0, 0, 2


def groups(records: Sequence[NameRecord]) -> list[list[str]]:
    """Each formal name, then its aliases."""
    aliases = defaultdict(list)
    for record in records:
        # A name that is all punctuation analyses to nothing, and one such line stops an index from opening.
        if record.formal_name != record.name and all(map(_has_a_letter, (record.name, record.formal_name))):
            aliases[closed_up(record.formal_name)].append(closed_up(record.name))
    return [[formal, *sorted(aliases[formal])] for formal in sorted(aliases)]


def write_for_lucene(
    records: Sequence[NameRecord], path: Path, can_trigger: Callable[[str], bool], forms: Callable[[str], Sequence[str]]
) -> None:
    """A name that cannot trigger a rule is only searched for when another name does. Each may have several `forms`."""

    def listed(names: Sequence[str]) -> str:
        written = dict.fromkeys([*(forms(name)[0] for name in names), *(one for name in names for one in forms(name))])
        return ", ".join(_LUCENE_SYNTAX.sub(r"\\\g<0>", form) for form in written)

    rules = (rule for group in groups(records) for rule in _rules(group, list(filter(can_trigger, group))))
    lines = (listed(found) if asked == found else f"{listed(asked)} => {listed(found)}" for asked, found in rules)
    path.write_bytes("".join(f"{line}\n" for line in lines).encode())


def write_for_sudachi(records: Sequence[NameRecord], path: Path) -> None:
    """In the format of SudachiDict's synonyms.txt."""
    rows = (
        [number, _NOUN, _ALWAYS_EXPANDED, 1, _OTHER_NAME if position else _FORMAL, 0, 0, "(地名)", name, "", ""]
        for number, group in enumerate(groups(records), _FIRST_SUDACHI_GROUP)
        for position, name in enumerate(group)
    )
    write_rows(path, rows)


def _rules(group: list[str], triggers: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """The names that may be asked for, and those that are then found."""
    if triggers:
        yield triggers, group
    # ムサコ is the quarter as much as its station. 名駅 is not the whole of 名古屋.
    place = group[0].removesuffix("駅")
    if place != group[0] and len(place) > 1 and not any(is_an_area(place + unit) for unit in "都府県市"):
        yield from (([alias], [alias, place]) for alias in triggers if "駅" not in alias and alias != place)


def _has_a_letter(name: str) -> bool:
    return any(map(str.isalnum, name))
