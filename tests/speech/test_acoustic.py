from itertools import pairwise, product

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

import nlp
from nlp.speech import acoustic, published
from nlp.speech.audio import RATE, blocks
from nlp.speech.chunks import LONGEST_FRAMES, plan_chunks
from nlp.speech.frames import FRAME_SECONDS, analyse
from nlp.speech.recordings import Recording, read_recordings
from nlp.speech.results import SpokenSentence
from nlp.speech.scoring import boundary_scores, word_error_rate
from nlp.speech.training import TREE_DEPTH, tree_arrays
from tests.speech.sounds import NOTE, encoded, samples_of, wordless

SPEECH = samples_of(NOTE)


@pytest.mark.parametrize("engine", ["fusion", "light", "published"])
def test_every_engine_finds_sentences_without_words(engine):
    sentences = nlp.segment_speech(NOTE, transcribe=False, engine=engine)
    assert {sentence.text for sentence in sentences} == {None}
    assert len(sentences) in ((2, 3) if engine == "published" else (3,))
    assert all(a.start < a.end < b.start for a, b in pairwise(sentences))


def test_a_faint_recording_has_the_same_sentences(listener):
    assert len(listener.predict(encoded(SPEECH / 100), transcribe=False)) == 3


@pytest.mark.parametrize(
    "samples", [np.zeros(3 * RATE), np.zeros(40), wordless()["hiss"], wordless()["mains hum"]]
)
@pytest.mark.parametrize("engine", ["light", "published"])
def test_no_speech_gives_no_sentences(listener, samples, engine):
    assert listener.predict(encoded(samples), transcribe=False, engine=engine) == []


def test_a_childs_voice_is_heard(listener, corpus):
    assert listener.predict(corpus / "speech/train/vn_Imouto_01.ogg", transcribe=False)


def test_spontaneous_speech_keeps_its_score(listener, corpus):
    recordings = [one for one in read_recordings(corpus, "dev") if not one.is_indonesian]
    results = [(one, listener.predict(one.source, transcribe=False)) for one in recordings]
    assert boundary_scores("dev", results)["dev_f1"] > 55


def test_context_scores_equal_a_sum_over_every_cutting():
    stretches = np.array([[0, 90], [100, 120], [150, 300], [310, 500]])
    scores = np.array([0.5, 1.0, -1.0], np.float32)
    cuttings, weights = np.array([*product([0, 1], repeat=3)]), []
    for cuts in cuttings:
        edges = pairwise([0, *(np.flatnonzero(cuts) + 1), 4])
        seconds = (
            np.array([stretches[b - 1, 1] - stretches[a, 0] for a, b in edges]) * FRAME_SECONDS
        )
        ratios = np.log(seconds / acoustic.USUAL_SENTENCE_SECONDS)
        costs = np.where(ratios < 0, acoustic.SHORT_COST, acoustic.LONG_COST) * ratios**2
        weights.append(np.exp(scores @ cuts - costs.sum()))
    chances = np.array(weights) @ cuttings / sum(weights)
    assert acoustic.in_context(scores, stretches) == pytest.approx(
        np.log(chances / (1 - chances)), abs=1e-4
    )


def test_stored_trees_vote_as_scikit_learn_does(monkeypatch):
    rows = np.random.default_rng(0).normal(size=(200, 10)).astype(np.float32)
    boosted = AdaBoostClassifier(DecisionTreeClassifier(max_depth=TREE_DEPTH), random_state=0)
    boosted.fit(rows[:100], rows[:100, 0] * rows[:100, 3] > 0.1)
    monkeypatch.setattr(published, "ten_features", lambda *_: rows)
    votes = published.published_scores(tree_arrays(boosted), None, None)
    assert np.array_equal(votes > 0, boosted.predict(rows))


def test_long_notes_are_cut_in_pauses_and_lose_only_silence(listener):
    data = encoded(np.concatenate([np.tile(SPEECH, 4), np.zeros(40 * RATE), np.tile(SPEECH, 3)]))
    transcript = listener.transcript(data, transcribe=False)
    chunks = list(plan_chunks(analyse(blocks(data)), transcript.pauses))
    spans = [span for chunk in chunks for span in chunk.spans]
    lengths = [sum(end - start for start, end in chunk.spans) for chunk in chunks]
    assert len(chunks) >= 3
    assert max(lengths) <= LONGEST_FRAMES * FRAME_SECONDS
    assert sum(lengths) < transcript.duration - 38
    for (_, end), (start, _) in pairwise(spans):
        assert any(pause.start <= end <= start <= pause.end for pause in transcript.pauses)


def test_metrics_follow_their_definitions():
    recording = Recording(b"", "fa", "", ((1, 3), (4, 9), (9, 12)), untimed=((4, 9),))
    # One outside the span, two in the first gap, one in an untimed sentence, and one wrong.
    times = [0, 0.5, 2.8, 3.5, 6, 11, 12]
    sentences = [SpokenSentence(start, end, None) for start, end in pairwise(times)]
    scores = boundary_scores("x", [(recording, sentences)])
    assert scores == pytest.approx({"x_f1": 40, "x_precision": 100 / 3, "x_recall": 50})
    assert word_error_rate([("Saya mau pergi, Bu.", "saya pergi ke bu")]) == 50
