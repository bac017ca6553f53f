"""Files that placedict did not write, or that somebody edited, are never lost."""

import shutil
from pathlib import Path

import pytest
from support import IS_WINDOWS, write

from placedict import ExportError, Project, StoreError
from placedict.demo import run_demo
from placedict.files import outputs
from placedict.files.text_files import OUTPUT_RECORD

ROW = "ぴえん,1285,1285,3000,名詞,一般,*,*,*,*,ぴえん,ピエン,ピエン\n"


def contents(folder):
    return {file.as_posix(): file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


def as_made_by_the_first_release(folder):
    """It wrote the same files, and no record of them."""
    Path(folder, OUTPUT_RECORD).unlink()


@pytest.mark.parametrize(
    ("file", "export_format"),
    [("user.csv", "unidic"), ("user.dic", "unidic"), ("synonyms.txt", "kuromoji"), ("report.txt", "csv")],
)
def test_a_hand_made_file_stops_an_export(postal, file, export_format):
    write(f"dic/{file}", ROW)
    with pytest.raises(ExportError, match=f"{file}.*another folder, or rename it"):
        postal.export("dic", format=export_format)
    assert contents("dic") == {f"dic/{file}": ROW.encode()}
    Path("dic", file).rename("dic/mine")
    assert postal.export("dic", format=export_format).rows


def test_other_files_are_not_in_the_way(postal):
    write("dic/synonyms.txt", "三茶, 三軒茶屋\n")
    postal.export("dic")
    assert Path("dic/synonyms.txt").read_text(encoding="utf-8") == "三茶, 三軒茶屋\n"


@pytest.mark.parametrize("recorded", [True, False])
def test_an_edited_export_is_kept(postal, recorded):
    postal.export("dic")
    if not recorded:
        as_made_by_the_first_release("dic")
    write("dic/user.csv", Path("dic/user.csv").read_bytes() + ROW.encode())
    before = contents("dic")
    with pytest.raises(ExportError, match=r"user\.csv"):
        postal.export("dic")
    assert contents("dic") == before


@pytest.mark.parametrize("recorded", [True, False])
def test_an_untouched_export_is_replaced_without_fuss(postal, recorded):
    postal.export("dic")
    if not recorded:
        as_made_by_the_first_release("dic")
    postal.decide("さいアリ", "place")
    assert not postal.export("dic").notes
    assert "さいアリ" in Path("dic/user.csv").read_text(encoding="utf-8")
    assert len(contents("dic")) == 4


def test_a_script_that_exports_several_formats_keeps_working_and_loses_no_edit(postal):
    formats = ("unidic", "kuromoji", "csv", "geojson", "jsonl", "spacy")
    for export_format in formats:
        postal.export("dic", format=export_format)
    as_made_by_the_first_release("dic")
    write("dic/synonyms.txt", "手書き, てがき\n")
    postal.decide("さいアリ", "place")
    notes = [note for export_format in formats for note in postal.export("dic", format=export_format).notes]
    assert any("synonyms.txt" in note for note in notes)
    assert Path("dic/earlier-export/synonyms.txt").read_text(encoding="utf-8") == "手書き, てがき\n"
    postal.decide("ハマスタ", "place")
    assert not any(postal.export("dic", format=export_format).notes for export_format in formats)


def test_the_folder_knows_its_files_without_the_store(postal):
    postal.export("dic")
    other = Project("other.db")
    other.decide("さいアリ", "place")
    assert other.export(shutil.move("dic", "moved")).rows


@pytest.mark.parametrize(
    ("source", "content", "export_format"),
    [
        ("places.csv", "name,lat,lon\n兼六園,36.562,136.663\n", "csv"),
        ("user.csv", ROW + ROW.replace("ぴえん", "三小牛町").replace("一般,*", "固有名詞,地域"), "unidic"),
    ],
    ids=["list", "dictionary"],
)
def test_a_source_is_not_overwritten(project, source, content, export_format):
    project.ingest(write(source, content))
    with pytest.raises(ExportError, match=source):
        project.export(".", format=export_format)
    assert Path(source).read_text(encoding="utf-8") == content


def test_any_files_can_be_written_and_keep_their_mode():
    outputs.write_outputs(Path("out"), [write("report.html", "1")])
    Path("out/report.html").chmod(0o600)
    outputs.check_room(Path("out"), ["report.html"])
    outputs.write_outputs(Path("out"), [write("report.html", "2")])
    assert Path("out/report.html").read_text("utf-8") == "2"
    assert IS_WINDOWS or Path("out/report.html").stat().st_mode & 0o777 == 0o600
    write("out/report.html", "mine")
    with pytest.raises(ExportError, match="was edited"):
        outputs.check_room(Path("out"), ["report.html"])


def test_the_demo_stays_out_of_a_real_store(project):
    project.ingest(write("places.csv", "name,lat,lon\n兼六園,36.562,136.663\n"))
    with pytest.raises(StoreError, match="a store of your own"):
        run_demo(Path())
    assert len(project.sources()) == 1
