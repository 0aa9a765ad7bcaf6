import io
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

import nlp
from nlp.documents import read_document
from nlp.documents.limits import MAX_FILE_BYTES, MAX_PDF_PAGES, MAX_UNPACKED_BYTES
from tests.documents.files import pdf_file, saved, word_file

TEXT = "“Kafé itu buka,” kata Dédé.\nHarganya ±Rp5.000 – murah…\n\nGula ½ kg.\n"
W = nsdecls("w")


def reason(content, name):
    with pytest.raises(nlp.InputError) as refusal:
        read_document(content, name)
    return refusal.value.reason


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("", "cp1252")]
    + [("\ufeff", name) for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le")],
)
def test_text_is_the_same_however_it_was_saved(mark, encoding, line_end):
    assert read_document((mark + TEXT.replace("\n", line_end)).encode(encoding), "A.TXT") == TEXT


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0\r\ufeff")))
def test_utf8_is_never_taken_for_another_encoding(text):
    assert read_document(f"a{text}".encode(), "a.md") == f"a{text}"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("before", [2**16 - 1, 2**16, 200_000])
def test_a_long_file_may_have_its_first_accent_anywhere(encoding, before):
    text = "a" * before + "“é”\n" * 30_000
    assert read_document(text.replace("\n", "\r\n").encode(encoding), "a.txt") == text


def test_word_text_includes_tables_links_and_tracked_insertions_but_not_removals():
    document = docx.Document()
    paragraph = document.add_paragraph("Denda ")._p
    for xml in (
        f"<w:del {W}><w:r><w:delText>tidak </w:delText></w:r></w:del>",
        f"<w:ins {W}><w:r><w:t>wajib</w:t></w:r></w:ins>",
        f'<w:hyperlink {W}><w:r><w:t xml:space="preserve"> dibayar.</w:t></w:r></w:hyperlink>',
    ):
        paragraph.append(parse_xml(xml))
    row = document.add_table(1, 2).rows[0]
    row.cells[0].merge(row.cells[1]).text = "Isi tabel"
    document.add_paragraph("Selesai.")
    assert read_document(saved(document), "a.docx") == (
        "Denda wajib dibayar.\n\nIsi tabel\n\nSelesai."
    )


def test_word_items_get_the_numbers_that_word_shows():
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="{start}"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
        for at, (start, style, pattern) in enumerate(
            [(1, "decimal", "(%1)"), (1, "lowerLetter", "%2."), (4, "upperRoman", "%3.")]
        )
    )
    numbering = document.part.numbering_part.element
    numbering.append(parse_xml(f'<w:abstractNum {W} w:abstractNumId="70">{levels}</w:abstractNum>'))
    number = numbering.add_num(70).numId
    for level in (0, 1, 1, 2, 0, 1):
        place = document.add_paragraph("x")._p.get_or_add_pPr().get_or_add_numPr()
        place.get_or_add_ilvl().val, place.get_or_add_numId().val = level, number
    document.add_paragraph("x", "List Bullet")
    labels = read_document(saved(document), "a.docx").replace("x", "").split()
    assert labels == ["(1)", "a.", "b.", "IV.", "(2)", "a.", "•"]


def test_a_sentence_crosses_pdf_pages_without_their_margins():
    bodies = [
        [
            "Warga yang ingin mengurus kartu keluarga baru harus",
            "datang ke kantor desa dan membawa",
        ],
        [
            "surat pengantar dari ketua rukun tetangga setempat.",
            "Layanan ini tidak dipungut biaya.",
        ],
        ["Layanan ini tidak dipungut biaya."],
    ]
    pages = [["KANTOR DESA", *body, f"- {n} -"] for n, body in enumerate(bodies, start=1)]
    assert read_document(pdf_file(*pages), "a.pdf").splitlines() == [
        "KANTOR DESA",
        *(line for body in bodies for line in body),
    ]


def test_numbers_that_do_not_count_the_pages_are_kept():
    assert read_document(pdf_file(["Denda", "50"], ["Hari", "7"]), "a.pdf") == "Denda\n50\nHari\n7"


def test_a_pdf_that_only_forbids_editing_is_read():
    assert read_document(pdf_file(["Halo."], passwords=("", "owner")), "a.pdf") == "Halo."
    assert reason(pdf_file(["Halo."], passwords=("secret", "owner")), "a.pdf") == "unreadable"


@pytest.mark.parametrize(
    ("content", "name", "expected"),
    [
        (b"Halo.", "a.exe", "unsupported"),
        (b"{\\rtf1 Halo}", "a.docx", "unsupported"),
        (b" \r\n", "a.txt", "no_text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a.txt", "unreadable"),
        (pdf_file([]), "scan.pdf", "no_text"),
        (pdf_file(["Halo."])[:200], "a.pdf", "unreadable"),
        (word_file(), "a.docx", "no_text"),
        (word_file("Halo.")[:900], "a.docx", "unreadable"),
        (b"<html>Not found</html>", "a.pdf", "unreadable"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(content, name, expected):
    assert reason(content, name) == expected


def test_limits_count_the_unpacked_size():
    packed = io.BytesIO(word_file("Halo."))
    with ZipFile(packed, "a", ZIP_DEFLATED) as archive:
        archive.writestr("word/filler.xml", b" " * MAX_UNPACKED_BYTES)
    assert reason(packed.getvalue(), "a.docx") == "too_big"
    assert reason(pdf_file(["a"], ["b"], padding=MAX_UNPACKED_BYTES // 2), "a.pdf") == "too_big"
    assert reason(pdf_file(*[[]] * (MAX_PDF_PAGES + 1)), "a.pdf") == "too_big"
    assert reason(b"a" * (MAX_FILE_BYTES + 1), "a.txt") == "too_big"
