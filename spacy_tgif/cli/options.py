"""The arguments and options that several commands take."""

from collections.abc import Collection
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from spacy_tgif.corpus.formats import FORMATS
from spacy_tgif.corpus.tables.delimited import QUOTING
from spacy_tgif.trained import SIZES


def one_of(names: Collection[str], *flags: str, text: str = "") -> Any:
    """Declare an option whose value must be among `names`. `text` is its help."""

    def check(value: str | None) -> str | None:
        if value is not None and value not in names:
            raise BadParameter(f"invalid choice {value!r} (choose from {', '.join(names)})")
        return value

    return Option(*flags, callback=check, metavar="|".join(names), help=text)


Files = Annotated[
    list[str] | None,
    Argument(metavar="FILE", help="Files or folders. The default is standard input."),
]
Output = Annotated[
    str | None, Option("--output", "-o", metavar="FILE", help="The default is standard output.")
]
Encoding = Annotated[
    str, Option(metavar="NAME", help="The encoding of files that have no byte order mark.")
]
TextField = Annotated[
    str | None, Option(metavar="NAME", help="The column or key of the text. The default is text.")
]
IdField = Annotated[
    str | None,
    Option(metavar="NAME", help="The column or key of the documents' ids. The default is id."),
]
HeaderRow = Annotated[
    int | None,
    Option(metavar="N", min=1, help="The row that has a table's header, where that is in doubt."),
]
Quoting = Annotated[
    str | None,
    one_of(QUOTING, text="Whether quotes in CSV enclose cells, where that is in doubt."),
]
KeepFields = Annotated[
    str | None,
    Option(metavar="NAMES", help="Carry these columns or keys through, such as outlet,date."),
]
Entities = Annotated[
    list[str] | None,
    Option(metavar="MODEL", help="A spaCy pipeline to find entities with. Once for each language."),
]
Model = Annotated[
    str, Option(metavar="NAME_OR_PATH", help="A trained pipeline, in place of the shipped ones.")
]
Lang = Annotated[
    str | None,
    Option(
        metavar="CODE",
        help="The text's language, such as sv. The default, auto, identifies each document's.",
    ),
]
Size = Annotated[
    str | None, one_of(SIZES, text="The shipped pipeline's size. The default is small.")
]
GpuId = Annotated[int, Option(metavar="ID", help="The GPU to run on, or -1 for the CPU.")]
MixedPrecision = Annotated[
    bool, Option("--mixed-precision", help="Run the encoder in 16 bits on the GPU.")
]
AnnotatedInputFormat = Annotated[
    str | None,
    one_of(
        FORMATS,
        text="As for parse, but conllu is taken as it is. By default, a file's name or content "
        "decides.",
    ),
]
