from hypothesis import given
from hypothesis import strategies as st

from handlers.paging import View, pages
from handlers.replies import MAX_SPANS, MAX_TEXT_UTF16, Button, Style
from handlers.text import bold, join, utf16_length

WORDS = st.text(st.sampled_from("ab.😀é<*_ \n"), max_size=60)
LINES = st.lists(st.lists(st.tuples(WORDS, st.booleans()), max_size=5), max_size=12)
BUTTONS = ((Button("Benar", "right:1:"),),)


def squeezed(texts):
    return "".join("".join(texts).split())


def covered(replies, style):
    return squeezed(r.text[s.start : s.end] for r in replies for s in r.spans if s.style is style)


@given(LINES, st.integers(2, 80), st.integers(0, 12), st.integers(0, 12))
def test_pages_fit_and_lose_no_character_or_style(pieces, limit, first, last):
    lines = [join(*(bold(t) if is_bold else t for t, is_bold in line)) for line in pieces]
    replies = pages(View(lines, folded=range(first, last)), limit)
    assert all(0 < utf16_length(r.text) <= limit and r.text == r.text.strip() for r in replies)
    assert all(0 <= s.start < s.end <= len(r.text) for r in replies for s in r.spans)
    assert squeezed(r.text for r in replies) == squeezed(line.plain for line in lines)
    assert covered(replies, Style.BOLD) == squeezed(t for line in pieces for t, b in line if b)
    assert covered(replies, Style.FOLDED) == squeezed(line.plain for line in lines[first:last])


@given(st.lists(st.integers(1, 2000), min_size=1, max_size=20))
def test_a_sentence_that_fits_one_message_is_never_cut(sizes):
    sentences = [f"{number} {'😀' * size}." for number, size in enumerate(sizes)]
    replies = pages(View(sentences, BUTTONS))
    assert [line for reply in replies for line in reply.text.split("\n")] == sentences
    assert all(utf16_length(reply.text) <= MAX_TEXT_UTF16 for reply in replies)
    assert [reply.buttons for reply in replies] == [*[()] * (len(replies) - 1), BUTTONS]


def test_an_overlong_sentence_is_cut_between_words():
    replies = pages(View([" ".join(["sebagaimana"] * 1000)]))
    assert [word for reply in replies for word in reply.text.split()] == ["sebagaimana"] * 1000
    assert len(replies) == 3


def test_styles_past_telegrams_limit_move_to_the_next_message():
    marks = [bold("x")] * 250
    for lines in (marks, [join(*marks, separator=" ")]):
        replies = pages(View(lines, folded=range(250)))
        assert all(len(reply.spans) <= MAX_SPANS for reply in replies)
        assert covered(replies, Style.BOLD) == "x" * 250
