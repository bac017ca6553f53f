import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import ipadic
import pytest
import unidic_lite
from hypothesis import given, settings
from hypothesis import strategies as st
from support import FIXTURES, by_name, cli, exported_rows, mecab, require, split, write

from placedict import ExportError, InputError, Project
from placedict.japanese.dictionary_files import compile_dictionary
from placedict.japanese.readings import spelt_out
from placedict.japanese.text import normalise
from placedict.train.name_uses import measure

ACCEPTED = ["名駅", "ユニバ", "ららぽ", "京都", "USJ", "アキバ", "Kアリ", "日本橋"]
AWKWARD = ["Zepp,Tokyo", '"風"の塔', "Zepp Haneda", "C#館", "=SUM(1)館", "a\\u0041館", "松,竹,梅の館"]
UNCHANGED = [
    "本の中で名を知った番組を見た。",
    "市街地を走る。",
    "一円も持っていない。",
    "ユニバーサルデザイン",
    "東京都に住む",
    "ららぽーとに行く",
    "海老名駅で降りた",
]
WHOLE = {
    "三小牛町に行く": "三小牛町",
    "ららぽ行こ": "ららぽ",
    "ＵＳＪに行く": "ＵＳＪ",
    "ｱｷﾊﾞに行く": "ｱｷﾊﾞ",
    "Kアリに行く": "Kアリ",
    "松ヶ崎杉ケ海道町に住む": "松ヶ崎杉ケ海道町",
    "松ケ崎杉ヶ海道町に住む": "松ケ崎杉ヶ海道町",
    "さいアリで会おう": "さいアリ",
}


@pytest.fixture
def cases(postal):
    for name in ACCEPTED + AWKWARD:
        postal.decide(name, "place")
    postal.decide("さいアリ", "landmark", alias_of="さいたまスーパーアリーナ", reading="さいあり")
    return postal


def check_cases(before, after):
    for text in UNCHANGED:
        assert after(text) == before(text) or after(text)[0] in ("東京都", "ららぽーと"), text
    for text, name in WHOLE.items():
        assert name in after(text), text


@pytest.mark.parametrize(("export_format", "dicdir"), [("unidic", unidic_lite.DICDIR), ("ipadic", ipadic.DICDIR)])
def test_mecab(cases, export_format, dicdir):
    cases.export("out", format=export_format)
    before, after = mecab(None, dicdir), mecab("out", dicdir)
    check_cases(lambda text: split(before, text), lambda text: split(after, text))
    for name in AWKWARD:
        assert name in split(after, f"今日は{name}に行く")
    assert {len(row) for row in exported_rows("out")} == {30 if export_format == "unidic" else 13}
    assert "さいたまスーパーアリーナ" in after("さいアリに行く")[0].feature


def test_ids_columns_and_readings(cases):
    cases.decide("三茶", "place")
    cases.export("out")
    rows, tagger = {row[0]: row for row in exported_rows("out")}, mecab("out")
    assert (rows["三小牛町"][1:3], rows["さいアリ"][1:3]) == (["4792", "4792"], ["4786", "4786"])
    feature = tagger("飛田給に行く")[0].feature
    assert (feature.pos3, feature.kana, feature.lemma, feature.goshu) == ("地名", "トビタキュウ", "飛田給", "固")
    derived = [
        line.split()[0] for line in Path("out/report.txt").read_text("utf-8").splitlines() if line.endswith("derived")
    ]
    assert "三茶" in derived
    assert not {"飛田給", "さいアリ"} & set(derived)
    assert "京都" not in rows


def test_debians_mecab(postal):
    require(shutil.which("mecab"), "MeCab")
    usage = cli("export", "辞書 out").stdout.strip()
    parsed = subprocess.run(f"{usage} -r /dev/null", shell=True, input="三小牛町に行く", capture_output=True, text=True)
    assert parsed.stdout.startswith("三小牛町\tミツコウジマチ")


def test_ids_and_columns_are_read_from_another_unidic(project):
    """A miniature in UniDic 3's layout: 29 columns, and left ids that differ from right ids."""

    def word(surface, left, right, pos, kana, kind):
        spelling = f"{kana},{kana},{surface},{kana},{surface},{kana},固,*,*,*,*,*,*,{kind}"
        return f'{surface},{left},{right},3000,{pos},*,*,{spelling},{kana},{kana},{kana},{kana},"0,1",*,*,77,88\n'

    lexicon = word("札幌", 1, 2, "名詞,固有名詞,地名,一般", "サッポロ", "地名") + word(
        "東芝", 3, 4, "名詞,固有名詞,一般,*", "トウシバ", "固有名"
    )
    write(
        "u3/lex.csv", lexicon + "".join(word(kana, 5, 5, "助詞,格助詞,*,*", "ニ", "助") for kana in "にでのはがをへと")
    )
    write("u3/matrix.def", "6 6\n" + "".join(f"{a} {b} 0\n" for a in range(6) for b in range(6)))
    classes = ["名詞,固有名詞,地名,一般", "名詞,固有名詞,一般,*", "助詞,格助詞,*,*"]
    write("u3/left-id.def", f"5 {classes[2]}\n5 {classes[2]}\n3 {classes[1]}\n1 {classes[0]}\n0 BOS/EOS,*,*,*\n")
    write("u3/char.def", "DEFAULT 0 0 1\nSPACE 0 1 0\n0x0020 SPACE\n")
    write("u3/unk.def", "DEFAULT,5,5,9000,補助記号,一般,*,*,*,*\nSPACE,5,5,9000,空白,*,*,*,*,*\n")
    write("u3/dicrc", "cost-factor = 700\nbos-feature = BOS/EOS\nconfig-charset = utf8\n")
    build = "import fugashi; fugashi.build_dictionary('x -d u3 -o u3 -f utf8 -t utf8')"
    subprocess.run([sys.executable, "-c", build], check=True, capture_output=True)
    project.decide("三茶", "place", reading="サンチャ")
    project.export("out", dicdir="u3")
    (row,) = exported_rows("out")
    assert (len(row), row[1:3], row[23], row[24], row[31]) == (33, ["1", "2"], "地名", "サンチャ", "*")
    assert split(mecab("out", "u3"), "三茶に") == ["三茶", "に"]
    assert project.lint("out/user.csv", dicdir="u3") == []
    with pytest.raises(InputError, match=r"UniDic 3.*--dicdir"):
        project.lint("out/user.csv")


def test_janome(cases):
    import janome.tokenizer

    report = cases.export("out", format="janome")
    assert report.files == ("report.txt", "user.csv")
    before, after = janome.tokenizer.Tokenizer(), eval(report.usage, {"janome": janome})
    check_cases(*(lambda text, one=one: list(one.tokenize(text, wakati=True)) for one in (before, after)))


def test_sudachi(cases):
    import sudachipy

    cases.decide("福井恐竜観光タワー", "landmark")
    usage = cases.export("out", format="sudachi").usage
    before, after = sudachipy.Dictionary().tokenizer(), eval(usage, {"sudachipy": sudachipy}).tokenizer()
    check_cases(*(lambda text, one=one: [word.surface() for word in one.tokenize(text)] for one in (before, after)))
    assert after.tokenize("さいアリに行く")[0].normalized_form() == "さいたまスーパーアリーナ"
    assert [len(after.tokenize("福井恐竜観光タワー", mode)) for mode in "AC"] == [4, 1]
    for name in AWKWARD:
        assert after.tokenize(f"{name}に行く")[0].normalized_form() == name


def test_sudachi_keeps_its_own_long_names_whole(project):
    import sudachipy

    project.ingest(write("places.txt", "能登半島\n"), kind="gazetteer")
    project.decide("都心線", "place")
    usage = project.export("out", format="sudachi").usage
    before, after = sudachipy.Dictionary().tokenizer(), eval(usage, {"sudachipy": sudachipy}).tokenizer()

    def words(tokenizer, text, mode):
        return [(one.surface(), one.part_of_speech(), one.reading_form()) for one in tokenizer.tokenize(text, mode)]

    for mode in "ABC":
        for text in ("能登半島地震から一年", "副都心線に乗る"):
            assert words(after, text, mode) == words(before, text, mode)
    assert [words(one, "能登半島に行く", "C")[0][0] for one in (before, after)] == ["能登", "能登半島"]


def test_kuromoji(cases):
    jars = [
        str(jar)
        for part in ("core", "analyzers-common", "analyzers-kuromoji")
        for jar in Path("/usr/share/java").glob(f"lucene-{part}-8*.jar")
    ]
    require(len(jars) == 3 and shutil.which("javac"), "Lucene 8 and a JDK")
    cases.decide("三茶", "place", alias_of="三軒茶屋, 世田谷")
    cases.export("out", format="kuromoji")
    texts = [*UNCHANGED, *WHOLE]
    command = ["java", "-cp", ":".join(jars), FIXTURES / "lucene" / "Analyse.java", "out"]
    lines = subprocess.run(
        command, input="\n".join(texts), capture_output=True, encoding="utf-8", check=True
    ).stdout.splitlines()
    parses = {text: [parse.split("|") for parse in line.split("\t")] for text, line in zip(texts, lines, strict=True)}
    for text in UNCHANGED:
        assert parses[text][1] == parses[text][0] or parses[text][1][0] == "ららぽーと", text
    assert all(
        WHOLE[text] in parses[text][1] for text in ("ららぽ行こ", "ｱｷﾊﾞに行く", "Kアリに行く", "さいアリで会おう")
    )
    assert parses["三小牛町に行く"][1] == parses["三小牛町に行く"][0]
    assert "スーパー" in "".join(parses["さいアリで会おう"][2])
    surfaces = [row[0] for row in exported_rows("out", "userdict_ja.txt")]
    assert len(surfaces) == len(set(surfaces))
    assert "C#館\tKuromoji cannot load" in Path("out/report.txt").read_text("utf-8")


def test_data_formats(cases):
    cases.ingest(write("sights.csv", "name,lat,lon\n兼六園,36.562,136.663\n"))
    for export_format in ("csv", "jsonl", "geojson", "spacy"):
        cases.export("out", format=export_format)
    with Path("out/places.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = {row["name"] for row in csv.DictReader(file)}
    assert {"'=SUM(1)館", "Zepp,Tokyo", "京都"} <= cells
    assert "一円" not in cells
    documents, patterns = (
        [json.loads(line) for line in Path("out", file).read_text("utf-8").splitlines()]
        for file in ("places.jsonl", "patterns.jsonl")
    )
    assert len(documents) == len(cells)
    assert {"label": "FAC", "pattern": "さいアリ", "id": "さいたまスーパーアリーナ"} in patterns
    features = json.loads(Path("out/places.geojson").read_text("utf-8"))["features"]
    points = {one["properties"]["name"]: one["geometry"] and one["geometry"]["coordinates"] for one in features}
    assert (points["兼六園"], points["三小牛町"]) == ([136.663, 36.562], None)


def test_ordinary_words_are_withheld_explained_and_queued(postal):
    postal.export("out")
    withheld = {"中", "本", "名", "番組", "市街地", "一円"}
    assert not withheld & {row[0] for row in exported_rows("out")}
    assert withheld <= set(postal.review("withheld").names)
    assert "ordinary phrase (一 + 円)" in postal.explain("一円").why
    assert "日本郵便" in Path("out/report.txt").read_text("utf-8")
    postal.decide("市街地", "place")
    postal.export("out")
    assert "市街地" in split(mecab("out"), "今日は市街地に行く")


def test_names_are_withheld_by_how_they_are_used(project):
    listed = ["上戸小学校", "舞浜", "湯の川温泉", "柏戸", "城下町", "中央小学校", "〓山公園"]
    project.ingest(write("places.txt", "\n".join(listed)), kind="gazetteer")
    project.export("out")
    assert {"上戸小学校", "舞浜", "湯の川温泉", "柏戸"} <= {row[0] for row in exported_rows("out")}
    assert "(城下 + 町)" in by_name(project)["城下町"].harm
    assert "was lost" in by_name(project)["〓山公園"].harm
    tagger = mecab("out")
    assert split(tagger, "城下町を歩く") == split(mecab(), "城下町を歩く")
    # A surname is a place only in an address.
    assert [tagger(text)[at].feature.pos3 for text, at in (("金沢市柏戸", -1), ("柏戸さんが来た", 0))] == [
        "地名",
        "人名",
    ]


@pytest.mark.parametrize(("export_format", "dicdir"), [("unidic", unidic_lite.DICDIR), ("ipadic", ipadic.DICDIR)])
def test_a_city_leaves_the_town_after_it_alone(project, export_format, dicdir):
    cities = {"西東京市": "北町", "長崎市": "立山", "大牟田市": "稲荷町", "紀北町": "長島", "南砺市": "高堀"}
    project.ingest(write("cities.txt", "\n".join(["東京都", *cities])), kind="gazetteer")
    project.export("out", format=export_format)
    before, after = mecab(None, dicdir), mecab("out", dicdir)
    for city, town in cities.items():
        if split(before, city + town)[-1] == town:
            assert split(after, city + town) == [city, town]
    assert split(after, "東京都西東京市北町") == ["東京都", "西東京市", "北町"]
    assert "Protective" not in Path("out/report.txt").read_text("utf-8")


def test_accepted_nicknames_fire_only_as_names(project):
    for name in ("ららぽ", "中目"):
        project.decide(name, "place")
    project.export("out")
    tagger = mecab("out")
    assert "ららぽ" in split(tagger, "駅からららぽ行く")
    assert "中目" in split(tagger, "中目で飲む")
    assert split(tagger, "会議中目を閉じた") == split(mecab(), "会議中目を閉じた")


def test_review_shows_the_reading_that_is_exported(project):
    project.ingest(write("towns.csv", "name,reading\nあいの里一条,アイノサト１ジョウ\n篠ノ井布施高田,\n南生田中町,\n"))
    project.export("out")
    exported = {row[0]: row[21] for row in exported_rows("out")}
    assert exported["あいの里一条"] == "アイノサトイチジョウ"
    assert "篠ﾉ井布施高田" in split(mecab("out"), "長野市篠ﾉ井布施高田")
    for name in by_name(project):
        shown = project.explain(name)
        assert (shown.record.reading or shown.derived_reading) == exported[name]
    assert project.explain("北一条西").record.reading == "キタイチジョウニシ"


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("キタ18チョウメ", "キタジュウハッチョウメ"),
        ("ミナミ24ジョウ", "ミナミニジュウヨジョウ"),
        ("ニシ10セン6ク", "ニシジュッセンロック"),
        ("300バンチ", "サンビャクバンチ"),
        ("1バン07", "イチバンゼロナナ"),
    ],
)
def test_numbers_in_readings(written, spoken):
    assert spelt_out(written) == spoken


def test_uses_are_measured_with_the_recogniser():
    texts = ["舞浜駅で降りて舞浜に泊まる。\n城下町を歩く。\n市立長野中学校に通う。"]
    uses = measure(["舞浜", "城下町", "立長", "札幌"], texts)
    assert uses["舞浜"].as_place > 0
    assert (uses["城下町"], uses["立長"], uses.get("札幌")) == ((0, 1, 0), (0, 0, 1), None)


def test_a_city_does_not_take_the_start_of_the_next_word(postal):
    postal.export("out")
    tagger = mecab("out")
    assert split(tagger, "金沢市に住む")[0] == "金沢市"
    for text in ("金沢市長の話", "石川県立高校", "金沢市民の声"):
        assert split(tagger, text) == split(mecab(), text)


def test_a_ward_leaves_its_mayor_whole_when_the_town_inside_it_is_withheld(project):
    project.ingest(write("areas.csv", "name,kind\n青葉区,ward\n青葉,town\n"), kind="gazetteer")
    project.export("out")
    assert by_name(project)["青葉"].harm
    assert split(mecab("out"), "青葉区に住む")[0] == "青葉区"
    assert "区長" in split(mecab("out"), "、青葉区長の話")


def test_an_entry_that_cuts_words_in_the_corpus_is_withheld(project):
    project.ingest(write("towns.txt", "四方木\n三小牛町\n"), kind="gazetteer")
    assert project.export("out").names == 2
    project.ingest(write("posts.txt", "当初は四方木立坑を掘った。\n内緒だが四方木工区で働いた。\n"), kind="corpus")
    assert project.export("out").names == 1
    assert by_name(project)["四方木"].harm in ("it cuts 木立 in the corpus", "it cuts 木工 in the corpus")
    assert "内緒" not in Path("out/report.txt").read_text("utf-8")


def test_a_long_name_may_end_inside_a_run_of_unknown_katakana(project):
    project.ingest(write("sights.txt", "あべのハルカス\n"), kind="gazetteer")
    project.ingest(write("posts.txt", "昼はあべのハルカスダイニングで食べた。\n"), kind="corpus")
    assert project.export("out").names == 1
    assert "あべのハルカス" in split(mecab("out"), "昼はあべのハルカスダイニングで食べた。")


def test_many_sites_give_one_row(project):
    project.ingest(
        write("shrines.csv", "name,lat,lon\n" + "".join(f"八幡神社,{30 + n / 30},135\n" for n in range(300)))
    )
    project.export("out")
    assert [row[0] for row in exported_rows("out")] == ["八幡神社"]


def test_a_spelling_that_is_ordinary_language_gets_no_row(project):
    project.ingest(write("towns.txt", "五ケ所\n三小牛町\n"), kind="gazetteer")
    project.export("out")
    assert "五ヶ所" not in {row[0] for row in exported_rows("out")}


def test_a_listed_landmark_may_be_made_of_common_words(project):
    project.ingest(write("places.txt", "ミッドタウン・タワー\nコミュニティセンター\n"), kind="gazetteer")
    project.score()
    assert {name: record.reason for name, record in by_name(project).items()} == {
        "ミッドタウン・タワー": "gazetteer",
        "コミュニティセンター": "withheld",
    }


def test_a_rare_kanji_from_a_shift_jis_file_is_exported_and_passes_our_own_checks(project):
    project.ingest(write("places.txt", "\ue000橋記念会館\n三小牛町\n", "cp932"), kind="gazetteer")
    project.export("out")
    assert project.lint("out/user.csv") == []
    assert [change.entry for change in project.diff("out", ["\ue000橋記念会館に行く"])] == ["\ue000橋記念会館"]


def test_a_rejected_spelling_stays_out(project):
    project.decide("松ケ崎杉ケ海道町", "place")
    project.decide("松ヶ崎杉ヶ海道町", "reject")
    project.export("out")
    assert "松ヶ崎杉ヶ海道町" not in {row[0] for row in exported_rows("out")}


def test_profiles_and_auto(discovered):
    def names(**options):
        discovered.export("out", format="jsonl", **options)
        return {json.loads(line)["name"] for line in Path("out/places.jsonl").read_text("utf-8").splitlines()}

    added = names(auto=True) - names()
    assert added & {"さいアリ", "シモキタ", "ニコタマ"}
    assert all(discovered.explain(name).record.sure_place for name in added)
    assert "横浜スタジアム" in names(profile="landmarks") < names()
    assert "金沢市" not in names(profile="landmarks")


def test_a_sudachi_export_is_read_back_without_its_parts(cases):
    cases.export("out", format="sudachi")
    rows = [line.split(",") for line in Path("out/user.csv").read_text("utf-8").splitlines()]
    parts = {row[4] for row in rows if row[1] == "-1"} - {row[4] for row in rows if row[1] != "-1"}
    other = Project("other.db")
    other.ingest("out/user.csv")
    names = {one.name for one in other.names()}
    assert parts and names and not parts & names


@pytest.mark.parametrize("export_format", ["unidic", "sudachi", "kuromoji"])
def test_the_same_store_gives_the_same_bytes(cases, export_format):
    files = cases.export("one", format=export_format).files
    cli("export", "other", "--format", export_format)
    assert [Path("one", file).read_bytes() for file in files] == [Path("other", file).read_bytes() for file in files]


def test_nothing_to_export_leaves_the_earlier_files(project):
    project.decide("三茶", "place")
    project.export("out")
    before = Path("out/user.dic").read_bytes()
    project.decide("三茶", "reject")
    with pytest.raises(ExportError, match="nothing to export"):
        project.export("out")
    assert Path("out/user.dic").read_bytes() == before


def test_a_running_tagger_is_not_disturbed(postal):
    postal.export("out")
    running = mecab("out")
    assert postal.export("out").unchanged
    postal.decide("三小牛町", "reject")
    postal.export("out")
    assert split(running, "三小牛町") == ["三小牛町"] != split(mecab("out"), "三小牛町")


def test_a_bad_row_cannot_end_the_process():
    with pytest.raises(ExportError, match="could not compile"):
        compile_dictionary(write("bad.csv", "a,b\n"), Path("bad.dic"), Path(unidic_lite.DICDIR))


@settings(max_examples=8)
@given(
    st.sets(
        st.text('三茶駅ケアリさいｱZ1 ,"#=😀𠮷', min_size=2, max_size=200).map(normalise).filter(bool),
        min_size=1,
        max_size=12,
    )
)
def test_every_accepted_name_loads_or_is_withheld_with_a_reason(tmp_path_factory, names):
    folder = tmp_path_factory.mktemp("property")
    project = Project(folder / "placedict.db")
    for name in {*names, "三小牛町"}:
        project.decide(name, "place")
    project.export(folder)
    tagger, report = mecab(folder), (folder / "report.txt").read_text("utf-8")
    for name in names:
        assert name in split(tagger, f"、{name}の近く") or f"  {name}\t" in report


@pytest.mark.parametrize("is_accepted", [False, True])
def test_a_clipped_name_does_not_cut_its_formal_name_in_search(project, is_accepted):
    project.ingest(write("a.csv", "name,alias,lat,lon\n横浜スタジアム,横浜スタ,35.44,139.64\n"))
    project.decide("さいアリ", "place")
    if is_accepted:
        project.decide("横浜スタ", "place")
    project.export("out", format="kuromoji")
    assert not [change for change in project.diff("out", ["明日は横浜スタジアムに行く"]) if "ジアム" in change.after]
    assert "横浜スタジアム, 横浜スタ" in Path("out/synonyms.txt").read_text(encoding="utf-8")


def test_a_rejected_spelling_gets_no_spacy_pattern(project):
    project.decide("緑ケ丘ひかり公園", "place")
    project.decide("緑ヶ丘ひかり公園", "reject")
    project.export("out", format="spacy")
    patterns = Path("out/patterns.jsonl").read_text(encoding="utf-8")
    assert ("緑ケ丘" in patterns, "緑ヶ丘" in patterns) == (True, False)
