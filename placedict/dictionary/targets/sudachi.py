"""Sudachi's user dictionary, in the headerless form that both generations of Sudachi build."""

import json
import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property
from importlib import resources
from pathlib import Path
from typing import Any, cast

from placedict.dictionary.changes import Harm
from placedict.dictionary.costs import lattice_for
from placedict.dictionary.targets import synonyms
from placedict.dictionary.targets.units import with_endings
from placedict.dictionary.words import Damage, Guards, Target, Word, WordClass
from placedict.errors import ExportError
from placedict.japanese import lattice
from placedict.japanese.dictionary_files import write_rows
from placedict.japanese.lattice import NEUTRAL_FRAME, Parser, framed, whole_word
from placedict.japanese.mecab import PLACE_CONTEXT_ID, PROPER_NOUN_CONTEXT_ID, Token, pieces_of, unidic
from placedict.japanese.spellings import written_forms
from placedict.japanese.text import lookup_form
from placedict.records import NameRecord
from placedict.runtime.shell import command_line

# Sudachi uses UniDic 2.1.2's context ids.
_CLASSES = {
    False: (PLACE_CONTEXT_ID, ("名詞", "固有名詞", "地名", "一般", "*", "*")),
    True: (PROPER_NOUN_CONTEXT_ID, ("名詞", "固有名詞", "一般", "*", "*", "*")),
}
# Even in quotes, Sudachi takes a backslash for an escape, and a form with commas for a reference to another word.
_ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "\\,"}
_ONLY_IN_SPLITS, _HIGHEST_COST = -1, 32_767
_ADDRESS = re.compile(".[都道府県市区町村郡].")
_ANOTHER_FRAME = ("今日は", "で遊んだ")
_UNSPLIT = ("A", "*", "*")
# `sudachipy ubuild` must be told where its system dictionary is, and each shell has its own way to ask Python that.
_REBUILD = (
    "import sys, sudachidict_core as d; from sudachipy import sudachipy as s; "
    "s.build_user_dic(system=d.__path__[0] + '/resources/system.dic', lex=[sys.argv[1]], output=sys.argv[2])"
)

Row = tuple[object, ...]


class Sudachi:
    def __init__(self, system: Path, user: Path | None = None) -> None:
        import sudachipy

        config = sudachipy.Config(system=str(system), user=[str(user)] if user else [])
        self.dictionary: Any = sudachipy.Dictionary(config=config)
        # Renamed in SudachiPy 0.7.
        self.tokenizer: Any = getattr(self.dictionary, "tokenizer", self.dictionary.create)()
        self._parts_of_speech: dict[int, str] = {}

    def tokens(self, text: str, offset: int = 0) -> list[Token]:
        """With IPAdic's columns: the part of speech, the normalised form and the reading."""
        tokens = []
        # Sudachi refuses a long text.
        for start, word in ((at, word) for at, piece in pieces_of(text) for word in self.tokenizer.tokenize(piece)):
            if (surface := word.surface()).strip():
                if (number := word.part_of_speech_id()) not in self._parts_of_speech:
                    self._parts_of_speech[number] = ",".join(word.part_of_speech())
                form = word.normalized_form().replace(",", "、")
                features = f"{self._parts_of_speech[number]},{form},{word.reading_form()}"
                tokens.append(Token(offset + start + word.begin(), surface, sys.intern(features), word.is_oov()))
        return tokens

    def surfaces(self, text: str, mode: str = "C") -> list[str]:
        return [word.surface() for _, piece in pieces_of(text) for word in self.tokenizer.tokenize(piece, mode)]

    def path_cost(self, text: str) -> int:
        # Sudachi leaves out the cost of the first word, so that word must not be ours.
        return int(self.tokenizer.tokenize(f"。{text}。").get_internal_cost())


class SudachiTarget(Target):
    parser: Sudachi
    # Sudachi 0.7 indexes its whole system dictionary for each build, however few the rows.
    builds_quickly = False

    def __init__(self, system: Path | None) -> None:
        try:
            self._system = system or Path(str(resources.files("sudachidict_core") / "resources" / "system.dic"))
            self._system = self._system / "system.dic" if self._system.is_dir() else self._system
            self.parser = Sudachi(self._system.absolute())
        except ImportError:
            remedy = 'In the placedict folder, run: pip install ".[sudachi]"'
            raise ExportError(f"Entries are checked in Sudachi itself. {remedy}") from None
        except Exception as error:  # SudachiError can only be named once Sudachi is installed.
            raise ExportError(
                f"This SudachiPy cannot load {system or 'its dictionary'} ({error}). Give a system.dic of its own "
                "generation as --dicdir. For another Sudachi leave that out, and run the line that export prints."
            ) from None

    def spellings(self, name: str) -> list[str]:
        """Sudachi itself folds width and case."""
        return written_forms(name)

    def key(self, surface: str) -> str:
        return lookup_form(surface)

    @cached_property
    def compounds(self) -> Sequence[str]:
        """Not its half a million addresses: 金沢市瓢箪町 is no worse as a city and a town."""
        dictionary = self.parser.dictionary
        is_a_noun, is_a_place = (dictionary.pos_matcher([tags]) for tags in (("名詞",), ("名詞", "固有名詞", "地名")))
        # SudachiPy 0.6 cannot list its words.
        nouns = filter(is_a_noun, dictionary.entries() if hasattr(dictionary, "entries") else ())
        return [word.surface() for word in nouns if not (is_a_place(word) and _ADDRESS.search(word.surface()))]

    def is_always_guarded(self, damage: Damage) -> bool:
        """Sudachi's long names only just beat their parts, so nearly any entry inside one cuts it."""
        name = damage.harmed.surface
        return damage.harm is Harm.CUT and damage.word.surface in name and self._copy_of(name) is not None

    def guards(self, damages: Sequence[Damage], bare: Parser) -> Guards:
        """Each holds only a cost. The rest of its row is copied from the system's word."""
        lattices = {landmark: lattice_for(bare, WordClass(landmark)) for landmark in _CLASSES}
        guards = {}
        for damage in sorted(damages, key=lambda damage: damage.shortfall):
            if word := self._copy_of(damage.harmed.surface):
                as_it_is = lattices[word.landmark].winning_cost(word.surface, up_to=_HIGHEST_COST)
                guards[word.surface] = [min(as_it_is - damage.shortfall - 1, _HIGHEST_COST)]
        return guards

    def shaped(self, words: list[Word]) -> list[Word]:
        return with_endings(words, unidic())

    def load(self, words: Sequence[Word], guards: Guards, folder: Path) -> Parser:
        return self.built((_row(word, word.reading, _UNSPLIT, "*") for word in self._with(words, guards)), folder)

    def write(self, words: Sequence[Word], guards: Guards, records: Sequence[NameRecord], folder: Path) -> Parser:
        """Parts are copies of the system's words, so the file builds with any edition and generation of Sudachi.

        They come first, because splits refer to them by row number.
        """
        parts: dict[Row, str] = {}
        known: dict[tuple[object, ...], str] = {}

        def reference(part: Any) -> str:
            if (key := (part.surface(), part.part_of_speech_id(), part.reading_form())) not in known:
                known[key] = parts.setdefault(_part_row(part), f"U{len(parts)}")
            return known[key]

        rows = []
        for word in self._with(words, guards):
            short = self._parts_of(word.surface, "A")
            middle = self._parts_of(word.surface, "B") if len(short) > max(len(word.parts), 1) else short
            splits = ["/".join(map(reference, some)) if len(some) > 1 else "*" for some in (short, middle)]
            unit = "C" if len(middle) > 1 else "B" if len(short) > 1 else "A"
            # A word that Sudachi knows gets a row only for its formal name, and keeps all else.
            same = self._whole(word.surface) if whole_word(word.parts, word.surface) else None
            reading = same.reading_form() if same and not word.record.reading else word.reading
            rows.append(_row(word, reading, (unit, *splits), _synonym_groups(same) if same else "*"))
        loaded = self.built([*parts, *rows], folder)
        synonyms.write_for_sudachi(records, folder / "synonyms.txt")
        return loaded

    def built(self, rows: Iterable[Sequence[object]], folder: Path) -> Parser:
        from sudachipy import errors, sudachipy

        write_rows(folder / "user.csv", rows)
        try:
            sudachipy.build_user_dic(system=self._system, lex=[folder / "user.csv"], output=folder / "user.dic")
            _blank_the_date(folder / "user.dic")
            return Sudachi(self._system.absolute(), folder / "user.dic")
        except errors.SudachiError as error:
            raise ExportError(f"Sudachi could not build the dictionary ({error}). Nothing was written.") from None

    def usage(self, folder: Path) -> str:
        ours, binary = str(self._system.absolute()), str((folder / "user.dic").absolute())
        return "\n".join(
            [
                f"sudachipy.Dictionary(config=sudachipy.Config(system={ours!r}, user=[{binary!r}]))",
                f"# or in sudachi.json: {json.dumps({'userDict': [binary]}, ensure_ascii=False)[1:-1]}",
                "# For another Sudachi, such as GiNZA's 0.6, run this in its environment and load rebuilt.dic:",
                f'# python -c "{_REBUILD}" {command_line(folder / "user.csv", folder / "rebuilt.dic")}',
            ]
        )

    def _with(self, words: Sequence[Word], guards: Guards) -> list[Word]:
        copies = (self._copy_of(surface, cast(int, cost)) for surface, (cost,) in sorted(guards.items()))
        return [*words, *filter(None, copies)]

    def _copy_of(self, surface: str, cost: int = 0) -> Word | None:
        """The system's word, if it is of a class that our rows have."""
        tokens = lattice.parts(self.parser, surface)
        if whole_word(tokens, surface):
            same = self._whole(surface)
            for landmark, (_, part_of_speech) in _CLASSES.items():
                if same.part_of_speech() == part_of_speech:
                    record = NameRecord(surface, alias_of=same.normalized_form())
                    return Word(surface, record, landmark, same.reading_form(), cost, tokens)
        return None

    def _whole(self, surface: str) -> Any:
        return next(one for one in self.parser.tokenizer.tokenize(framed(surface)) if one.surface() == surface)

    def _parts_of(self, surface: str, mode: str) -> list[Any]:
        """The finer of its splits in two sentences; or its split alone, if words of both reach over its edges."""
        found = []
        for left, right in (NEUTRAL_FRAME, _ANOTHER_FRAME):
            start, end = len(left), len(left) + len(surface)
            inside = [
                one
                for one in self.parser.tokenizer.tokenize(left + surface + right, mode)
                if start <= one.begin() < end
            ]
            if inside and (inside[0].begin(), inside[-1].end()) == (start, end):
                found.append(inside)
        return max(found, key=len) if found else list(self.parser.tokenizer.tokenize(surface, mode))


def _row(word: Word, reading: str | None, splits: Sequence[str], groups: str) -> Row:
    context_id, part_of_speech = _CLASSES[word.landmark]
    texts = (lookup_form(word.surface), word.surface, reading or "", word.lemma)
    lookup, surface, reading, lemma = (text.translate(_ESCAPES) for text in texts)
    return (
        lookup,
        context_id,
        word.ending or context_id,
        word.cost,
        surface,
        *part_of_speech,
        reading,
        lemma,
        "*",
        *splits,
        "*",
        groups,
    )


def _part_row(part: Any) -> Row:
    texts = (unicodedata.normalize("NFKC", part.surface()).lower(), part.surface(), part.reading_form())
    lookup, surface, reading, form = (text.translate(_ESCAPES) for text in (*texts, part.normalized_form()))
    ids = (_ONLY_IN_SPLITS, _ONLY_IN_SPLITS)
    return (lookup, *ids, 0, surface, *part.part_of_speech(), reading, form, "*", *_UNSPLIT, "*", _synonym_groups(part))


def _synonym_groups(word: Any) -> str:
    return "/".join(f"{number:06}" for number in word.synonym_group_ids()) or "*"


def _blank_the_date(path: Path) -> None:
    """So that the same store gives the same bytes. The time of building follows the version."""
    with path.open("rb+") as file:
        file.seek(24 if file.read(16) == b"SudachiBinaryDic" else 8)
        file.write(bytes(8))
