"""The prefectures, in the order of their codes."""

PREFECTURES = tuple(
    """北海道 青森県 岩手県 宮城県 秋田県 山形県 福島県 茨城県 栃木県 群馬県 埼玉県 千葉県 東京都 神奈川県 新潟県 富山県
    石川県 福井県 山梨県 長野県 岐阜県 静岡県 愛知県 三重県 滋賀県 京都府 大阪府 兵庫県 奈良県 和歌山県 鳥取県
    島根県 岡山県 広島県 山口県 徳島県 香川県 愛媛県 高知県 福岡県 佐賀県 長崎県 熊本県 大分県 宮崎県
    鹿児島県 沖縄県""".split()
)
_WRITTEN = {
    form: name
    for code, name in enumerate(PREFECTURES, 1)
    for form in (name, name if code == 1 else name[:-1], str(code), f"{code:02}", f"JP-{code:02}")
}


def prefecture_named(text: str) -> str | None:
    """From 石川県, 石川, 17 or JP-17."""
    return _WRITTEN.get(text)


def prefecture_opening(address: str) -> str:
    """The prefecture that an address starts with, or nothing."""
    return next((start for start in (address[:3], address[:4]) if _WRITTEN.get(start) == start), "")
