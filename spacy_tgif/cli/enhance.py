"""`spacy-tgif enhance`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated

from typer import Argument, BadParameter, Option

from spacy_tgif.cli.options import Encoding, Output
from spacy_tgif.corpus.writers import format_table, open_output, write_all
from spacy_tgif.enhancer import enhance as enhancer
from spacy_tgif.enhancer import learning
from spacy_tgif.enhancer.checks import check_tree
from spacy_tgif.enhancer.profile import Profile, profile_for
from spacy_tgif.errors import InputError
from spacy_tgif.files.lines import STANDARD_INPUT, display_name
from spacy_tgif.ud.kinds import ALL_KINDS, Kind, parse_kinds
from spacy_tgif.ud.reader import read_sentences
from spacy_tgif.ud.sentence import Sentence
from spacy_tgif.ud.writer import format_sentences

_KINDS_HELP = (
    f"The enhancements to make, with commas: all, {', '.join(kind.value for kind in Kind)}. "
    "The default is those that the language's treebank has, or with --complete, all."
)
_COLUMNS = ("relation", "marker", "count")


def enhance(
    file: Annotated[
        str, Argument(metavar="FILE", help="The default is standard input.", show_default=False)
    ] = STANDARD_INPUT,
    lang: Annotated[
        str | None,
        Option(metavar="CODE", help="Follow this language's conventions, else UD's guidelines."),
    ] = None,
    like: Annotated[
        list[str] | None,
        Option(metavar="FILE", help="Learn the conventions from this treebank's graphs."),
    ] = None,
    kinds: Annotated[list[str] | None, Option(metavar="KINDS", help=_KINDS_HELP)] = None,
    without: Annotated[
        list[str] | None, Option(metavar="KINDS", help="The enhancements to leave out.")
    ] = None,
    replace: Annotated[bool, Option("--replace", help="Discard the file's own graphs.")] = False,
    complete: Annotated[
        bool, Option("--complete", help="Keep the file's graphs, and add the kinds that they lack.")
    ] = False,
    cautious: Annotated[
        bool,
        Option("--cautious", help="For a parser's trees: unlike conjuncts share nothing."),
    ] = False,
    unregistered: Annotated[
        str | None,
        Option(metavar="FILE", help="List the output's markers that UD has not registered."),
    ] = None,
    output: Output = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Add enhanced graphs to the basic trees of a CoNLL-U file, in any language, by rule."""
    if complete and (replace or cautious):
        raise BadParameter(f"give --{'replace' if replace else 'cautious'} or --complete, not both")
    if file == STANDARD_INPUT and STANDARD_INPUT in (like or ()):
        raise BadParameter("standard input cannot be both FILE and --like")
    chosen, left_out = _kinds(kinds, "--kinds"), _kinds(without, "--without")
    profile = profile_for(lang)
    register = profile.register
    if like:
        profile = learning.profile_like(like, profile, encoding)
    elif lang and profile == Profile():
        print(f"There is no profile for {lang!r}, so UD's guidelines apply.", file=sys.stderr)
    chosen = (chosen or (ALL_KINDS if complete else profile.kinds)) - left_out
    if unregistered and not register.relations:
        raise BadParameter("needs a --lang that has a profile", param_hint="--unregistered")
    inputs, counts = [file, *(like or ())], Counter[tuple[str, str]]()

    def finished(sentence: Sentence) -> Sentence:
        if complete:
            profile.register.restrict(sentence, own_labels)
        else:
            enhancer.enhance(sentence, profile, chosen, cautious=cautious)
        counts.update(register.unregistered(sentence) if unregistered else ())
        return sentence

    own_labels: set[str] = set()
    with open_output(output, inputs) as stream:
        sentences: Iterable[Sentence] = _trees(file, encoding, allow_graphs=replace or complete)
        if complete:
            sentences = list(sentences)
            own_labels = {dep.label for s in sentences for node in s.nodes for dep in node.deps}
            learning.complete(sentences, profile, chosen)
        write_all(stream, format_sentences(map(finished, sentences)))
    if unregistered:
        rows = (
            dict(zip(_COLUMNS, (*key, count), strict=True)) for key, count in counts.most_common()
        )
        with open_output(unregistered, [*inputs, *filter(None, [output])]) as stream:
            write_all(stream, format_table(rows, _COLUMNS, "tsv"))


def _kinds(values: list[str] | None, option: str) -> frozenset[Kind]:
    return parse_kinds(
        (name.strip() for value in values or () for name in value.split(",")), option
    )


def _trees(file: str, encoding: str, *, allow_graphs: bool) -> Iterator[Sentence]:
    name = display_name(file)
    for sentence in read_sentences(file, encoding):
        check_tree(sentence, name)
        if not allow_graphs and (sentence.has_graph or sentence.empty_nodes):
            raise InputError(
                f"{name}:{sentence.line}: this sentence already has a graph; discard the file's "
                "graphs with --replace, or add only the kinds that they lack with --complete"
            )
        yield sentence
