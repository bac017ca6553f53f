"""The words in which place names end."""

ADMINISTRATIVE = frozenset("都 道 府 県 市 区 町 村 郡 州 省".split())
ENDINGS = ADMINISTRATIVE | frozenset(
    """駅 線 本線 街道 国道 県道 府道 通り 通 坂 橋 大橋 ブリッジ トンネル インター 港 空港 ターミナル 山 岳 峰
    山脈 山地 連峰 高原 峠 丘 丘陵 台地 平野 平原 盆地 砂漠 砂丘 湿原 川 河 江 湖 沼 池 滝 渓谷 峡 峡谷 谷
    海 洋 湾 灘 海峡 海岸 浜 ビーチ 岬 崎 半島 島 諸島 列島 群島 本島 大陸 運河 地方 地区 地帯 圏 国 王国
    公国 温泉 郷 公園 庭園 園 苑 広場 パーク ランド 城 城跡 城址 宮殿 御所 邸 遺跡 古墳 跡 寺 寺院 院 神社
    神宮 大社 宮 堂 聖堂 教会 館 会館 ホール 劇場 座 ドーム アリーナ スタジアム 球場 場 タワー 塔 ビル
    ヒルズ プラザ センター モール シティ タウン 街 横丁 市場 ホテル 出入口 IC 保護区 海域 高地 浦 旅館 荘
    ダム 基地 原発 工場 牧場 病院 役所 役場 県庁 所 丁目""".split()
)
# These also end ordinary words and the names of organisations, so only a place name can head them.
WEAK_ENDINGS = frozenset(
    "道 線 通 山 谷 海 洋 江 河 国 圏 園 院 宮 堂 座 場 所 跡 街 区 省 都 府 郷 館 ランド センター 市場 地方 "
    "地区 教会 工場".split()
)
