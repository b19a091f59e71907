"""Saying what a file is when it is not text."""

import re

import filetype

# A signature alone proves little: text may start with "BM" or "MZ". Text has none of these bytes.
_CONTROL_BYTE = re.compile(rb"[\x00-\x08]")
_MAY_LOOK_LIKE_TEXT = ("pdf", "rtf")

_SAVE_AS_TEXT = "save its text as a plain text file"
_AS_TABLE = "to parse a column of it, give the file to parse with --input-format"
_KINDS = [
    ("doc docx", "a Word document", _SAVE_AS_TEXT),
    ("pdf", "a PDF document", "extract its text first, as with pdftotext"),
    ("odt rtf epub ppt pptx odp", "a formatted document", _SAVE_AS_TEXT),
    ("xlsx", "a spreadsheet", f"{_AS_TABLE} xlsx"),
    ("xls ods", "a spreadsheet", "save it as xlsx or CSV"),
    ("zip tar rar 7z cab gz bz2 xz zst lz4 lz Z", "an archive", "unpack it, and give its files"),
    ("sqlite", "a database", "export its table as CSV"),
]
_MEDIA = {"image": "an image", "audio": "a sound recording", "video": "a video"}


def describe_binary(path: str, start: bytes) -> str | None:
    """Unless it is text, say what the file that begins with `start` is, and what to do."""
    is_binary = _CONTROL_BYTE.search(start) is not None
    if path.endswith(".spacy") and start.startswith(b"x\x9c"):  # A DocBin is a bare zlib stream.
        return (
            "is a file of spaCy's binary Docs, not text or CoNLL-U; give the CoNLL-U that it was "
            "made from, or write parsed Docs out with spacy_tgif.to_conllu"
        )
    if is_binary and start.startswith(b"PAR1"):
        return f"is a Parquet table, not text; {_AS_TABLE} parquet"
    kind = filetype.guess(start) if start else None
    if kind is None or not (is_binary or kind.extension in _MAY_LOOK_LIKE_TEXT):
        return None
    other = _MEDIA.get(kind.mime.partition("/")[0], "a binary file"), "give only files of text"
    known = (each for extensions, *each in _KINDS if kind.extension in extensions.split())
    what, remedy = next(known, other)
    return f"is {what} ({kind.extension}), not plain text; {remedy}"
