"""One export, from the store to files that replace the earlier ones only when they are complete."""

from dataclasses import asdict, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from placedict.corpus.refresh import refresh_mentions
from placedict.dictionary import verify
from placedict.dictionary.plan import Plan
from placedict.dictionary.rulings import placed
from placedict.dictionary.targets.kuromoji import KuromojiTarget
from placedict.dictionary.targets.mecab import JanomeTarget, MeCabTarget
from placedict.dictionary.targets.sudachi import SudachiTarget
from placedict.dictionary.words import Target
from placedict.errors import ExportError, InputError
from placedict.export import national, report
from placedict.export.data_formats import DATA_FORMATS
from placedict.export.select import Selection, select, words_for
from placedict.export.unrecorded import unrecorded_export
from placedict.files.fingerprints import digest, fingerprint
from placedict.files.outputs import write_outputs
from placedict.japanese import mecab
from placedict.places.stored import gazetteer_of
from placedict.records import (
    REPORT_FILE,
    ExportFormat,
    ExportOptions,
    ExportReport,
    NameFilter,
    Profile,
    Queue,
    SourceKind,
)
from placedict.runtime.progress import Progress, counted
from placedict.runtime.scratch import scratch_folder
from placedict.store import Store, harms, is_writable, names, queues, runs, sources, transaction, usage


def target_for(export_format: ExportFormat, dicdir: Path | None) -> Target:
    if export_format is ExportFormat.SUDACHI:
        return SudachiTarget(dicdir)
    if export_format is ExportFormat.KUROMOJI:
        return KuromojiTarget()
    if export_format is ExportFormat.JANOME:
        return JanomeTarget(mecab.ipadic_folder())
    return MeCabTarget(dicdir or (mecab.UNIDIC_LITE if export_format is ExportFormat.UNIDIC else mecab.ipadic_folder()))


def export(db: Store, folder: Path, options: ExportOptions, progress: Progress) -> ExportReport:
    if options.dicdir and options.format not in (ExportFormat.UNIDIC, ExportFormat.IPADIC, ExportFormat.SUDACHI):
        raise ExportError(f"--dicdir does not apply to {options.format}. Leave it out.")
    if folder.exists() and not folder.is_dir():
        raise ExportError(f"{folder} is a file. Give a folder to export into.")
    notes = _sample_the_corpus(db, progress)
    state = runs.of_everything(db)
    request = digest([folder.resolve(), options, version("placedict")])
    if not options.dicdir and (earlier := _still_in_place(db, folder, state, request)):
        return replace(earlier, notes=notes)
    target = None if options.format in DATA_FORMATS else target_for(options.format, options.dicdir)
    total = names.count(db)
    records = placed(db, builtin_aliases=options.national, points=target is None)
    if options.national:
        records = national.with_builtin(records, gazetteer_of(db), points=target is None)
    records = counted(records, "Checking names", progress, None if options.national else total, every=2_000)
    selection = select(records, options.profile, auto=options.auto)
    queued = {name for queue in (Queue.NEW, Queue.CANDIDATES) for name in queues.names(db, queue, NameFilter(), -1)}
    waiting = len(queued.difference(record.name for record in selection.records))
    with scratch_folder() as scratch:
        if target:
            built, contents = _dictionary(db, selection, target, scratch, progress)
            line = target.usage(folder)
        else:
            data_format = DATA_FORMATS[options.format]
            built, size = scratch, len(selection.records)
            contents = report.Contents(selection.records, size, size, selection.harms)
            if size:
                data_format.write(selection, built / data_format.file)
            line = data_format.usage.format(str(folder / data_format.file))
        if not (contents.rows or (target and built.exists())):
            _remember_harms(db, options, contents)
            raise ExportError(_nothing_to_export(contents, waiting, options))
        credited = sources.all_sources(db, SourceKind.GAZETTEER, SourceKind.NAMES, SourceKind.CORPUS)
        credited += [national.CREDIT] * options.national
        (built / REPORT_FILE).write_bytes(report.report_text(contents, options, waiting, credited).encode())
        files = tuple(sorted(file.name for file in built.iterdir()))
        earlier_export = partial(unrecorded_export, runs.last(db, "export"))
        notes += write_outputs(folder, [built / file for file in files], earlier_export)
    known = len(contents.records) - contents.with_rows
    result = ExportReport(folder, files, contents.with_rows, contents.rows, known, len(contents.harms), waiting, line)
    if is_writable(db):
        _remember_harms(db, options, contents)
        with transaction(db):
            summary = asdict(result) | {"folder": str(folder)}
            runs.record(db, "export", state, request=request, output=_output_fingerprint(folder, files), report=summary)
    return replace(result, notes=notes)


def _sample_the_corpus(db: Store, progress: Progress) -> tuple[str, ...]:
    """Entries are tried on the store's samples, so an export needs the corpus itself only to bring those up to date."""
    try:
        if is_writable(db):
            refresh_mentions(db, progress)
    except InputError as error:
        return (f"Newer names were not tried on the corpus. {error}",)
    return ()


def _dictionary(
    db: Store, selection: Selection, target: Target, scratch: Path, progress: Progress
) -> tuple[Path, report.Contents]:
    progress("Listing spellings", 0, None)
    words = words_for(selection, target)
    plan = Plan(words, target, *usage.all_snippets(db), scratch, progress)
    words, withheld, folder = plan.words, selection.harms | plan.harms, scratch / "finished"
    records = [record for record in selection.records if record.name not in withheld]
    # A search engine gains from the settings and the synonyms even if it needs no row.
    if not (words or (records and not target.has_costs)):
        return folder, report.Contents(records, 0, 0, withheld)
    progress("Compiling", 0, None)
    folder.mkdir()
    verify.check_loaded(target.write(words, plan.guards, records, folder), words)
    derived = {word.record.name: word.reading for word in words if word.reading and not word.record.reading}
    with_rows, rows = len({word.record.name for word in words}), len(words) + len(plan.guards)
    return folder, report.Contents(records, with_rows, rows, withheld, list(plan.guards), derived, plan.unguarded)


def _remember_harms(db: Store, options: ExportOptions, contents: report.Contents) -> None:
    """So that review can queue them. The landmarks profile sees only some names, so it only adds."""
    if is_writable(db):
        with transaction(db):
            harms.save(db, options.format, contents.harms, replace=options.profile is Profile.PLACES)


def _still_in_place(db: Store, folder: Path, state: str, request: str) -> ExportReport | None:
    run = runs.last(db, "export")
    if run is None or (run.fingerprint, run.detail["request"]) != (state, request):
        return None
    files = tuple(run.detail["report"]["files"])
    intact = _output_fingerprint(folder, files) == run.detail["output"]
    return replace(ExportReport(**run.detail["report"]), folder=folder, files=files, unchanged=True) if intact else None


def _output_fingerprint(folder: Path, files: tuple[str, ...]) -> str:
    return digest(fingerprint(folder / file) for file in files if (folder / file).is_file())


def _nothing_to_export(contents: report.Contents, waiting: int, options: ExportOptions) -> str:
    advice = (
        "Run `placedict score` or accept landmarks"
        if options.profile is Profile.LANDMARKS
        else "Ingest a gazetteer, or accept names"
    )
    return (
        f"There is nothing to export, so no file was changed. Already in the analyser: {len(contents.records):,}; "
        f"withheld: {len(contents.harms):,}; waiting for review: {waiting:,}. {advice} in `placedict review`."
    )
