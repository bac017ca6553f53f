"""What is timed: each command on a small input, a large real one, and one of ten times that size, mostly simulated."""

import json
import shutil
import sys
import threading
import zipfile
from dataclasses import dataclass
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import inputs
import numpy as np
from harness import PLACEDICT, SQLITE_UTILS, Run, copying, measure, peer, removing
from peers import BERT_BASE, lines_of
from review_latency import measure_review
from table import Table

from placedict import NameFilter, Project
from placedict.demo import SAMPLES
from placedict.ingest.standalone import read_labels
from placedict.numeric.metrics import quality
from placedict.records import Origin

SIZES = ("small", "large", "tenfold")
GAZETTEERS = ("postal/ken_all.zip", "gazetteers/geonlp_ksj-station-N02.csv", "gazetteers/localgovjp-utf8.csv")
NATIONAL, MILLION = "national postal file", "a million names (simulated)"


@dataclass(frozen=True)
class Bench:
    data: Path
    size: str
    ginza: str | None
    table: Table

    def pick(self, *by_size):
        return by_size[SIZES.index(self.size)]

    @property
    def gazetteers(self):
        return [self.data / file for file in GAZETTEERS]

    def postal(self):
        given = self.pick("30 postal rows", NATIONAL, "ten times the postal file (simulated)")
        return given, str(SAMPLES / "postal.csv") if self.size == "small" else inputs.postal(
            self.data, self.pick(0, 1, 10)
        )

    def scored_store(self):
        return self.pick("the samples", NATIONAL, MILLION), _scored_store(self.data, self.size)

    def formal_text(self):
        lines = ["東京に行く"] if self.size == "small" else inputs.text_lines(self.data / "text/formal")
        lines = lines[:: self.pick(1, 10, 1)]
        length = sum(map(len, lines))
        given = "one line" if self.size == "small" else f"{length / 1e6:.1f} million characters"
        return given, inputs.write_lines("text.txt", lines), length


def fresh(name, *files, kind=None):
    Path(name).unlink(missing_ok=True)
    Project(name).ingest(*files, kind=kind)
    return name


_scored = {}


def _scored_store(data, size):
    if size not in _scored:
        if size == "tenfold":
            store = fresh("tenfold.db", inputs.names(data, 1_000_000), kind="names")
        elif size == "large":
            store = fresh("large.db", inputs.postal(data, 1))
        else:
            store = fresh("small.db", *(SAMPLES / file for file in ("postal.csv", "places.csv", "invented_posts.txt")))
            Project(store).discover()
        Project(store).score()
        _scored[size] = store
    return _scored[size]


def listed_names(store):
    names = Project(store).names(NameFilter(origin=Origin.GAZETTEER))
    return inputs.write_lines("known.txt", (one.name for one in names))


def start(bench):
    if bench.size == "small":
        bench.table.add(
            "`--help`", "", ["--help"], peer=("`import typer`", lambda: measure(sys.executable, "-c", "import typer"))
        )
        statement = "from placedict.demo import Path, run_demo; run_demo(Path('demo'))"
        bench.table.add("`demo`", "the samples", ["demo", "demo"], statement, before=removing("demo"))


def ingest(bench):
    def add(given, file, *insert_options):
        insert = partial(measure, *SQLITE_UTILS, "insert", "i.db", "t", file, *insert_options, before=removing("i.db"))
        theirs = ("`sqlite-utils insert`", insert) if insert_options else None
        statement = f"Project('i.db').ingest({str(file)!r})"
        bench.table.add("`ingest`", given, ["ingest", file, "--db", "i.db"], statement, theirs, before=removing("i.db"))

    add(*bench.postal(), "--csv", "--no-headers", "--encoding", bench.pick("utf-8", "cp932", "cp932"))
    if bench.size == "small":
        add("27 places under headings", SAMPLES / "places.csv", "--csv")
    elif bench.size == "large":
        add("197,160 shelters", bench.data / "gazetteers/gsi_shelters.tsv.gz")


def queries(bench):
    count = bench.pick(1_000, 3_000_000, 30_000_000)
    log = inputs.queries(bench.data, count)
    arguments, statement = (
        ["ingest", log, "--as", "queries", "--db", "q.db"],
        f"Project('q.db').ingest({log!r}, kind='queries')",
    )
    bench.table.add("`ingest`", f"{count:,} queries (simulated)", arguments, statement, before=removing("q.db"))


def get(bench):
    """From a mirror on this machine, so the network's time is left out."""
    given, file = bench.postal()
    Path("mirror").mkdir(exist_ok=True)
    with zipfile.ZipFile("mirror/utf_ken_all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(file, "ken_all.csv")

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory="mirror")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        arguments, statement = (
            ["get", "postal", "--mirror", url, "--db", "g.db"],
            f"Project('g.db').get('postal', mirror={url!r})",
        )
        bench.table.add("`get`", given, arguments, statement, before=removing("g.db", "downloads"))
        server.shutdown()


def discover(bench):
    if bench.size == "small":
        given, corpus = "the sample posts (simulated)", SAMPLES / "invented_posts.txt"
    elif bench.size == "large":
        given, corpus = "informal text, 63 MB", inputs.corpus(bench.data, 1)
    else:
        given, corpus = "ten times that (simulated)", inputs.corpus(bench.data, 10)
    Project(fresh("undiscovered.db", *bench.gazetteers)).ingest(corpus, kind="corpus")
    published = ("the published method", lambda: peer("plain_discovery", corpus, listed_names("undiscovered.db")))
    add, before = bench.table.add, copying("undiscovered.db", "d.db")
    add("`discover`", given, ["discover", "--db", "d.db"], "Project('d.db').discover()", published, before=before)
    word = bench.pick("三茶", "東京", "東京")
    add("`similar`", given, ["similar", word, "--db", "d.db"], f"Project('d.db').similar({word!r})")
    add("`clusters`", given, ["clusters", "--db", "d.db"], "Project('d.db').clusters()")


@cache
def _names_a_second(data, model):
    return float(
        peer("torch_bert", model, inputs.write_lines("some.txt", inputs.label_names(data, "test")[:2_000])).output
    )


def score(bench):
    count = bench.pick(10_000, 76_345, 1_000_000)
    real = [name for split in ("test", "valid", "train") for name in inputs.label_names(bench.data, split)]
    file = inputs.names(bench.data, count) if count > len(real) else inputs.write_lines("real.txt", real[:count])
    store = f"scored-{bench.size}.db"
    bench.table.add(
        "`score`",
        MILLION if count > len(real) else f"{count:,} names",
        ["score", "--db", store],
        f"Project({store!r}).score()",
        ("BERT-base", lambda: Run(count / _names_a_second(bench.data, BERT_BASE))),
        before=copying(fresh("unscored.db", file, kind="names"), store),
    )
    if bench.size == "tenfold":
        _scored[bench.size] = store


def own_model(bench):
    """A user's BERT-base. Making it takes some minutes, once."""
    if bench.size != "small":
        return
    if not Path("bert-base/model.onnx").exists():
        peer("make_bert_base", bench.data / "landmarks/train.tsv", "bert-base")
    labelled = read_labels(bench.data / "landmarks/test.tsv")
    file = inputs.write_lines("test.txt", (one.name for one in labelled))
    before = copying(fresh("unscored.db", file, kind="names"), "s.db")
    onnx_rate = float(peer("plain_onnx_bert", "bert-base", file).output)
    for name, rate in (
        ("transformers", _names_a_second(bench.data, "bert-base")),
        ("its plain ONNX export", onnx_rate),
    ):
        arguments, theirs = (
            ["score", "--model", "bert-base", "--db", "s.db"],
            (name, partial(Run, len(labelled) / rate)),
        )
        bench.table.add("`score --model`", "10,000 names, BERT-base", arguments, peer=theirs, before=before)
    verdicts, labels = {one.name: one.is_landmark for one in Project("s.db").names()}, [one.label for one in labelled]
    ours, plain = [verdicts[one.name] for one in labelled], np.load("logits.npy").argmax(1) == 1
    print(f"F1 {quality(labels, ours).f1}; of the plain export, {quality(labels, plain).f1}", file=sys.stderr)


def train(bench):
    count = bench.pick(500, 5_000, 50_000)
    file = inputs.write_lines("labels.tsv", lines_of(bench.data / "landmarks/train.tsv")[: count + 1])
    arguments = ["train", file, "--base", "small", "--epochs", "1", "--out", "own.onnx"]
    statement = f"Project().train({file!r}, out='own.onnx', settings=TrainSettings(base='small', epochs=1))"
    bench.table.add(
        "`train --base small --epochs 1`", f"{count:,} labels", arguments, statement, before=removing("own.onnx")
    )


def look(bench):
    given, store = bench.scored_store()
    project, name, add = f"Project({store!r})", next(Project(store).names()).name, bench.table.add
    dump = ("`sqlite-utils rows`", lambda: measure(*SQLITE_UTILS, "rows", store, "names", "--nl"))
    add("`list --json`", given, ["list", "--json", "--db", store], f"for _ in {project}.dump_names(): pass", dump)
    add("`status`", given, ["status", "--db", store], f"{project}.status()")
    add("`explain`", given, ["explain", name, "--db", store], f"{project}.explain({name!r})")


def edit(bench):
    given, store = bench.scored_store()
    source = Project(store).sources()[0].name
    for arguments, call in (
        (["decide", "三茶", "place", "--alias-of", "三軒茶屋"], "decide('三茶', 'place', alias_of='三軒茶屋')"),
        (["place", "月見の湯", "--at", "36.571,136.672"], "place('月見の湯', 36.571, 136.672)"),
        (["decisions"], "dump_decisions()"),
        (["forget", source], f"forget({source!r})"),
    ):
        statement, before = f"Project('edited.db').{call}", copying(store, "edited.db")
        bench.table.add(f"`{arguments[0]}`", given, [*arguments, "--db", "edited.db"], statement, before=before)


def review(bench):
    if bench.table.cpu:
        return
    if bench.size == "small":
        file = inputs.write_lines("few.txt", inputs.label_names(bench.data, "valid")[:200])
        given, store = "200 names", fresh("few.db", file, kind="names")
    else:
        given, store = bench.scored_store()
    first_rows, key, search = measure_review(shutil.copy(store, "reviewed.db"), keys=bench.pick(20, 100, 100))
    bench.table.add_wait("`review`, first rows", given, first_rows, f"Project({store!r}).review()")
    bench.table.add_wait("`review`, key to paint", given, key)
    bench.table.add_wait("`review`, search", given, search)


def export(bench):
    given, file = bench.postal()
    unexported = fresh("unexported.db", file)

    def add(*flags, theirs=None, **options):
        def before():
            removing("out")()
            shutil.copy(unexported, "e.db")

        task, statement = f"`{' '.join(['export', *flags])}`", f"Project('e.db').export('out', **{options!r})"
        bench.table.add(task, given, ["export", "out", *flags, "--db", "e.db"], statement, theirs, before=before)

    add(theirs=("an unchecked dump", lambda: peer("dump_into_mecab", listed_names(unexported), "dump")))
    if bench.size == "large":
        for name in ("ipadic", "sudachi", "kuromoji"):
            add("--format", name, format=name)
        arguments, statement = ["export", "out", "--national"], "Project().export('out', national=True)"
        bench.table.add("`export --national`", "no store", arguments, statement, before=removing("out"))


def build(bench):
    """Then the checks of what it built."""
    given, file = bench.postal()
    add, arguments = bench.table.add, ["build", file, "--out", "built", "--db", "b.db"]
    statement = f"Project('b.db').build({file!r}, out='built')"
    add("`build`", given, arguments, statement, before=removing("b.db", "built"))
    add("`build`, with nothing changed", given, arguments, statement)
    # Both end with 1 if they find something.
    add("`lint`", given, ["lint", "built"], "Project().lint('built')", statuses=(0, 1))
    given, text, _ = bench.formal_text()
    statement = f"for _ in Project().diff('built', open({text!r}, encoding='utf-8').read().splitlines()): pass"
    add("`diff`", given, ["diff", "built", text], statement, statuses=(0, 1))


@cache
def _characters_a_second(data, python):
    texts = (json.loads(line)["text"] for line in lines_of(data / "annotated/gsd_test.jsonl"))
    return float(peer("ginza", inputs.write_lines("gsd.txt", texts), python=python).output)


def tag(bench):
    given, text, length = bench.formal_text()
    has_peer = bench.ginza and bench.size != "small"
    ginza = ("GiNZA", lambda: Run(length / _characters_a_second(bench.data, bench.ginza))) if has_peer else None
    stores = {"`tag --json`": None}
    if bench.size != "tenfold":
        stores["the same, with the three gazetteers"] = fresh("t.db", *bench.gazetteers)
    for task, store in stores.items():
        statement = f"for _ in Project({store!r}).tag(open({text!r}, encoding='utf-8').read().splitlines()): pass"
        bench.table.add(task, given, ["tag", text, "--json", *(["--db", store] if store else [])], statement, ginza)


def long_line(bench):
    if bench.size == "large":
        text = inputs.write_lines("long.txt", ["東京から三茶へ" * 143_000])
        bench.table.add("`tag --json`", "one repetitive line of a million characters", ["tag", text, "--json"])


def count(bench):
    answers = bench.pick(100, 100_000, 1_000_000)
    file, given = inputs.survey(bench.data, answers), f"{answers:,} survey answers" + bench.pick("", "", " (repeated)")
    arguments = ["count", file, "--by", "date", "--out", "counted"]
    statement = f"Project().count({file!r}, by='date', out='counted')"
    tagging = ("`tag --json`", lambda: measure(PLACEDICT, "tag", file, "--json"))
    bench.table.add("`count --by`", given, arguments, statement, tagging, before=removing("counted"))


def evaluate(bench):
    lines = lines_of(bench.data / "annotated/gsd_train.jsonl")
    lines = bench.pick(lines[:100], lines, lines * 10)
    file, given = (
        inputs.write_lines("gold.jsonl", lines),
        f"{len(lines):,} sentences" + bench.pick("", "", " (repeated)"),
    )
    bench.table.add("`evaluate tagging`", given, ["evaluate", "tagging", file], f"Project().evaluate.tagging({file!r})")


_ALL = (
    start,
    ingest,
    queries,
    get,
    discover,
    score,
    own_model,
    train,
    look,
    edit,
    review,
    export,
    build,
    tag,
    long_line,
    count,
    evaluate,
)
TASKS = {task.__name__: task for task in _ALL}
