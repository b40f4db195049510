"""A model folder: config.json beside weights.safetensors, which holds only what we trained."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers.utils import logging

from assistant.domain.errors import BaseModelError, ModelError
from assistant.settings import on_zero_gpu

DEVICE = torch.device("cuda" if torch.cuda.is_available() and not on_zero_gpu() else "cpu")
Loaded = TypeVar("Loaded")


def trained_weights(module: nn.Module) -> dict[str, Tensor]:
    return {name: weight.detach().cpu() for name, weight in module.named_parameters() if weight.requires_grad}


def save(module: nn.Module, config: Mapping[str, Any], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    halved = {name: weight.half().contiguous() for name, weight in trained_weights(module).items()}
    save_file(halved, folder / "weights.safetensors")
    (folder / "config.json").write_text(json.dumps(config, ensure_ascii=False) + "\n", "utf-8")


def read_config(folder: Path) -> dict[str, Any]:
    if not (folder / "config.json").is_file():
        raise ModelError(f"{folder} 中没有模型，可用 mingfa train {folder.name} 训练。")
    config: dict[str, Any] = json.loads((folder / "config.json").read_text("utf-8"))
    return config


def restore(module: nn.Module, folder: Path) -> None:
    weights = load_file(folder / "weights.safetensors")
    if weights.keys() != trained_weights(module).keys():
        raise ModelError(f"{folder} 中的权重与模型结构不符。")
    module.load_state_dict(weights, strict=False)
    module.to(DEVICE).eval()


def pretrained(load: Callable[..., Loaded], name: str, **options: Any) -> Loaded:
    """A base model by its Hugging Face name. The cache comes first, so that a later start needs no network."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        return load(name, local_files_only=True, **options)
    except OSError:
        try:
            return load(name, **options)
        except OSError as error:
            raise BaseModelError(
                f"无法下载基础模型 {name}。请检查网络，或把 HF_ENDPOINT 设为 Hugging Face 的镜像。"
            ) from error


def vocabulary(name: str) -> dict[str, int]:
    """A BERT's tokens. Its tokenizer class is no use here: with nothing in the cache, it loads as an empty one."""
    tokens = Path(pretrained(hf_hub_download, name, filename="vocab.txt")).read_text("utf-8").split("\n")
    return {token: row for row, token in enumerate(tokens) if token}
