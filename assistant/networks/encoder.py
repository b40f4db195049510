"""The sentence encoder: a pretrained base, our LoRA for all text, and a second LoRA for questions alone.

The second one is trained against finished document vectors, so it can be retrained without re-encoding the library.
"""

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
from assistant.networks.quick import quicken
from assistant.networks.storage import DEVICE

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MAX_TOKENS = 128
RANK = 32
ONE_MESSAGE = 4
"""Texts: the message and its parts."""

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
        self._lock = threading.Lock()
        self._add_lora()

    @classmethod
    def load(cls, documents: Path, questions: Path | None = None) -> "Encoder":
        """Without `questions`, the second LoRA is blank and questions are read like documents."""
        encoder = cls(storage.read_config(documents)["base"])
        storage.restore(encoder, documents)
        for name, layer in list(encoder.named_modules()):
            if isinstance(layer, LoraLayer):
                layer.merge()
                encoder.set_submodule(name, layer.get_base_layer())
        del encoder._transformer.peft_config
        encoder._add_lora()
        if questions:
            storage.restore(encoder, questions)
            for lora in encoder._loras():
                lora.merge()  # A quarter faster.
        quicken(encoder)
        return encoder.eval()

    @property
    def _transformer(self) -> nn.Module:
        return cast(nn.Module, self.model.transformers_model)

    def _add_lora(self) -> None:
        config = LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules=r".*layer\..*\.(query|key|value|dense)")
        inject_adapter_in_model(config, self._transformer)

    def forward(self, texts: Sequence[str]) -> Tensor:
        """Unit vectors that carry gradients."""
        features = self.model.preprocess(list(texts))
        features = {name: value.to(DEVICE) if torch.is_tensor(value) else value for name, value in features.items()}
        return nn.functional.normalize(self.model(features)["sentence_embedding"], dim=-1)

    def encode_query(self, texts: Sequence[str]) -> Vectors:
        if self.training or not 0 < len(texts) <= ONE_MESSAGE:
            return self._encode(texts, second_lora=True)
        with self._lock, torch.inference_mode():  # The library's own call first visits every module, for 10 ms.
            return np.asarray(self(texts).cpu(), dtype=np.float32)

    def encode_document(self, texts: Sequence[str]) -> Vectors:
        return self._encode(texts, second_lora=False)

    def _loras(self) -> list[LoraLayer]:
        return [layer for layer in self.modules() if isinstance(layer, LoraLayer)]

    def _encode(self, texts: Sequence[str], *, second_lora: bool) -> Vectors:
        with self._lock:
            lifted = [] if second_lora else [layer for layer in self._loras() if layer.merged]
            for layer in lifted:
                layer.unmerge()
                layer.enable_adapters(False)
            try:
                vectors = self.model.encode(
                    list(texts), batch_size=32, normalize_embeddings=True, show_progress_bar=False
                )
            finally:
                for layer in lifted:
                    layer.enable_adapters(True)
                    layer.merge()
        return np.asarray(vectors, dtype=np.float32)
