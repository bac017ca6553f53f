"""The tokenizer of a model that transformers or Optimum saved, rebuilt without transformers."""

import json
from pathlib import Path

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from placedict.errors import ModelError

UNKNOWN, FIRST, SEPARATOR, MASK = "[UNK]", "[CLS]", "[SEP]", "[MASK]"


def load_tokenizer(folder: Path) -> tuple[Tokenizer, bool]:
    """The tokenizer, and whether MeCab must split the text first."""
    config_file = folder / "tokenizer_config.json"
    config = json.loads(config_file.read_text(encoding="utf-8")) if config_file.exists() else {}
    mecab_first = config.get("word_tokenizer_type") == "mecab"
    if (folder / "tokenizer.json").exists() and not mecab_first:
        return Tokenizer.from_file(str(folder / "tokenizer.json")), False
    if not (folder / "vocab.txt").exists():
        raise ModelError(f"{folder} has no tokenizer.json or vocab.txt. Put the model's tokenizer files beside it.")
    lower_case = config.get("do_lower_case", not mecab_first)
    tokenizer = Tokenizer(models.WordPiece.from_file(str(folder / "vocab.txt"), unk_token=UNKNOWN))
    if mecab_first:
        dictionary = (config.get("mecab_kwargs") or {}).get("mecab_dic")
        if dictionary != "unidic_lite" or config.get("subword_tokenizer_type", "wordpiece") != "wordpiece":
            raise ModelError(
                f"The model in {folder} does not split text with unidic-lite and WordPiece. "
                "Use one that does, such as tohoku-nlp/bert-base-japanese-v2."
            )
        tokenizer.normalizer = normalizers.Sequence([normalizers.Lowercase()] if lower_case else [])
        tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    else:
        tokenizer.normalizer = normalizers.BertNormalizer(lowercase=lower_case)
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return with_bert_ends(tokenizer), mecab_first


def with_bert_ends(tokenizer: Tokenizer) -> Tokenizer:
    ids = tokenizer.get_vocab()
    tokenizer.post_processor = processors.BertProcessing((SEPARATOR, ids[SEPARATOR]), (FIRST, ids[FIRST]))
    return tokenizer
