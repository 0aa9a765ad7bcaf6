import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from nlp import ModelUnavailableError
from nlp.cache import CachedModel
from nlp.encoder import files
from nlp.encoder.pieces import shared_pieces
from nlp.encoder.runtime import Adapter
from nlp.encoder.training import AdaptedEncoder
from nlp.fitting import fit
from nlp.lstm import run_lstm

TEXT = "Menurut polisi, sopir bus itu diduga mengantuk di Tol Cipali pada Senin pagi."
WORDS = TEXT.split()


def mean_cosine(ours, theirs):
    return torch.cosine_similarity(torch.from_numpy(ours), theirs.detach()).mean()


def test_the_served_encoder_matches_the_published_one(tmp_path):
    ids, _ = shared_pieces().of_words(WORDS)
    assert ids == AutoTokenizer.from_pretrained(files.BASE)(TEXT)["input_ids"]
    AdaptedEncoder({}).save(tmp_path / "untrained.npz")
    published = AutoModel.from_pretrained(files.BASE, num_hidden_layers=files.LAYERS)
    expected = published(torch.tensor([ids])).last_hidden_state[0]
    assert mean_cosine(Adapter(tmp_path / "untrained.npz").encode(ids), expected) > 0.995


def test_an_adapter_serves_what_it_learnt(tmp_path):
    ids, _ = shared_pieces().of_words(WORDS)
    flags = [index % 2 for index in range(len(ids))]
    model = AdaptedEncoder({"flag": 2}, flags=2)

    def loss(_):
        scores = model.head("flag", model([ids], [flags])[0])
        return torch.nn.functional.cross_entropy(scores, torch.tensor(flags))

    fit(model, range(12), loss, learning_rate=3e-3)
    model.save(tmp_path / "adapter.npz")
    adapter = Adapter(tmp_path / "adapter.npz")
    assert adapter.head("flag", adapter.encode(ids, flags)).argmax(axis=1).tolist() == flags


def test_the_numpy_lstm_matches_torch():
    torch.manual_seed(0)
    lstm, inputs = torch.nn.LSTM(5, 4, batch_first=True, bidirectional=True), torch.randn(2, 7, 5)
    arrays = {f"lstm.{name}": value.numpy() for name, value in lstm.state_dict().items()}
    assert np.allclose(
        run_lstm(arrays, "lstm", inputs.numpy()), lstm(inputs)[0].tolist(), atol=1e-5
    )


def test_preparing_twice_at_once_builds_once(tmp_path, monkeypatch):
    monkeypatch.setenv("LUGAS_CACHE", str(tmp_path))
    builds = []
    model = CachedModel("model", builds.append)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: model.prepare(), range(4))) == {tmp_path / "model"}
    assert len(builds) == 1


def test_a_failed_preparation_leaves_no_model_and_names_the_cause(tmp_path, monkeypatch):
    monkeypatch.setenv("LUGAS_CACHE", str(tmp_path))

    def build(folder):
        (folder / "half").touch()
        raise OSError("No space left on device")

    model = CachedModel("model", build)
    with pytest.raises(ModelUnavailableError, match="No space left"):
        model.prepare()
    assert not model.is_ready()
    assert list(CachedModel("model", lambda folder: None).prepare().iterdir()) == []


def test_clear_text_loads_no_heavy_library():
    program = (
        "import sys, nlp; nlp.split('Dr. Wati tiba. Rapat dimulai.');"
        "print(*{'numpy', 'torch', 'onnxruntime', 'gensim'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
