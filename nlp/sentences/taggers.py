"""The two taggers, loaded when first asked: clear text needs neither numpy nor ONNX Runtime."""

from functools import cached_property

from nlp.sentences.windows import Tagger
from nlp.tasks import ModelFiles


class Taggers:
    def __init__(self, files: ModelFiles) -> None:
        self._files = files

    @cached_property
    def bilstm(self) -> Tagger:
        from nlp.sentences.bilstm_tagger import BILSTM, BilstmTagger

        return BilstmTagger(self._files / BILSTM)

    @cached_property
    def encoder(self) -> Tagger:
        from nlp.sentences.encoder_tagger import ADAPTER, EncoderTagger

        return EncoderTagger(self._files / ADAPTER)
