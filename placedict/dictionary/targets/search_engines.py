"""Settings that load a Kuromoji export. Each is the engine's usual Japanese analysis, with our two files added.

Compound tokens are discarded, since the synonym filter refuses them. Synonyms apply to queries only, so they can change
without indexing again, and come before any filter that removes words.
"""

import json
import shlex
from pathlib import Path

DICTIONARY, SYNONYMS = "userdict_ja.txt", "synonyms.txt"
# Solr reads synonyms without the user dictionary even when it is told to use one, so it gets them already in terms.
SOLR_SYNONYMS = "synonyms_solr.txt"
_ELASTICSEARCH, _SOLR = "elasticsearch.json", "solr.json"
# Solr's default configuration has a synonyms.txt of its own.
_FOLDER = "placedict"


def write_settings(folder: Path) -> None:
    for file, settings in ((_ELASTICSEARCH, _elasticsearch()), (_SOLR, _solr())):
        (folder / file).write_bytes(f"{json.dumps(settings, indent=2)}\n".encode())


def usage(folder: Path) -> str:
    elasticsearch, solr = (shlex.quote(f"@{folder / file}") for file in (_ELASTICSEARCH, _SOLR))
    send = "curl -fsS -H 'Content-Type: application/json'"
    return "\n".join(
        [
            "# Elasticsearch or OpenSearch with analysis-kuromoji: set CONFIG to its config folder, URL to a new index",
            _copy(folder, SYNONYMS) + f' && {send} -X PUT -d {elasticsearch} "$URL"',
            "# Solr: set CONFIG to the core's conf folder, URL to the core",
            _copy(folder, SOLR_SYNONYMS) + f' && {send} -d {solr} "$URL/schema"',
        ]
    )


def _copy(folder: Path, synonyms: str) -> str:
    files = shlex.join(str(folder / file) for file in (DICTIONARY, synonyms))
    return f'mkdir -p "${{CONFIG:?}}/{_FOLDER}" && cp {files} "$CONFIG/{_FOLDER}"'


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
