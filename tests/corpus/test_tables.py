"""Text in a column or under a key."""

import csv
import datetime
import json

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from spacy_tgif import InputError
from spacy_tgif.corpus.formats import ReadOptions
from spacy_tgif.corpus.passages import read_passages
from spacy_tgif.corpus.records import Failure

TEXT = 'Hi, "Zoé";\nbye.'
QUOTED = '"Hi, ""Zoé"";\nbye."'
ROWS = [["key", "body"], [1, TEXT], [2, None], [3, "Go."]]
READ = "spacy-tgif: read 3 documents in 1 file\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(name, content=None, **options):
    if content is not None:
        with open(name, "w", encoding="utf8") as file:
            file.write(content)
    passages = read_passages(ReadOptions(**options).open(name))
    return [p.message if isinstance(p, Failure) else (p.document_id, p.content) for p in passages]


def save_workbook(**sheets):
    workbook = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save("a.xlsx")


def save(suffix):
    records = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
    if suffix == "xlsx":
        save_workbook(Posts=ROWS)
    elif suffix == "parquet":
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), "a.parquet")
    else:
        lines = {
            "csv": ["key,body", f"1,{QUOTED}", "2,", "3,Go."],
            "jsonl": map(json.dumps, records),
        }
        read(f"a.{suffix}", "\n".join(lines[suffix]), text_field="body")
    return f"a.{suffix}"


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "jsonl"])
def test_every_format_gives_the_same_documents(cli, suffix):
    name, fields = save(suffix), ("--text-field", "body", "--id-field", "key")
    assert read(name, text_field="body", id_field="key") == [("1", TEXT), ("2", ""), ("3", "Go.")]
    assert cli("parse", name, *fields) == (0, cli("parse", save("jsonl"), *fields)[1], READ)
    assert cli("search", "{lemma:go}", name, *fields)[1].startswith("3:")
    for options in ([], [*fields[:3], "url"]):
        status, _, errors = cli("parse", name, *options)
        assert (status, errors.count("\n"), '"key", "body"; name one with' in errors) == (
            1,
            1,
            True,
        )


@pytest.mark.parametrize(
    "content",
    [
        *(f"id{each}text\n7{each}{QUOTED}" for each in (",", ";", "\t", "|", ", ")),
        f"\ufeffText ;ID;\r\n{QUOTED};7;\r\n;;\r\n",
        f"id,text\n7,{QUOTED},",
        f"sep=;\nid;text\n7;{QUOTED}",
        f"Exported,2024\n\nid,text\n\n7,{QUOTED}",
    ],
)
def test_csv_however_it_was_saved(content):
    assert read("a.csv", content) == [("7", TEXT)]


@pytest.mark.parametrize("header", ["text\n", "n\ttext\n"])
def test_tabs_and_single_columns_need_no_quoting(header):
    texts = ['"Hi," she said.', '"Never closed', "Yes, no; maybe."]
    lines = [("1\t" if "\t" in header else "") + text for text in texts]
    found = read("a.csv", header + "\n".join(lines))
    assert found == [(f"a.csv:{line}", text) for line, text in enumerate(texts, start=2)]


def test_a_row_of_the_wrong_width_fails_alone():
    first, second, third = read("a.csv", "id,text\n1,Hi, you\nthere\n3," + "a" * 200_000)
    assert first.startswith("a.csv:2: expected 2 columns, found 3")
    assert second.startswith("a.csv:3: expected 2 columns, found 1")
    assert third == ("3", "a" * 200_000)


def test_an_unquoted_comma_is_noticed_before_an_empty_last_column():
    assert "a.csv:3: expected 3 columns" in read("a.csv", "id,text,note\n1,Hi,\n2,Hi, you,")[1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", 'id,text\n1,"Hi\n2,Bye', "a.csv:2: a quote is out of place"),
        ("a.csv", "kind,body\ntext,Hi\nimage,Bye", 'no column "text" among "kind", "body";'),
        ("a.csv", "kind,body\n\ntext,Hi\nimage,Bye", "or if the header is row 3.*--header-row 3"),
        ("a.csv", ",kind,body\n0,text,Hi", 'no column "text" among "kind", "body";'),
        ("a.csv", "body\nHi\ntext\nBye", 'no column "text" among "body";'),
        ("a.csv", 'text\n"We came.\nIt rained.\nWe left."', "a.csv:2: .* --quoting off"),
        ("a.csv", "body\nHi, you", 'no column "text" among "body";'),
        ("a.csv", "text,text\na,b", '2 columns are named "text"'),
        ("a.json", '[{"text": "Hi"}]', "a.json:1: is JSON, but not an object on each line"),
        ("a.xlsx", "id,text", "a.xlsx: cannot be read as xlsx"),
        ("a.parquet", "id,text", "a.parquet: cannot be read as parquet"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


def test_every_sheet_with_the_column_is_read_as_excel_shows_it():
    save_workbook(
        Notes=[["About this file"]],
        May=[["Report"], [], [None, "ID", "Text"], [None, datetime.date(2024, 5, 1), "a_x000D_b"]],
        June=[["text"], [42.0], ["=A2"]],
    )
    *found, formula = read("a.xlsx")
    assert found == [("2024-05-01", "a\rb"), ("a.xlsx:June:2", "42")]
    assert formula.startswith("a.xlsx:June:3: a formula has no saved result")


def test_a_parquet_column_of_numbers_is_not_text():
    with pytest.raises(InputError, match='"key" holds int64'):
        read(save("parquet"), text_field="key")


SPEECH = ['"We came late.', "Nobody was there.", 'So we left."']


@pytest.mark.parametrize("separator", "\t|")
def test_quotes_that_span_rows_lose_none(separator):
    lines = [f"id{separator}text", *(f"{n}{separator}{text}" for n, text in enumerate(SPEECH))]
    assert [text for _, text in read("a.tsv", "\n".join(lines))] == SPEECH


def test_the_user_settles_the_quoting_of_one_column():
    content = "\n".join(["text", *SPEECH])
    assert [text for _, text in read("a.csv", content, quoting="off")] == SPEECH
    assert read("a.csv", content, quoting="on") == [("a.csv:2", "\n".join(SPEECH).strip('"'))]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("texts", [SPEECH, ["Two\nlines", "Hi"], ["A\ttab", ""], [TEXT, "a\n1\tb"]])
def test_a_tsv_that_a_program_quoted(quoting, texts):
    rows = [(str(number), text) for number, text in enumerate(texts)]
    with open("a.tsv", "w", encoding="utf8", newline="") as file:
        csv.writer(file, "excel-tab", quoting=quoting).writerows([("id", "text"), *rows])
    assert read("a.tsv") == rows


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        ([["Exported by Bo", "Do not edit"], ["id", "text"], ["7", "Hi"]], {}),
        ([["Text"], ["id", "text"], ["7", "Hi"]], {}),
        (
            [["Your\nnumber", "id", "Any\nremarks?"], ["1", "7", "Hi"]],
            {"text_field": "any remarks?"},
        ),
        ([["id", "text"], ["8", "#N/A"], ["text", "id"], ["Hi", "7"]], {}),
    ],
)
def test_sheets_and_csv_have_the_same_layouts(rows, options):
    save_workbook(First=rows)
    with open("a.csv", "w", encoding="utf8", newline="") as file:
        csv.writer(file).writerows(rows)
    assert read("a.csv", **options) == read("a.xlsx", **options) == [("7", "Hi")]


def test_a_sheet_with_a_doubtful_header_is_never_dropped():
    save_workbook(May=[["text"], ["Hi"]], June=[["By Bo", "Draft"], ["name", "text"], ["Al", "Go"]])
    with pytest.raises(InputError, match=r"a.xlsx:June: .*--header-row 2"):
        read("a.xlsx")
    assert [text for _, text in read("a.xlsx", header_row=2)] == ["Hi", "Go"]


def test_ids_keep_their_zeros_and_what_is_left_out_is_named(capsys):
    save_workbook(
        Posts=[["id", "text"], [7, "a"], [1234, "b"]], Old=[["text"], ["c"]], Notes=[["d"]]
    )
    workbook = openpyxl.load_workbook("a.xlsx")
    workbook["Old"].sheet_state = "hidden"
    workbook["Posts"]["A2"].number_format = "00000"
    workbook["Posts"]["A3"].number_format = r'"A"000\-00'
    workbook.save("a.xlsx")
    assert read("a.xlsx") == [("00007", "a"), ("A012-34", "b")]
    assert capsys.readouterr().err.splitlines() == [
        "spacy-tgif: a.xlsx:Old: left out, since it is hidden",
        'spacy-tgif: a.xlsx:Notes: left out, since it has no column "text"',
    ]


def test_binary_parquet_ids():
    table = pyarrow.table({"id": [b"abc", b"\x00\xff"], "text": ["Hi", "Go"]})
    pyarrow.parquet.write_table(table, "a.parquet")
    assert read("a.parquet") == [("abc", "Hi"), ("00ff", "Go")]
