"""The sentence encoder: a pretrained base, our LoRA for all text, and a second LoRA for questions alone.

The second one is trained against finished document vectors, so it can be retrained without re-encoding the library.
"""

import copy
import hashlib
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import numpy as np
import torch
from numpy.typing import NDArray
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from sentence_transformers import SentenceTransformer
from torch import Tensor, nn

from assistant.networks import storage
from assistant.networks.base import batched
from assistant.networks.quick import quicken
from assistant.networks.storage import DEVICE

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MAX_TOKENS = 128
RANK = 32

Vectors = NDArray[np.float32]


def fingerprint(folder: Path) -> str:
    """Names the weights in a model folder, so that vectors can say which ones made them."""
    storage.read_config(folder)
    return hashlib.sha256((folder / "weights.safetensors").read_bytes()).hexdigest()[:16]


class Encoder(nn.Module):
    def __init__(self, base: str = BASE) -> None:
        """The base with a blank LoRA, ready to train."""
        super().__init__()
        self.base = base
        self.model = storage.pretrained(SentenceTransformer, base, device=str(DEVICE))
        self.model.max_seq_length = MAX_TOKENS
        self._tokenising = threading.Lock()
        self._for_questions: SentenceTransformer | None = None
        self._add_lora()

    @classmethod
    def load(cls, documents: Path, questions: Path | None = None) -> "Encoder":
        """Without `questions`, the second LoRA is blank, ready to train, and questions are read like documents."""
        encoder = cls(storage.read_config(documents)["base"])
        storage.restore(encoder, documents)
        _unwrap(encoder, merge=True)
        del encoder._transformer.peft_config
        encoder._add_lora()
        if questions:
            storage.restore(encoder, questions)
            shared = (encoder._transformer.get_submodule("embeddings"), encoder.model.tokenizer)
            own = copy.deepcopy(encoder.model, {id(part): part for part in shared})
            _unwrap(own, merge=True)
            _unwrap(encoder, merge=False)
            quicken(own, for_good=True)
            encoder._for_questions = own
        quicken(encoder)
        return encoder.eval()

    @property
    def _transformer(self) -> nn.Module:
        return cast(nn.Module, self.model.transformers_model)

    def _add_lora(self) -> None:
        config = LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules=r".*layer\..*\.(query|key|value|dense)")
        inject_adapter_in_model(config, self._transformer)

    def forward(self, texts: Sequence[str], model: SentenceTransformer | None = None) -> Tensor:
        """Unit vectors that carry gradients."""
        with self._tokenising:
            features = self.model.preprocess(list(texts))
        features = {name: value.to(DEVICE) if torch.is_tensor(value) else value for name, value in features.items()}
        return nn.functional.normalize((model or self.model)(features)["sentence_embedding"], dim=-1)

    def encode_query(self, texts: Sequence[str]) -> Vectors:
        return self._encode(texts, self._for_questions or self.model)

    def encode_document(self, texts: Sequence[str]) -> Vectors:
        """Not while the second LoRA is being trained."""
        return self._encode(texts, self.model)

    @torch.inference_mode()
    def _encode(self, texts: Sequence[str], model: SentenceTransformer) -> Vectors:
        """Threads may share it. The library's own `encode` would first visit every module, for 10 ms."""
        if self.training:
            self.eval()
        order = sorted(range(len(texts)), key=lambda row: len(texts[row]))
        vectors = np.zeros((len(texts), model.get_embedding_dimension() or 0), np.float32)
        rows = iter(order)
        for batch in batched([texts[row] for row in order], slack=12):
            vectors[[next(rows) for _ in batch]] = self(batch, model).cpu().numpy()
        return vectors


def _unwrap(model: nn.Module, *, merge: bool) -> None:
    for name, layer in list(model.named_modules()):
        if isinstance(layer, LoraLayer):
            if merge:
                layer.merge()
            model.set_submodule(name, layer.get_base_layer())
