"""Settings that load a Kuromoji export. Each is the engine's usual Japanese analysis, with our two files added.

Compound tokens are discarded, since the synonym filter refuses them. Synonyms apply to queries only, so they can change
without indexing again, and come before any filter that removes words.
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from placedict.runtime.shell import command_line

DICTIONARY, SYNONYMS = "userdict_ja.txt", "synonyms.txt"
# Solr reads synonyms without the user dictionary even when it is told to use one, so it gets them already in terms.
SOLR_SYNONYMS = "synonyms_solr.txt"
_ELASTICSEARCH, _SOLR = "elasticsearch.json", "solr.json"
# Solr's default configuration has a synonyms.txt of its own.
_FOLDER = "placedict"


class _Engine(NamedTuple):
    name: str
    needs: str
    synonyms: str
    settings: str
    method: str
    endpoint: str


_ENGINES = (
    _Engine(
        "Elasticsearch or OpenSearch with analysis-kuromoji",
        "set CONFIG to its config folder, URL to a new index",
        SYNONYMS,
        _ELASTICSEARCH,
        "PUT",
        "",
    ),
    _Engine("Solr", "set CONFIG to the core's conf folder, URL to the core", SOLR_SYNONYMS, _SOLR, "POST", "/schema"),
)


def write_settings(folder: Path) -> None:
    for file, settings in ((_ELASTICSEARCH, _elasticsearch()), (_SOLR, _solr())):
        (folder / file).write_bytes(f"{json.dumps(settings, indent=2)}\n".encode())


def usage(folder: Path) -> str:
    shells = {", in cmd": _for_cmd, ", in PowerShell": _for_powershell} if sys.platform == "win32" else {"": _for_sh}
    lines = []
    for where, line_for in shells.items():
        for engine in _ENGINES:
            files = [command_line(folder / file) for file in (DICTIONARY, engine.synonyms)]
            send = f'-fsS -H "Content-Type: application/json" -X {engine.method} -d '
            send += command_line(f"@{folder / engine.settings}")
            remark = "rem" if line_for is _for_cmd else "#"
            lines += [f"{remark} {engine.name}{where}: {engine.needs}", line_for(files, send, engine.endpoint)]
    return "\n".join(lines)


def _for_sh(files: list[str], send: str, endpoint: str) -> str:
    copy = f'mkdir -p "${{CONFIG:?}}/{_FOLDER}" && cp {" ".join(files)} "$CONFIG/{_FOLDER}"'
    return f'{copy} && curl {send} "$URL{endpoint}"'


def _for_cmd(files: list[str], send: str, endpoint: str) -> str:
    target = f'"%CONFIG%\\{_FOLDER}"'
    copy = " && ".join(f"copy /y {file} {target}" for file in files)
    return f'if defined CONFIG (mkdir {target} 2>nul & {copy} && curl.exe {send} "%URL%{endpoint}")'


def _for_powershell(files: list[str], send: str, endpoint: str) -> str:
    """Plain `curl` is another command in Windows PowerShell."""
    target = f"(New-Item -Force -ItemType Directory (Join-Path $CONFIG {_FOLDER}))"
    copy = f"Copy-Item -LiteralPath {', '.join(files)} -Destination {target}"
    return f'{copy}; if ($?) {{ curl.exe {send} "$URL{endpoint}" }}'


def _elasticsearch() -> dict[str, object]:
    """OpenSearch takes the same."""
    tokenizer = {
        "type": "kuromoji_tokenizer",
        "mode": "search",
        "discard_compound_token": True,
        "user_dictionary": f"{_FOLDER}/{DICTIONARY}",
    }
    first, last = (
        ["cjk_width", "lowercase"],
        ["kuromoji_baseform", "kuromoji_part_of_speech", "ja_stop", "kuromoji_stemmer"],
    )
    analysis = {
        "tokenizer": {"places": tokenizer},
        "filter": {"place_synonyms": {"type": "synonym_graph", "synonyms_path": f"{_FOLDER}/{SYNONYMS}"}},
        "analyzer": {
            "places": {"type": "custom", "tokenizer": "places", "filter": [*first, *last]},
            "places_search": {"type": "custom", "tokenizer": "places", "filter": [*first, "place_synonyms", *last]},
        },
    }
    field = {"type": "text", "analyzer": "places", "search_analyzer": "places_search"}
    return {"settings": {"analysis": analysis}, "mappings": {"properties": {"text": field}}}


def _solr() -> dict[str, object]:
    """A request to the Schema API. The lists under lang/ come with Solr's default configuration."""
    options = {"mode": "search", "discardCompoundToken": "true", "userDictionary": f"{_FOLDER}/{DICTIONARY}"}
    synonyms = {
        "class": "solr.SynonymGraphFilterFactory",
        "synonyms": f"{_FOLDER}/{SOLR_SYNONYMS}",
        "ignoreCase": "true",
    }
    first = [{"class": "solr.CJKWidthFilterFactory"}, {"class": "solr.LowerCaseFilterFactory"}]
    last = [
        {"class": "solr.JapaneseBaseFormFilterFactory"},
        {"class": "solr.JapanesePartOfSpeechStopFilterFactory", "tags": "lang/stoptags_ja.txt"},
        {"class": "solr.StopFilterFactory", "words": "lang/stopwords_ja.txt", "ignoreCase": "true"},
        {"class": "solr.JapaneseKatakanaStemFilterFactory"},
    ]
    tokenizer = {"class": "solr.JapaneseTokenizerFactory", **options}
    field_type = {
        "name": "text_places",
        "class": "solr.TextField",
        "positionIncrementGap": "100",
        "autoGeneratePhraseQueries": "false",
        "indexAnalyzer": {"tokenizer": tokenizer, "filters": [*first, *last]},
        "queryAnalyzer": {"tokenizer": tokenizer, "filters": [*first, synonyms, *last]},
    }
    return {"add-field-type": field_type, "add-dynamic-field": {"name": "*_places", "type": "text_places"}}
