"""Every benchmark, each beside its peer, as rows of a Markdown table.

python tests/benchmarks/run.py DATA_FOLDER [--only NAME ...] [--large] [--ginza PYTHON]
"""

import argparse
import json
import os
import shutil
import sys
from pathlib import Path

import inputs
import numpy as np
from harness import BIN, api, cli, measure, peer, removing, report, versus
from review_latency import measure_review

from placedict import NameFilter, Project
from placedict.demo import SAMPLES
from placedict.ingest.standalone import read_labels
from placedict.numeric.metrics import quality
from placedict.records import Origin

GAZETTEERS = ("postal/ken_all.zip", "gazetteers/geonlp_ksj-station-N02.csv", "gazetteers/localgovjp-utf8.csv")


def fresh(name, *files, kind=None):
    Path(name).unlink(missing_ok=True)
    Project(name).ingest(*files, kind=kind)
    return name


def listed_names(store):
    return inputs.write_lines(
        "known.txt", (one.name for one in Project(store).names(NameFilter(origin=Origin.GAZETTEER)))
    )


def startup(options):
    ours, theirs = cli("--help", repeat=10), measure(sys.executable, "-c", "import typer", repeat=10)
    report(
        "`--help`",
        f"{ours.seconds:.3f} s",
        f"importing typer: {theirs.seconds:.3f} s; we take {ours.seconds / theirs.seconds:.1f}x that",
    )
    report("`demo`", cli("demo", before=lambda: shutil.rmtree("placedict-demo", ignore_errors=True)))


def ingest(options):
    files = {"a few rows": SAMPLES / "postal.csv", "national file": inputs.postal(options.data, 1)}
    if options.large:
        files["ten times that (simulated)"] = inputs.postal(options.data, 10)
    for size, file in files.items():
        again = {"repeat": 1 if "ten" in size else 3, "before": removing("i.db")}
        ours = cli("ingest", file, "--db", "i.db", **again)
        encoding = "utf-8" if "few" in size else "cp932"
        theirs = measure(
            BIN / "sqlite-utils", "insert", "i.db", "t", file, "--csv", "--no-headers", "--encoding", encoding, **again
        )
        report(f"`ingest`, postal, {size}", ours, versus("`sqlite-utils insert --csv`", theirs, ours))
    report("`Project.ingest`, national file", api("Project('i.db').ingest('postal1.csv')", before=removing("i.db")))
    shelters = options.data / "gazetteers/gsi_shelters.tsv.gz"
    report("`ingest`, 197,160 shelters", cli("ingest", shelters, "--db", "i.db", before=removing("i.db")))


def queries(options):
    for count in (3_000_000, 30_000_000)[: 1 + options.large]:
        run = cli(
            "ingest", inputs.queries(options.data, count), "--as", "queries", "--db", "q.db", before=removing("q.db")
        )
        report(f"`ingest`, {count:,} simulated queries", run)


def discover(options):
    def store(corpus):
        Project(fresh("d.db", *(options.data / file for file in GAZETTEERS))).ingest(corpus, kind="corpus")
        return "d.db"

    informal = inputs.write_lines("informal.txt", inputs.text_lines(options.data / "text/informal"))
    for name, corpus in (("informal text", informal), ("all text", inputs.corpus(options.data, 1))):
        ours = cli("discover", "--db", store(corpus))
        theirs = peer("plain_discovery", corpus, listed_names("d.db"))
        report(
            f"`discover`, {name}, {Path(corpus).stat().st_size / 1e6:.0f} MB",
            ours,
            versus("the plain recipe", theirs, ours),
        )
    report("`Project.discover`, sample posts", api(f"Project({store(SAMPLES / 'invented_posts.txt')!r}).discover()"))


def discover_large(options):
    store = fresh("d.db", *(options.data / file for file in GAZETTEERS), inputs.corpus(options.data, 10))
    report("`discover`, ten times all text (simulated)", cli("discover", "--db", store))


def score(options):
    if not Path("bert-base/model.onnx").exists():
        peer("make_bert_base", options.data / "landmarks/train.tsv", "bert-base")
    labelled = read_labels(options.data / "landmarks/test.tsv")
    test = inputs.write_lines("test.txt", (one.name for one in labelled))
    torch_rate = float(
        peer("torch_bert", "bert-base", inputs.write_lines("some.txt", (one.name for one in labelled[:2_000]))).output
    )
    report("transformers, BERT-base, 2,000 test names", f"{torch_rate:,.0f} names/s")
    real = [name for split in ("train", "valid", "test") for name in inputs.label_names(options.data, split)]
    lists = {"the 10,000 test names": test, "all 76,345 labelled names": inputs.write_lines("real.txt", real)}
    if options.large:
        lists["a million simulated names"] = inputs.names(options.data, 1_000_000)
    for name, file in lists.items():
        run = cli("score", "--db", fresh("s.db", file, kind="names"))
        rate = Project("s.db").status().scored / run.seconds
        report(f"`score`, shipped model, {name}", run, f"{rate:,.0f} names/s; {rate / torch_rate:.0f}x transformers")
    report("`Project.score`, the test names", api(f"Project({fresh('s.db', test, kind='names')!r}).score()"))
    onnx_rate = float(peer("plain_onnx_bert", "bert-base", test).output)
    run = cli("score", "--model", "bert-base", "--db", fresh("s.db", test, kind="names"))
    verdicts, labels = {one.name: one.is_landmark for one in Project("s.db").names()}, [one.label for one in labelled]
    ours, plain = (
        quality(labels, [verdicts[one.name] for one in labelled]),
        quality(labels, np.load("logits.npy").argmax(1) == 1),
    )
    rate = len(labelled) / run.seconds
    beside = f"{rate / torch_rate:.1f}x transformers; {rate / onnx_rate:.1f}x its plain ONNX export"
    beside += f"; F1 {ours.f1} against {plain.f1}"
    report("`score`, that BERT-base, the test names", run, beside)


def export(options):
    store = fresh("e.db", inputs.postal(options.data, 1))
    ours, dump = cli("export", "out", "--db", store), peer("dump_into_mecab", listed_names(store))
    report("`export`, national file", ours, f"an unchecked dump: {dump}")
    for export_format in ("ipadic", "sudachi", "kuromoji"):
        report(
            f"`export --format {export_format}`", cli("export", export_format, "--format", export_format, "--db", store)
        )
    report("`Project.export`, national file", api("Project('e.db').export('again')"))
    report("`export`, a few rows", cli("export", "few", "--db", fresh("e.db", SAMPLES / "postal.csv")))
    first = cli("build", "postal1.csv", "--out", "built", "--db", "b.db", before=removing("b.db"))
    report(
        "`build`, national file",
        first,
        f"again, with nothing changed: {cli('build', 'postal1.csv', '--out', 'built', '--db', 'b.db')}",
    )
    if options.large:
        report(
            "`export`, ten times the national file (simulated)",
            cli("export", "ten", "--db", fresh("e.db", inputs.postal(options.data, 10))),
        )


def whole_job(options):
    """Every stage on real data of a heavier kind: most of these names are long, and many have notes."""
    gazetteers = [options.data / file for file in (*GAZETTEERS[:2], "gazetteers/gsi_shelters.tsv.gz")]
    run = cli("ingest", *gazetteers, "--db", "j.db", before=removing("j.db"))
    report("`ingest`, postal file, stations and shelters", run)
    Project("j.db").ingest(*sorted((options.data / "text/informal").glob("*_survey.txt.xz")), kind="corpus")
    for command in (["discover"], ["score"], ["export", "job"], ["export", "job-sudachi", "--format", "sudachi"]):
        report(f"then, with the surveys, `{' '.join(command)}`", cli(*command, "--db", "j.db"))


def tag(options):
    store, lines = (
        fresh("t.db", *(options.data / file for file in GAZETTEERS)),
        inputs.text_lines(options.data / "text/formal"),
    )
    with (options.data / "annotated/gsd_test.jsonl").open(encoding="utf-8") as file:
        sentences = inputs.write_lines("gsd.txt", (json.loads(line)["text"] for line in file))
    ginza = float(peer("ginza", sentences, python=options.ginza).output) if options.ginza else None
    report("`tag`, one line", cli("tag", inputs.write_lines("line.txt", ["東京に行く"]), "--db", store, repeat=3))
    for some in (lines[::10], lines)[: 1 + options.large]:
        run, length = cli("tag", inputs.write_lines("text.txt", some), "--json", "--db", store), sum(map(len, some))
        beside = f"; GiNZA {ginza:,.0f}, so {length / run.seconds / ginza:.0f}x" if ginza else ""
        report(
            f"`tag --json`, {length / 1e6:.1f} million characters",
            run,
            f"{length / run.seconds:,.0f} characters/s{beside}",
        )
    run = api("for _ in Project('t.db').tag(open('gsd.txt', encoding='utf-8').read().splitlines()): pass")
    report("`Project.tag`, 1,050 sentences", run)


def count(options):
    for texts in (100_000, 1_000_000)[: 1 + options.large]:
        file = inputs.survey(options.data, texts)
        run = cli("count", file, "--by", "date", "--out", "counted")
        report(f"`count --by`, {texts:,} survey answers", run, versus("`tag --json`", cli("tag", file, "--json"), run))


def look(options):
    """list, explain, status and review."""
    stores = {"national file": fresh("l.db", inputs.postal(options.data, 1))}
    if options.large:
        stores["a million simulated names"] = fresh("million.db", inputs.names(options.data, 1_000_000), kind="names")
    for size, store in stores.items():
        Project(store).score()
        name = next(Project(store).names()).name
        dump = measure(BIN / "sqlite-utils", "rows", store, "names", "--nl")
        report(
            f"`list --json`, {size}",
            cli("list", "--json", "--db", store),
            f"`sqlite-utils rows`, one table and no rule: {dump}",
        )
        report(f"`Project.names`, {size}", api(f"for _ in Project({store!r}).names(): pass"))
        report(
            f"`explain`, {size}",
            cli("explain", name, "--db", store, repeat=3),
            f"`Project.explain`: {api(f'Project({store!r}).explain({name!r})')}",
        )
        report(f"`status`, {size}", cli("status", "--db", store))
        report(f"`review`, {size}", measure_review(store))


BENCHMARKS = {
    one.__name__: one
    for one in (startup, ingest, queries, discover, discover_large, score, export, whole_job, tag, count, look)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=lambda path: Path(path).resolve())
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS)
    parser.add_argument("--large", action="store_true", help="also ten times the real sizes")
    parser.add_argument("--ginza", help="the Python of another environment, with ja-ginza: it needs an older Sudachi")
    parser.add_argument("--work", type=Path, default=Path("build/benchmarks"), help="for inputs and stores")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    os.chdir(arguments.work)
    print("| task | placedict | beside |\n|---|---|---|")
    for chosen in arguments.only or [name for name in BENCHMARKS if arguments.large or name != "discover_large"]:
        BENCHMARKS[chosen](arguments)
