"""Runs of `parse`: files into one stream, or into a folder with an output for each."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from spacy_tgif.corpus.batches import batches_of
from spacy_tgif.corpus.input_files import InputFile, expand_folders, find_files
from spacy_tgif.corpus.output import ParseOptions
from spacy_tgif.corpus.parsing import progress_bar, until_failure
from spacy_tgif.corpus.passages import Passage, Tally
from spacy_tgif.corpus.processes import count_processes
from spacy_tgif.corpus.provenance import model_origin
from spacy_tgif.corpus.records import Failure
from spacy_tgif.corpus.shards import RECORDS, Shard
from spacy_tgif.corpus.workers import parse_batches
from spacy_tgif.corpus.writers import notify, open_output, write_all
from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import STANDARD_INPUT
from spacy_tgif.ud.writer import with_unique_ids


def parse_to_stream(
    paths: Sequence[str],
    output: str | None,
    options: ParseOptions,
    processes: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Parse the files into one file or standard output, and stop at the first error."""
    sources = [file.path for file in expand_folders(paths)]
    is_live = sources == [STANDARD_INPUT] and (processes or 1) == 1 and not scheduler
    tally = Tally()
    batches = batches_of(_passages(sources, options, tally), options.pipeline, is_live=is_live)
    results = parse_batches(batches, options, processes or 1, scheduler)
    with open_output(output, sources) as stream, closing(results):
        blocks = options.numbered(until_failure(results))
        has_ids = len(sources) > 1 and options.output_format == "conllu"
        write_all(stream, with_unique_ids(blocks) if has_ids else blocks)
    tally.report()


def parse_corpus(
    paths: Sequence[str],
    output_dir: str,
    options: ParseOptions,
    processes: int | None = None,
    scheduler: str | None = None,
) -> Iterator[str]:
    """Parse the unfinished files into `output_dir`, and yield the error of each failed document."""
    files, problems = find_files(paths)
    shards = _plan(paths, files, output_dir, options)
    with _alone_in(Path(output_dir)):
        yield from _parse_shards(shards, problems, options, processes, scheduler)


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    (folder / RECORDS).mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(path := folder / RECORDS / "lock").acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"--output-dir {folder}: is in use by another run; wait for that to end, or give "
            "another folder"
        ) from None
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows cannot remove an open file.
                path.unlink()


def _parse_shards(
    shards: list[Shard],
    problems: list[str],
    options: ParseOptions,
    processes: int | None,
    scheduler: str | None,
) -> Iterator[str]:
    reasons, tally = {shard: shard.why_to_parse() for shard in shards}, Tally()
    if outdated := list(reasons.values()).count("model"):
        notify(f"the model or spacy_tgif has changed, so {outdated} of the files are parsed again")
    yield from problems
    yield from (each for shard in reasons if not reasons[shard] for each in shard.failures())
    pending = [shard for shard in reasons if reasons[shard]]
    pipeline = options.pipeline
    processes = processes or (1 if pipeline.gpu_id >= 0 else count_processes(pipeline.size))
    batches = (batch for shard in pending for batch in shard.batches(tally))
    results = parse_batches(batches, options, processes, scheduler)
    with closing(results), progress_bar() as progress:
        for finished, shard in enumerate(pending, start=len(reasons) - len(pending)):
            progress.set_description(f"{finished}/{len(reasons)} files", refresh=False)
            yield from shard.write(results, progress.update)
    tally.report()


def _plan(
    paths: Sequence[str], files: Iterable[InputFile], output_dir: str, options: ParseOptions
) -> list[Shard]:
    folder, model = Path(output_dir).resolve(), model_origin(options.pipeline)
    for named in paths:
        if Path(named).resolve() in folder.parents:
            raise InputError(
                f"--output-dir {output_dir}: is inside {named}, and would be read as "
                "input on a restart; give a folder apart from the inputs"
            )
    shards: dict[Path, Shard] = {}
    for file in files:
        shard = Shard(file, folder, options, model)
        if not shard.source.is_file():
            raise InputError(f"{shard.name}: --output-dir cannot read a pipe; use --output")
        if folder in shard.source.parents:
            raise InputError(
                f"--output-dir {output_dir}: holds the input {shard.name}; "
                "give a folder apart from the inputs"
            )
        if (other := shards.setdefault(shard.target, shard)).source != shard.source:
            raise InputError(
                f"{other.name} and {shard.name} would both be written to {shard.target}; "
                "give a folder that holds both"
            )
    return list(shards.values())


def _passages(
    paths: Sequence[str], options: ParseOptions, tally: Tally
) -> Iterator[Passage | Failure]:
    """Yield the passages of all the files. If there are several, each starts a document."""
    for path in paths:
        for number, each in enumerate(options.read(path, tally)):
            if number == 0 and len(paths) > 1 and isinstance(each, Passage):
                yield each._replace(starts_document=True)
            else:
                yield each
