import csv
import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.learning.exporting import export, unshielded
from nlp.tasks import Example

ROWS = [
    {"task": "question", "text": "Kapan, “bu”; ya?", "label": "date"},
    {"task": "split", "text": '=1+1 "kata" dia.\n- Ya.', "label": '=1+1 "kata" dia.\n- Ya.'},
    {"task": "question", "text": "'@budi siapa itu", "label": "person"},
]
QUESTION = {"task": "question", "text": "Kapan kafé buka, Bu?", "label": "date"}


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_an_export_imports_back_exactly(lugas, monkeypatch, name):
    lugas("import", "-", stdin=jsonl(*ROWS))
    assert lugas("export", name).status == 0
    assert "Imported 0 new" in lugas("import", name).out
    monkeypatch.setenv("LUGAS_HOME", str(lugas.folder / "another"))
    assert "Imported 3 new" in lugas("import", name).out
    assert lugas("export").rows == ROWS


@given(st.text("=+-@'\" ;,\t\r\na"))
def test_no_cell_can_run_whichever_separator_the_spreadsheet_expects(text):
    content = export([("split", Example(text, "x"))], "csv").decode("utf-8-sig")
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(content, newline=""), delimiter=separator)
        assert not any(re.match(" *[-=+@]", cell) for row in rows for cell in row)
    _, row = csv.reader(io.StringIO(content, newline=""))
    assert unshielded(row[1]) == text


@pytest.mark.parametrize(
    "content",
    [
        "task;text;label\r\nquestion;Kapan kafé buka, Bu?;date\r\n;;\r\n".encode("cp1252"),
        "task\ttext\tlabel\nquestion\tKapan kafé buka, Bu?\tdate".encode("utf-16"),
        "sep=;\nLabel ;Note;TEXT;Task;;\nDate;x;Kapan kafé buka, Bu?;Question;;".encode(
            "utf-8-sig"
        ),
        '[Draf] 2027,,\n,,\ntask, text, label\n\nquestion, "Kapan kafé buka, Bu?", date\n',
        "\ufeff\n" + json.dumps({**QUESTION, "user_id": 7}) + "\r\n\r\n",
        "# contoh\n" + json.dumps([QUESTION], indent=2),
    ],
    ids=range(6),
)
def test_a_file_is_read_as_a_spreadsheet_or_an_editor_saves_it(lugas, content):
    assert lugas("import", lugas.write("a.csv", content)).status == 0
    assert lugas("export").rows == [QUESTION]


@pytest.mark.parametrize(
    ("row", "stored"),
    [
        (
            {"task": "compare", "a": "Ibu datang.", "b": "Ibu tiba.", "label": "equivalent"},
            {"text": "Ibu datang.", "other": "Ibu tiba.", "label": "equivalent"},
        ),
        (
            {"task": "split", "text": "Ya. Tidak.", "label": ["Ya.", "Tidak."]},
            {"text": "Ya. Tidak.", "label": "Ya.\nTidak."},
        ),
        (
            {"task": "question", "text": "Saya lapar.", "label": None},
            {"text": "Saya lapar.", "label": "statement"},
        ),
    ],
)
def test_a_row_may_use_the_shape_of_its_task(lugas, row, stored):
    lugas("import", "-", stdin=jsonl(row))
    assert lugas("export").rows == [{"task": row["task"], **stored}]


def test_the_task_may_be_given_once_for_a_file(lugas):
    lugas("import", "--task", "question", "-", stdin='text,label\n"Kapan kafé buka, Bu?",date')
    assert lugas("export").rows == [QUESTION]


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        (
            jsonl(QUESTION, {**QUESTION, "label": "colour"}, {**QUESTION, "task": "x"}, [1])
            + '\n{"task": \n'
            + jsonl({**QUESTION, "text": 5}, {**QUESTION, "text": "a\ud800"}, {"task": "split"}),
            [2, 3, 4, 6, 7, 8, 9],
        ),
        (
            'task,text,label\nsplit,"A.\nB.","A.\nB."\nquestion,kapan, bu,date\n'
            'question,kapan,\nquestion,"kapan,date\nquestion,siapa,person\n',
            [5, 6, 7],
        ),
        ("question,kapan,date\n", [1]),
    ],
    ids=["jsonl", "csv", "no header"],
)
def test_bad_rows_are_named_by_line_and_nothing_is_imported(lugas, content, lines):
    result = lugas("import", lugas.write("good", jsonl(QUESTION)), lugas.write("bad", content))
    assert result.status == 1
    assert "bad: " in result.error
    assert [int(line) for line in re.findall(r"line (\d+):", result.error)] == lines
    assert lugas("export").rows == []


def test_a_workbook_is_refused_with_the_way_out(lugas):
    assert "Save the sheet as CSV" in lugas("import", lugas.write("a.xlsx", "PK\3\4")).error


def test_a_later_label_replaces_an_earlier_one(lugas):
    lugas("import", "-", stdin=jsonl({**QUESTION, "label": "person"}))
    lugas("import", "-", stdin=jsonl(QUESTION))
    assert lugas("export").rows == [QUESTION]


def test_withdrawing_a_file_undoes_its_import(lugas):
    lugas("import", "-", stdin=jsonl(QUESTION, *ROWS))
    assert "Withdrew 3" in lugas("import", "--withdraw", "-", stdin=jsonl(*ROWS)).out
    assert lugas("export").rows == [QUESTION]
