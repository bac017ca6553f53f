"""Kuromoji's user dictionary, for Lucene and Elasticsearch, with a synonym file for aliases."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from placedict.dictionary.words import Damage, Guards, Target, Word
from placedict.japanese import mecab
from placedict.japanese.dictionary_files import write_rows
from placedict.japanese.lattice import Parser
from placedict.japanese.text import closed_up
from placedict.records import NameRecord

# Kuromoji gives every entry these ids and a cost of -100000. The nearest that MeCab can do stands in for it.
_CONTEXT_ID, _COST = 5, -32_768
_PART_OF_SPEECH = "カスタム名詞"
_UNWRITABLE = re.compile(r'[\s#"]')
_SYNONYM_SYNTAX = re.compile(r"[\\,=]")
_IPADIC_READING = 7


class KuromojiTarget(Target):
    has_costs = False

    def __init__(self) -> None:
        self.parser = mecab.system_analyser(mecab.ipadic_folder())

    def refusal(self, word: Word) -> str | None:
        return "Kuromoji cannot load a space, a quote or #" if _UNWRITABLE.search(word.surface) else None

    def guards(self, damages: Sequence[Damage]) -> Guards:
        """A longer entry around the match, split as it was before."""
        guards = {}
        for damage in damages:
            start = damage.text.find(damage.word.surface, max(0, damage.cut_word.start - len(damage.word.surface) + 1))
            first, end = min(start, damage.cut_word.start), max(start + len(damage.word.surface), damage.cut_word.end)
            tokens = [token for token in self.parser.tokens(damage.text) if token.start < end and first < token.end]
            surfaces = [token.surface for token in tokens]
            readings = [
                token.surface if token.unknown else token.features.split(",")[_IPADIC_READING] for token in tokens
            ]
            if (text := "".join(surfaces)) in damage.text and not _UNWRITABLE.search(text):
                guards[text] = [text, " ".join(surfaces), " ".join(readings), _PART_OF_SPEECH]
        return guards

    def load(self, words: Sequence[Word], guards: Guards, folder: Path) -> Parser:
        rows: list[Sequence[object]] = [
            [word.surface, word.surface, word.reading or word.surface, _PART_OF_SPEECH] for word in words
        ]
        rows += (guards[text] for text in sorted(guards))
        write_rows(folder / "userdict_ja.txt", rows)
        features = ["名詞", "固有名詞", "一般", *"******"]
        model = ([row[0], _CONTEXT_ID, _CONTEXT_ID, _COST, *features] for row in rows)
        return mecab.compiled(model, folder / "model.csv", mecab.ipadic_folder())

    def finish(self, records: Sequence[NameRecord], folder: Path) -> None:
        (folder / "model.csv").unlink()
        (folder / "model.dic").unlink()
        aliases = defaultdict(list)
        for record in records:
            if record.formal_name != record.name:
                aliases[record.formal_name].append(record.name)
        groups = ([closed_up(name) for name in (formal, *aliases[formal])] for formal in sorted(aliases))
        # A name that is all punctuation analyses to nothing, and one such line stops the index from opening.
        lines = (
            ", ".join(map(_escaped, group)) for group in groups if all(re.search(r"[^\W_]", name) for name in group)
        )
        (folder / "synonyms.txt").write_bytes("".join(f"{line}\n" for line in lines).encode())

    def usage(self, folder: Path) -> str:
        tokenizer = {"type": "kuromoji_tokenizer", "mode": "normal", "user_dictionary": "userdict_ja.txt"}
        synonyms = {"type": "synonym_graph", "synonyms_path": "synonyms.txt"}
        settings = {"tokenizer": {"places": tokenizer}, "filter": {"places": synonyms}}
        return f'"analysis": {json.dumps(settings)}'


def _escaped(name: str) -> str:
    return re.sub("^#", r"\\#", _SYNONYM_SYNTAX.sub(r"\\\g<0>", name))
