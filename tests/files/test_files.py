"""Files that are not text, and lines that never end."""

import gzip
import io
import tarfile
import tracemalloc
import zipfile

import pytest
from spacy.tokens import DocBin

from spacy_tgif import InputError
from spacy_tgif.files.lines import MAX_LINE_CHARACTERS, read_lines
from spacy_tgif.training.data.plain_text import read_text


def zipped(*names):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "Some text.")
    return saved.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
@pytest.mark.parametrize(
    ("name", "saved", "kind"),
    [
        ("a.docx", zipped("[Content_Types].xml", "word/document.xml"), "a Word document"),
        ("a.txt", b"%PDF-1.4\n1 0 obj\n", "a PDF document"),
        ("a.rtf", rb"{\rtf1\ansi Some text.}", "a formatted document"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "an image"),
        ("a.zip", zipped("a.txt"), "an archive"),
        ("a.tar.gz", gzip.compress(tarfile.TarInfo("a.txt").tobuf()), "an archive"),
        ("a.spacy", DocBin().to_bytes(), "a file of spaCy's binary Docs"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_a_file_that_is_not_text_is_called_what_it_is(tmp_path, name, saved, kind, encoding):
    (tmp_path / name).write_bytes(saved)
    with pytest.raises(InputError, match=f"{name}: is {kind}") as caught:
        list(read_lines(tmp_path / name, encoding))
    assert "--encoding" not in str(caught.value)


@pytest.mark.parametrize("text", ["BMW sells cars.", "MZ is a make.", "GIF89a is old.", "PAR1 is"])
def test_text_that_starts_like_a_binary_file_is_text(tmp_path, text):
    (tmp_path / "file").write_text(text)
    assert list(read_lines(tmp_path / "file")) == [text]


def test_a_huge_line_is_refused_in_bounded_memory(tmp_path):
    (tmp_path / "file").write_bytes(gzip.compress(b"Hi.\n") + gzip.compress(b"a" * 10**6) * 3000)
    tracemalloc.start()
    with pytest.raises(InputError, match="file:2: this line is over the limit"):
        list(read_lines(tmp_path / "file"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * MAX_LINE_CHARACTERS


def test_wikiextractors_escapes_are_decoded_and_other_text_is_left_alone(tmp_path):
    lines = ['<doc id="1">', "R&amp;B &lt;3 &amp;lt;", "</doc>", '{"id": "2", "text": "A&amp;E"}']
    (tmp_path / "wiki").write_text("\n".join([*lines, "Write &amp; for it."]))
    assert list(read_text(str(tmp_path))) == ["R&B <3 &lt;", "A&E", "Write &amp; for it."]
