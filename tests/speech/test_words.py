"""From Whisper's words to sentences, with stand-ins for the models."""

import json
from dataclasses import asdict
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlp.errors import InputError
from nlp.speech.corrections import cut, cut_points, join, to_example
from nlp.speech.drafting import Draft, Judges
from nlp.speech.fusion import Cues, Fusion
from nlp.speech.inventions import bare, loop_start, without_stock_phrases
from nlp.speech.learning import check
from nlp.speech.results import Pause, SpokenSentence, Transcript, Word
from nlp.speech.subtitles import clock, marked_text, to_srt, to_vtt
from nlp.speech.writing import mend, sentence_of
from nlp.tasks import TASKS


def timed(text, start=0.0, step=0.5, confidence=0.9):
    return [
        Word(word, start + at * step, start + (at + 1) * step, confidence)
        for at, word in enumerate(text.split())
    ]


def drafted(chunks, pauses=(), last_words=()):
    """The text model is sure of a boundary after each of `last_words`, and of no other."""
    judges = Judges(
        lambda words: np.array([0.97 if word in last_words else 0.01 for word in words]),
        lambda text: text.startswith("kapan"),
        Fusion.read(TASKS["voice"].files()).chances,
    )
    heard = [Pause(a, b, Cues(1.0, b - a, 0.5), 0, 0.7) for a, b in pauses]
    draft = Draft(heard, 0.5, (0.0, chunks[-1][-1].end), judges)
    for words in chunks:
        draft.settle(finished=False)
        draft.add(words, words[0].start, words[-1].end, foreign=False)
    draft.settle(finished=True)
    return Transcript(
        tuple(draft.sentences), 99.0, pauses=tuple(draft.pauses), words=tuple(draft.words)
    )


def texts(transcript):
    return [sentence.text for sentence in transcript.sentences]


def test_a_pause_and_the_words_end_a_sentence_that_whisper_ran_on():
    transcript = drafted([timed("aku sudah sampai, kapan kamu datang")], [(1.4, 1.9)], ["sampai"])
    assert texts(transcript) == ["Aku sudah sampai.", "Kapan kamu datang?"]
    assert [(one.start, one.end) for one in transcript.sentences] == [(0, 1.4), (1.9, 3)]


@pytest.mark.parametrize(
    ("text", "pauses"),
    [("Saya mau pergi ke pasar.", [(1.9, 2.3)]), ("Saya mau. Pergi ke pasar.", [])],
)
def test_one_signal_alone_does_not_cut(text, pauses):
    assert len(drafted([timed(text)], pauses).sentences) == 1


def test_the_full_stop_at_the_end_of_a_chunk_is_not_trusted():
    transcript = drafted([timed("Saya mau pergi."), timed("Ke pasar.", 1.7)], [(1.5, 1.8)])
    assert texts(transcript) == ["Saya mau pergi ke pasar."]


WORDS = st.sampled_from(["saya", "Budi.", "ya,", "kapan", "Dr.", "ini?", "selesai."])


@given(st.lists(st.lists(WORDS, min_size=1, max_size=25), min_size=1, max_size=4), st.data())
def test_no_word_is_lost_and_times_only_go_forward(parts, data):
    step = data.draw(st.sampled_from([0.0, 0.02, 0.4]))
    chunks = [timed(" ".join(part), 10 * at, step) for at, part in enumerate(parts)]
    starts = sorted(data.draw(st.sets(st.integers(1, 70), max_size=20)))
    transcript = drafted(chunks, [(at / 2, at / 2 + 0.3) for at in starts], ["selesai"])
    said = [bare(word) for part in parts for word in part]
    assert [bare(word) for text in texts(transcript) for word in text.split()] == said
    assert all(one.start < one.end for one in transcript.sentences)
    assert all(a.end <= b.start for a, b in pairwise(transcript.sentences))
    assert Transcript.from_dict(json.loads(json.dumps(asdict(transcript)))) == transcript
    assert len(check(to_example(transcript)).label.splitlines()) == len(transcript.sentences)


@pytest.mark.parametrize(
    ("heard", "written"),
    [
        ("sudah selesai,", "Sudah selesai."),
        ("Aku pergi. Karena sudah malam", "Aku pergi, karena sudah malam."),
        ("Itu rumah. Budi", "Itu rumah, Budi."),
        ("Itu Dr. Wati", "Itu Dr. Wati."),
        ("Kamu ikut? Ke pasar", "Kamu ikut? ke pasar."),
        ('"awas!"', '"Awas!"'),
        ("15 orang datang", "15 orang datang."),
    ],
)
def test_capitals_and_marks_are_mended(heard, written):
    assert " ".join(word.text for word in mend(timed(heard))) == written


def test_runs_of_doubtful_words_are_marked_once():
    words = timed("Bayar") + timed("dua juta,", confidence=0.2) + timed("ya.")
    assert marked_text(sentence_of(words, [])) == "Bayar dua juta(?), ya."


def test_loops_are_told_from_emphasis():
    assert loop_start([9, 8, *[1, 2, 3] * 5, 1]) == 5
    assert loop_start([1, 2, 3, 4, 5, 6] * 2) == 6
    assert loop_start([9, 1, 2, 1, 2, 1, 2]) is None
    assert loop_start([]) is None


def test_thanks_stay_only_when_they_were_heard():
    said = timed("Sudah sampai.")
    real = said + timed("Terima kasih.", 1)
    assert without_stock_phrases(real) == real
    assert without_stock_phrases(real, suspect=True) == said
    assert without_stock_phrases(said + timed("Terima kasih.", 1, step=0.02)) == said
    assert without_stock_phrases(timed("Terima kasih telah menonton!", confidence=0.3)) == []


def test_a_cut_and_a_join_become_examples():
    transcript = drafted([timed("aku sudah sampai dia belum")], [(1.4, 1.6)])
    (place,) = cut_points(transcript, 0)
    parted = cut(transcript, place)
    assert to_example(parted).label == "Aku sudah sampai.\nDia belum."
    assert to_example(join(parted, 0)).label == "Aku sudah sampai, dia belum."
    assert to_example(parted).other == to_example(transcript).other
    for change, index in ((join, 1), (join, -1), (cut, place), (cut, 9), (cut_points, 2)):
        with pytest.raises(InputError):
            change(parted, index)


def test_subtitles():
    sentences = [SpokenSentence(59.9996, 61.5, "a <b> --> c"), SpokenSentence(62, 63, None)]
    assert clock(61.9) == "1:01"
    assert to_srt(sentences).endswith("\n\n2\n00:01:02,000 --> 00:01:03,000\n…\n\n")
    assert (
        to_vtt(sentences[:1]) == "WEBVTT\n\n00:01:00.000 --> 00:01:01.500\na &lt;b&gt; --&gt; c\n\n"
    )
