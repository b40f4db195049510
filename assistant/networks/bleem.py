"""Bleem: whether a sentence entails an element's example, with attention over the sentence's characters.

The paper runs BERT on every pair. Here each side is encoded once, and only the attention layer sees pairs. It has two
parts. Alignment compares the base's own states and has too few weights to memorise an element, so it also serves an
element that a lawyer has just typed. The other part learns the elements that we have labels for.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from assistant.networks import storage
from assistant.networks.base import NAME, WIDTH, Narrowing, base, stacked


@dataclass(frozen=True)
class BleemConfig:
    width: int = 192
    base: str = NAME
    threshold: float = 0.5
    """For the trained elements, chosen on validation."""
    open_threshold: float = 0.5
    """For an element known only by its example."""


@dataclass(frozen=True)
class Entailment:
    """Indexed by sentence, example and, for attention, the sentence's character."""

    logits: Tensor
    attention: Tensor


class _Alignment(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.shift, self.scale = nn.Parameter(torch.zeros(WIDTH)), nn.Parameter(torch.ones(WIDTH))
        self.weigh = nn.Linear(WIDTH, 1)
        self.grade = nn.Sequential(nn.Linear(3, 12), nn.GELU(), nn.Linear(12, 4))
        self.attend = nn.Conv1d(1, 1, 9, padding=4)
        self.judge = nn.Sequential(nn.Linear(12, 24), nn.GELU(), nn.Linear(24, 1))

    def forward(self, text: Tensor, real: Tensor, example: Tensor, typed: Tensor) -> Entailment:
        ours, theirs = (nn.functional.normalize((s + self.shift) * self.scale, dim=-1) for s in (text, example))
        ours, theirs = ours * real.unsqueeze(-1), theirs * typed.unsqueeze(-1)
        cosines = torch.einsum("snd,emd->senm", ours, theirs)
        weights = (0.3 * self.weigh(example)).squeeze(-1).masked_fill(~typed, -1e4).softmax(-1)
        # A word matches where its neighbouring characters match together.
        paired = nn.functional.pad((cosines[..., 1:, 1:] + cosines[..., :-1, :-1]) / 2, (0, 1, 0, 1))
        best = torch.stack([cosines.max(2).values, paired.max(2).values], -1)
        weighty = (weights * typed.sum(1, keepdim=True) - 1).expand(len(text), -1, -1).unsqueeze(-1)
        grades = self.grade(torch.cat([4 * best - 2, weighty], -1))
        covered = (weights.unsqueeze(-1) * grades).sum(2)
        extreme = (grades - 1e4 * ~typed.unsqueeze(-1)).amax(2)

        matched = cosines.max(3).values
        near = self.attend(matched.flatten(0, 1).unsqueeze(1)).view_as(matched)
        attention = (8 * matched + 8 * near).masked_fill(~real.unsqueeze(1), -1e4).softmax(-1)
        gist = nn.functional.normalize((weights.unsqueeze(-1) * theirs).sum(1), dim=-1)
        attended = (nn.functional.normalize(attention @ ours, dim=-1) * gist).sum(-1)
        whole = nn.functional.normalize(ours.sum(1), dim=-1) @ gist.T
        lengths = real.sum(1, keepdim=True).log().expand_as(whole) - 4, typed.sum(1).log().expand_as(whole) - 2.5
        features = torch.stack([8 * attended - 5, 8 * whole - 4, *lengths], -1)
        logits = 3 * self.judge(torch.cat([2 * covered, extreme, features], -1)).squeeze(-1) - 3
        return Entailment(logits, attention)


class Bleem(nn.Module):
    def __init__(self, config: BleemConfig) -> None:
        super().__init__()
        self.config, self.base, width = config, base(config.base), config.width
        self.alignment = _Alignment()
        self.narrow = Narrowing(width)
        self.context = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
        self.gist = nn.Linear(WIDTH, 2 * width + 1)
        self.dropout = nn.Dropout(0.15)

    @classmethod
    def load(cls, folder: Path) -> "Bleem":
        bleem = cls(BleemConfig(**storage.read_config(folder)))
        storage.restore(bleem, folder)
        return bleem

    def save(self, folder: Path) -> None:
        storage.save(self, asdict(self.config), folder)

    def aligned(self, sentences: Sequence[Tensor], examples: Sequence[Tensor]) -> Entailment:
        """For elements that it was not trained on."""
        entailment: Entailment = self.alignment(*stacked(sentences), *stacked(examples))
        return entailment

    def forward(self, sentences: Sequence[Tensor], elements: Sequence[Tensor]) -> Entailment:
        """For trained elements, each given as the states of all its examples."""
        text, real = stacked(sentences)
        gists = torch.stack([states.float().mean(0) for states in elements]).to(text.device)
        # Elements of one kind of case share most of their words. What tells them apart is the rest.
        gists = nn.functional.layer_norm(gists - gists.mean(0), (WIDTH,))
        query, meaning, prior = self.gist(gists).split([self.config.width, self.config.width, 1], -1)
        narrow = self.narrow(text) * real.unsqueeze(-1)
        read = self.dropout(self.context(narrow)[0] + 0.3 * narrow)
        attention = (query @ read.transpose(1, 2) / 8).masked_fill(~real.unsqueeze(1), -1e4).softmax(-1)
        return Entailment((attention @ read * meaning).sum(-1) / 3 + prior.squeeze(-1) / 3 - 3, attention)
