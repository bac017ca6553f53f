"""Simulated nicknames, which can be told only by their use, and simulated spellings of known places."""

import random
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from placedict.japanese.mecab import unidic
from placedict.japanese.text import KANJI, KATAKANA, hiragana, morae
from placedict.records import Place, PlaceType

_RUN = re.compile(f"[{KANJI}{KATAKANA}A-Za-z0-9]+")

_LEAST_USES, _MOST_USES = 4, 40
_SAME_ENDINGS = [
    endings.split("/")
    for endings in """城/城跡/城址/城趾 神社/神宮/大社 博物館/ミュージアム/資料館/記念館/館 美術館/ミュージアム
        公園/パーク インターチェンジ/インター/IC サービスエリア/SA パーキングエリア/パーキング/PA
        自動車道/道/道路 海水浴場/ビーチ 球場/スタジアム/野球場 通り/商店街 遺跡/史跡 漁港/港 渓谷/峡 温泉/温泉郷
        湖/湖畔""".split()
]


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


def respelt(place: Place, characters: Sequence[str], chance: random.Random) -> str:
    """The name as a visitor might write it from memory. A slip takes one of the `characters`."""
    words = unidic().surfaces(place.name)
    at = chance.randrange(len(words))
    sound, slip = unidic().reading(words[at]) or words[at], chance.randrange(len(place.name))
    area = chance.choice([place.prefecture, place.municipality]) or ""
    synonyms = [
        place.name.removesuffix(ending) + other
        for endings in _SAME_ENDINGS
        for ending in [max((one for one in endings if place.name.endswith(one)), key=len, default="")]
        for other in endings
        if ending and other != ending
    ]
    choices = [
        [chance.choice(synonyms)] if synonyms else ["JR", *words] * (place.type is PlaceType.STATION),
        [place.name.removeprefix("道の駅"), "道の駅"] * place.name.startswith("道の駅"),
        [*words[:at], chance.choice([sound, hiragana(sound)]), *words[at + 1 :]],
        [place.name[:slip], chance.choice(characters), place.name[slip + 1 :]] * (len(place.name) > 3),
        [chance.choice([area, area[:-1]]), *words] * (area[:-1] not in place.name),
        [*words[:at], *words[at + 1 :]] * (0 < at < len(words) - 1),
        [*words[at:], *words[:at]] * (len(words) > 3),
    ]
    return "".join(chance.choice([choice for choice in choices if choice]))
