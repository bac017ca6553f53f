import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from placedict.japanese.mecab import unidic
from placedict.japanese.offsets import folded, with_offsets
from placedict.japanese.spellings import spellings
from placedict.japanese.text import (
    JAPANESE_CHARACTER,
    as_reading,
    from_spreadsheet,
    json_safe,
    normalise,
    normalise_all,
    printable,
    spreadsheet_safe,
)
from placedict.numeric.geo import distance_km, distinct_sites
from placedict.store.cowords import sample_cowords

TRICKY = "ｱｷﾊﾞﾊﾟﾞﾟか\u3099㈱㍿ＵＳＪİ 　\t\n\r\0\x1b\u200b\ufeff\u2028\ud800e\u0301東京𠮷😀=\"',"
texts = st.text(st.sampled_from(TRICKY) | st.characters(), max_size=30)


@pytest.mark.parametrize(
    ("written", "stored"),
    [(" ＵＳＪ ", "USJ"), ("ｱｷﾊﾞ", "アキバ"), ("Zepp　 Tokyo", "Zepp Tokyo"), ("\ufeff三\u200b茶\0", "三茶")],
)
def test_normalise(written, stored):
    assert normalise(written) == stored


@given(texts)
def test_normalising_twice_changes_nothing(text):
    assert normalise(normalise(text)) == normalise(text)
    assert not set(normalise(text)) & set("\t\n\0\x1b")


@given(st.lists(texts | st.just("a|b"), max_size=4))
def test_normalising_many_at_once_is_the_same(many):
    assert normalise_all(many) == [normalise(text) for text in many]


@pytest.mark.parametrize(
    ("written", "reading"),
    [
        ("さっぽろし ちゅうおうく", "サッポロシチュウオウク"),
        ("ﾄﾋﾞﾀｷｭｳ", "トビタキュウ"),
        ("東京", None),
        ("Tokyo", None),
    ],
)
def test_readings(written, reading):
    assert as_reading(written) == reading


@given(texts)
def test_offsets_lead_back_to_the_same_text(text):
    normal, offsets = with_offsets(text)
    assert len(offsets) == len(normal) + 1 == len(folded(normal)) + 1
    assert list(offsets) == sorted(offsets)
    for at in range(len(normal)):
        if at == 0 or offsets[at] != offsets[at - 1]:
            assert with_offsets(text[offsets[at] :])[0] == normal[at:]


@given(st.text("ｱｷﾊﾞﾟか\u3099㈱ＵＳＪ東京", max_size=12))
def test_text_is_matched_in_nfkc(text):
    assert with_offsets(text)[0] == unicodedata.normalize("NFKC", text)


@given(texts)
def test_mecab_keeps_every_offset(text):
    for token in unidic().tokens(text):
        assert text[token.start : token.end] == token.surface


@pytest.mark.parametrize("text", ["a1" * 150_000, "東京\0" * 3_000, " " * 80_000, "\ud800"], ids=len)
def test_text_that_breaks_mecab_is_read_to_its_end(text):
    last = unidic().tokens(text + "。金沢")[-1]
    assert (last.surface, last.end) == ("金沢", len(text) + 3)


@given(texts)
def test_text_stays_text(text):
    assert "\x1b" not in printable(text)
    assert from_spreadsheet(spreadsheet_safe(text)) == text
    assert not spreadsheet_safe(text).startswith(("=", "+", "-", "@"))
    line = json_safe(json.dumps(text.replace("\ud800", ""), ensure_ascii=False))
    assert len(line.splitlines()) == 1
    assert json.loads(line) == text.replace("\ud800", "")


def test_spellings():
    assert {"USJ", "usj", "ＵＳＪ"} <= set(spellings("USJ"))
    assert spellings("アキバ") == ["アキバ", "ｱｷﾊﾞ"]
    assert set(spellings("自由ケ丘")) == {"自由ケ丘", "自由ヶ丘", "自由が丘"}
    assert "月が瀬" not in spellings("月ヶ瀬")


@given(st.lists(st.text("あいうえお", min_size=1, max_size=3)), st.integers(0, 30))
def test_coword_samples_merge_exactly(words, cut):
    parts = sample_cowords("三茶", words[:cut]) + sample_cowords("三茶", words[cut:])
    assert sample_cowords("三茶", parts) == sample_cowords("三茶", reversed(words))


def test_distances():
    tokyo, osaka = (35.681, 139.767), (34.702, 135.496)
    assert distance_km(tokyo, osaka) == pytest.approx(403, abs=2)
    assert len(distinct_sites([tokyo, (35.682, 139.765), osaka])) == 2


def test_hangul_is_not_kanji():
    assert [bool(JAPANESE_CHARACTER.match(one)) for one in "서울﨑𠮷"] == [False, False, True, True]
