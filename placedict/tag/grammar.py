"""What Japanese puts around a place name, and what makes it part of something else."""

import re
from functools import cache

from placedict.japanese.mecab import UNKNOWN_WORD, context_classes

FACILITY_ENDINGS = frozenset("線 道 園 院 宮 堂 座 場 所 館 ランド センター 区 国 山 街".split())
AFTER_ANY_NAME = frozenset(
    "線 山 国 院 宮 堂 園 地区 地方 区 省 州 郡 県 市 村 島 川 湖 湾 城 宮殿 山脈 王国 空港".split()
)
OF_A_UNIT = re.compile(
    "立|営|議|役|庁|警|教|知事|長|民|道|[ァ-ヺA-Za-z]|.{0,6}(?:会|局|署|部|課|団|隊|連|所|校|館|センター)"
)
DIRECTION = re.compile("中?[東西南北]{1,2}[部側端方岸]|都市圏")
FOLLOWERS = frozenset(
    """周辺 付近 近辺 近郊 近く 方面 界隈 辺り あたり 一帯 一円 全域 全体 全土 各地 エリア 地域 側 内 外 間 前
    沖 発 着 行 行き 寄り 沿い 沿線 沿岸 国内 国外 本国 本土 諸国 北部 南部 東部 西部 中部 北側 南側 東側
    西側 北 南 東 西 北西 北東 南西 南東 中心 中央 郊外 市街 構内 境内 北口 南口 東口 西口 出身 在住 生まれ
    育ち 住み 滞在 留学 旅行 観光 出張 遠征 訪問 上陸 到着 出発 経由 乗り換え 下車 集合 待ち合わせ 散策 散歩
    巡り デート 限定 名物 土産 社会 人口 近海 上空 上流 下流 国王 皇帝 首相 大統領 大使 知事 版 風 式 支社
    支店 支部 産 製 初 最大 一 代表 以外 以北 以南 以東 以西 自体 など 等 なう ナウ""".split()
)
LEADERS = frozenset("元 旧 現 同 全 対 反 在 新 約 JR 地下鉄 国道 首都 故郷 地元".split())
# 横浜市内 is 横浜市 + 内 to a reader, but 横浜 + 市内 to MeCab.
UNIT_WITH_FOLLOWER = re.compile("[都道府県市区町村郡州駅][内外域下境民長議前側北南東西]")
NOT_A_PLACE_AFTER = re.compile(
    "さん|さま|様|くん|君|ちゃん|氏|先生|選手|監督|教授|議員|社長|部長|課長|先輩|容疑者|被告|家|電力|電鉄|鉄道|銀行|大学|高校|新聞|放送|商事|工業|産業|料理|戦争|会戦|研究|開発|建設"
)
ANOTHER_SITE_AFTER = re.compile("[附付]属|線|町|前?駅|[支前]?店|交通|電鉄|鉄道|株式会社")
# Words that show that the name before them is somewhere, not someone.
LOCATIVE = re.compile(
    "(?:へ|に|まで|から)(?:行|い[くきっこ]|来|向か|着|住|引っ越|引越|寄|出かけ|遊びに|到着|ある|あり|帰|戻|泊|歩|徒歩|移動|乗|電車|バス|車で)"
    "|へ[のと。]|で(?:降り|乗り|待ち合わせ|集合|飲|ランチ|ご飯|ごはん|買い物|遊|開催|暮ら|下車|会)"
    "|の(?:近く|駅|街|町|カフェ|店|お店|居酒屋|ラーメン|ホテル|あたり|辺り|商店街)|を(?:歩|散歩|散策|訪|通|出発)|なう|周辺|付近|方面|界隈|在住|出身|近辺"
)
# Stricter, for a foreign word that no list has.
GEOGRAPHICAL = re.compile(
    "に(?:ある|あっ|あり|位置|移[りっる住]|到着|上陸|滞在|向か|渡|赴|住|生まれ|面し)|で(?:生まれ|死去|開催|育|暮ら)|へ(?:向か|移|渡|行)|近郊|郊外|出身|生まれ|周辺|の(?:町|街|人口|郊外)"
)

PLACE, PERSON, PROPER, UNKNOWN, NUMBER, NOUN, ADVERBIAL, VERBAL, PREFIX, SUFFIX, OTHER = "LHPUDNAVFS."
NAMES = PLACE + PERSON + PROPER + UNKNOWN


@cache
def token_classes() -> dict[str, str]:
    """A letter for each of UniDic's context ids, so that a sentence's classes are one string."""
    letters = {
        "名詞,固有名詞,地名": PLACE,
        "名詞,固有名詞,人名": PERSON,
        "名詞,固有名詞": PROPER,
        "名詞,数詞": NUMBER,
        "名詞,普通名詞,副詞可能": ADVERBIAL,
        "名詞,普通名詞,サ変可能": VERBAL,
        "名詞,普通名詞": NOUN,
        "記号,文字": NOUN,
        "接頭辞": PREFIX,
        "接尾辞,名詞的": SUFFIX,
    }
    classes = {
        str(number): next((letter for start, letter in letters.items() if columns.startswith(start)), OTHER)
        for number, columns in enumerate(context_classes())
    }
    return classes | {str(UNKNOWN_WORD): UNKNOWN}
