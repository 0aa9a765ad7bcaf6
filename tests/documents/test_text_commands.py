import subprocess
import sys
from dataclasses import asdict

import pytest

import nlp
from bot.cli.text_input import Source
from tests.documents.files import pdf_file, word_file

SENTENCES = ["Dr. Wati tiba pukul 08.15.", "Kapan rapatnya mulai?"]
TEXT = " ".join(SENTENCES)
A, B = "Toko itu menjual 20 sepeda.", "Toko itu menjual 35 sepeda."
LIGHT = ("--engine", "light")


@pytest.mark.parametrize(
    "content",
    [TEXT, TEXT.encode("utf-16"), word_file(TEXT), pdf_file([TEXT])],
    ids=["utf-8", "utf-16", "docx", "pdf"],
)
def test_every_format_is_read_from_a_file_or_a_pipe(lugas, content):
    assert lugas("split", stdin=content).out.splitlines() == SENTENCES
    assert lugas("split", lugas.write("a", content)).out.splitlines() == SENTENCES


def test_json_has_the_fields_of_the_function(lugas):
    assert lugas("split", "--json", stdin=TEXT).rows == [asdict(s) for s in nlp.split(TEXT)]


def test_lines_are_separate_inputs_and_keep_their_numbers(lugas):
    text = "Siapa nama gurumu?\r\n\r\nSaya sudah makan.\r\n"
    rows = lugas("question", "--lines", "--json", *LIGHT, stdin=text).rows
    assert [(row["line"], row["type"]) for row in rows] == [(1, "person"), (3, None)]
    plain = lugas("question", "--lines", *LIGHT, stdin=text).out.splitlines()
    assert [line.split("\t")[0] for line in plain] == ["person", "", "statement"]


def test_several_files_are_told_apart(lugas):
    lugas.write("a.txt", A)
    lugas.write("b.txt", B)
    rows = lugas("split", "--json", "a.txt", "b.txt").rows
    assert [(row["file"], row["text"]) for row in rows] == [("a.txt", A), ("b.txt", B)]


@pytest.mark.parametrize("between", [" ", "\n", "\n\n"])
def test_a_long_text_is_worked_in_parts_with_the_same_result(lugas, between):
    text = between.join(f"Prof. Ani membayar Rp{n}.500 kepada PT. Maju Jaya." for n in range(5000))
    passages = Source(str(lugas.write("a.txt", text))).passages(nlp.split)
    assert max(len(passage) for _, passage in passages) <= 100_000
    rows = lugas("split", "--json", *LIGHT, "a.txt").rows
    spans = [(s.text, s.start, s.end) for s in nlp.split(text, "light")]
    assert [(row["text"], row["start"], row["end"]) for row in rows] == spans


def test_simplify_keeps_paragraphs_and_offsets_across_parts(lugas):
    text = "\n\n".join(f"Apabila hujan turun, acara ke-{n} ditunda." for n in range(700))
    lugas.write("a.txt", text)
    assert lugas("simplify", *LIGHT, "a.txt").out == nlp.simplify(text, "light").text + "\n"
    rows = lugas("simplify", "--json", *LIGHT, "a.txt").rows
    edits = [edit for row in rows for edit in row["edits"]]
    assert len(rows) > 1 and len(edits) >= 700
    assert all(text[edit["start"] : edit["end"]] == edit["before"] for edit in edits)


@pytest.mark.parametrize(
    ("words", "stdin"),
    [
        ((), f"{A}\n\n{B}\n"),
        ((), f"{A}\t{B}"),
        (("--lines",), f"{A}\t{B}\n\n"),
        (("a.txt", "b.txt"), ""),
        (("--lines", "a.txt", "-"), B),
    ],
)
def test_compare_takes_a_pair_in_any_form(lugas, words, stdin):
    lugas.write("a.txt", A)
    lugas.write("b.txt", B)
    [row] = lugas("compare", "--json", *LIGHT, *words, stdin=stdin).rows
    expected = nlp.compare(A, B, "light")
    assert (row["relation"], row["score"]) == (expected.relation, expected.score)
    assert row["entailment"] == expected.entailment


@pytest.mark.parametrize(
    ("words", "content", "message"),
    [
        (("split", "none.txt"), "", "none.txt: No such file"),
        (("split", "a.txt"), b"\0\1\2", "a.txt: This cannot be read as text"),
        (("question", "--lines", "a.txt"), "\n" + "a " * 20_000, "a.txt, line 2: The text has"),
        (("compare", "--lines", "a.txt"), f"\n\n{A}\n", "a.txt, line 3: This is not a pair"),
        (("compare", "a.txt"), f"{A}\n{B}\n{A}", "a.txt: This is not a pair"),
    ],
    ids=range(5),
)
def test_an_error_names_the_file_and_the_line(lugas, words, content, message):
    lugas.write("a.txt", content)
    result = lugas(*words)
    assert result.status == 1
    assert result.error.startswith(f"lugas: {message}")


def test_no_input_gives_no_output(lugas):
    assert lugas("split").out == lugas("question").out == lugas("simplify").out == ""


def test_a_line_is_answered_before_the_next_arrives_and_without_heavy_imports(lugas):
    script = (
        "import sys; from bot.cli import main; main(['split', '--lines']);"
        "print(*{'numpy', 'docx', 'pypdf', 'tqdm', 'charset_normalizer'} & set(sys.modules))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        print(A, file=process.stdin)
        assert process.stdout.readline() == A + "\n"
        assert process.communicate()[0].strip() == ""
