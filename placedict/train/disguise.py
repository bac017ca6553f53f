"""Simulated nicknames. The spelling of most labelled words gives them away; these can be told only by their use."""

import random
import re
from collections import defaultdict
from collections.abc import Mapping

from placedict.japanese.text import KANJI, KATAKANA, hiragana, morae

_RUN = re.compile(f"[{KANJI}{KATAKANA}A-Za-z0-9]+")
_LEAST_USES, _MOST_USES = 4, 40


def disguised(text: str, readings: Mapping[str, str], seed: int = 0) -> tuple[str, dict[str, str]]:
    """The text with up to half the uses of each word replaced by a kana nickname, and the word that each stands for."""
    chance, uses = random.Random(seed), defaultdict(list)
    for run in _RUN.finditer(text):
        if run[0] in readings:
            uses[run[0]].append(run.start())
    sounds = {word: morae(readings[word]) for word in uses if len(uses[word]) >= 2 * _LEAST_USES}
    heads = [some[:2] for some in sounds.values() if len(some) >= 2]
    meant: dict[str, str] = {}
    at: dict[int, str] = {}
    for word, some in sounds.items():
        cut = chance.randrange(2, len(some) - 1) if len(some) >= 5 else 0
        clipped = chance.choice([some[:3], some[:4], some[:2] + some[cut : cut + 2]]) if cut else []
        nickname = "".join(clipped or chance.choice(heads) + chance.choice(heads)[: chance.randint(1, 2)])
        nickname = hiragana(nickname) if chance.random() < 0.25 else nickname
        if nickname not in meant and nickname not in text:
            meant[nickname] = word
            times = min(len(uses[word]) // 2, round(_LEAST_USES * (_MOST_USES / _LEAST_USES) ** chance.random()))
            at |= dict.fromkeys(chance.sample(uses[word], times), nickname)
    return _RUN.sub(lambda run: at.get(run.start(), run[0]), text), meant
