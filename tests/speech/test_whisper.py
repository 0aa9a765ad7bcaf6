"""The real Whisper, on a few seconds of synthetic speech."""

import subprocess
import sys

import numpy as np
import pytest

from nlp.errors import ModelUnavailableError
from nlp.speech import whisper
from nlp.speech.audio import RATE
from nlp.speech.results import Word
from nlp.speech.scoring import word_error_rate
from nlp.speech.whisper_files import whisper_model
from tests.speech.sounds import ENGLISH, NOTE, NOTE_SENTENCES, THANKS, encoded, samples_of, wordless


def test_a_note_becomes_its_sentences(listener):
    transcript = listener.transcript(NOTE)
    texts = [sentence.text for sentence in transcript.sentences]
    assert word_error_rate(zip(NOTE_SENTENCES, texts, strict=True)) < 35
    assert [text[-1] for text in texts] == [".", ".", "?"]
    assert transcript.foreign_language is None


@pytest.mark.parametrize("name", list(wordless()))
def test_no_words_are_invented(listener, name):
    assert listener.predict(encoded(wordless()[name])) == []


def test_real_thanks_are_kept_and_timed_after_a_long_silence(listener):
    (sentence,) = listener.predict(encoded(np.pad(samples_of(THANKS), 40 * RATE)))
    assert sentence.text == "Terima kasih."
    assert 40.3 < sentence.start < sentence.end < 42


def test_another_language_is_named_and_not_translated(listener):
    transcript = listener.transcript(ENGLISH)
    assert transcript.foreign_language == "en"
    assert "morning" in transcript.sentences[0].text


class Counter:
    """Stands in for Whisper, and hears a word every half second."""

    calls = 0

    def transcribe(self, samples):
        self.calls += 1
        words = ["Saya", "sudah", "sampai", "di", "rumah."]
        count = 2 * len(samples) // RATE
        return whisper.Heard(
            tuple(Word(words[at % 5], at / 2, at / 2 + 0.5) for at in range(count)), "id"
        )


def test_a_long_note_streams_and_stops_when_closed(listener, monkeypatch):
    counter = Counter()
    monkeypatch.setattr(whisper, "shared_transcriber", lambda: counter)
    data = encoded(np.tile(samples_of(NOTE), 7))
    first, *middle, last = listener.listen(data)
    assert (first.progress, first.sentences, last.progress) == (0, (), 1)
    assert 0 < len(middle[-1].sentences) < len(last.sentences)
    assert all(one.sentences == last.sentences[: len(one.sentences)] for one in middle)

    counter.calls, stream = 0, listener.listen(data)
    assert next(one for one in stream if one.progress).progress < 1
    stream.close()
    assert counter.calls == 1


def test_the_setting_names_a_model_or_a_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("LUGAS_WHISPER", "openai/whisper-medium")
    assert whisper_model().name == "openai--whisper-medium-int8"
    monkeypatch.setenv("LUGAS_WHISPER", str(tmp_path / "typo"))
    with pytest.raises(ModelUnavailableError, match="not a folder"):
        whisper_model().prepare()
    monkeypatch.setenv("LUGAS_WHISPER", str(tmp_path))
    (tmp_path / "model.bin").write_bytes(b"not a model")
    assert whisper_model().prepare() == tmp_path
    with pytest.raises(ModelUnavailableError, match="LUGAS_WHISPER"):
        whisper.Transcriber(tmp_path)


def test_serving_imports_no_training_library():
    code = (
        "import sys, nlp.speech.model, nlp.speech.whisper, nlp.speech.learning;"
        "print(*{'torch', 'transformers', 'sklearn', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
