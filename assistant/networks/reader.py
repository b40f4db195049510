"""Reads a window of text for a question: a span, yes, no, or no answer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from assistant.networks import storage
from assistant.networks.base import NAME, Narrowing, base, stacked
from assistant.networks.storage import DEVICE

KINDS = ("span", "yes", "no", "unknown")
LONGEST_SPAN = 120
_CUES = 6


@dataclass(frozen=True)
class ReaderConfig:
    width: int = 128
    base: str = NAME


@dataclass(frozen=True)
class Asked:
    """A question and a window, each with its base states and its cues."""

    question: Tensor
    window: Tensor
    question_cues: Tensor
    window_cues: Tensor
    nearest: Tensor
    """For each character of the window, the cosine to each of the question."""

    @classmethod
    def of(cls, question: str, question_states: Tensor, window: str, window_states: Tensor) -> "Asked":
        ours, theirs = (nn.functional.normalize(states.float(), dim=-1) for states in (window_states, question_states))
        nearest = ours @ theirs.T
        cues = _cues(question, window, nearest.amax(0)), _cues(window, question, nearest.amax(1))
        return cls(question_states, window_states, *cues, nearest.half())


def _cues(text: str, other: str, nearest: Tensor) -> Tensor:
    """Whether a character lies in a run of 1 to 4 that the other text has too, how rare it is, and its best cosine."""
    cues, counts = [[0.0] * len(text) for _ in range(4)], Counter(text)
    for start in range(len(text)):
        for length in range(1, min(4, len(text) - start) + 1):
            if text[start : start + length] not in other:
                break
            cues[length - 1][start : start + length] = [1.0] * length
    rarity = [shared / counts[character] for shared, character in zip(cues[0], text, strict=True)]
    return torch.cat([torch.tensor([*cues, rarity]).T, 3 * nearest.unsqueeze(1) - 1.5], 1)


@dataclass(frozen=True)
class Beliefs:
    kinds: dict[str, float]
    spans: list[tuple[int, int, float]]
    """The likeliest first: start, end, and the probability if the answer is a span."""


class Reader(nn.Module):
    def __init__(self, config: ReaderConfig) -> None:
        super().__init__()
        self.config, self.base, width = config, base(config.base), config.width
        self.narrow = Narrowing(width, dropout=0.2)
        self.question_cues, self.window_cues = nn.Linear(_CUES, width), nn.Linear(_CUES, width)
        self.question = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
        self.weigh, self.align = nn.Linear(width, 2), nn.Linear(width, width, bias=False)
        self.sharpness = nn.Parameter(torch.tensor(1.0))
        self.fuse, self.gate = nn.Linear(3 * width, width), nn.Linear(2 * width, 2 * width)
        self.read = nn.LSTM(width, 96, 2, batch_first=True, bidirectional=True, dropout=0.15)
        self.point = nn.Linear(2 * width, 3 * 192)
        self.kind = nn.Sequential(nn.Dropout(0.2), nn.Linear(2 * 192 + 3 * width, 96), nn.GELU(), nn.Linear(96, 4))

    @classmethod
    def load(cls, folder: Path) -> "Reader":
        reader = cls(ReaderConfig(**storage.read_config(folder)))
        storage.restore(reader, folder)
        return reader

    def save(self, folder: Path) -> None:
        storage.save(self, asdict(self.config), folder)

    def forward(self, batch: Sequence[Asked]) -> tuple[Tensor, Tensor, Tensor]:
        """Log probabilities of the kinds, of the starts and of the ends."""
        (question, asked), (window, real) = stacked([a.question for a in batch]), stacked([a.window for a in batch])
        cues = pad_sequence([a.question_cues for a in batch], batch_first=True).to(DEVICE)
        words = self.narrow(question) * asked.unsqueeze(-1)
        in_context = self.question(words + 2 * self.question_cues(cues))[0]
        weights = self.weigh(in_context).masked_fill(~asked.unsqueeze(-1), -1e4).softmax(1)
        gist = (weights.transpose(1, 2) @ (in_context + 0.3 * words)).flatten(1)

        text, nearest = self.narrow(window), torch.zeros(*real.shape, asked.shape[1], device=DEVICE)
        for row, one in enumerate(batch):
            nearest[row, : len(one.window), : len(one.question)] = one.nearest
        likeness = 10 * self.sharpness * nearest + text @ self.align(words).transpose(1, 2) / self.config.width
        aligned = likeness.masked_fill(~asked.unsqueeze(1), -1e4).softmax(2) @ in_context
        cues = pad_sequence([a.window_cues for a in batch], batch_first=True).to(DEVICE)
        matched = 2 * aligned * cues[..., -1:].add(1)
        scale, shift = self.gate(gist).unsqueeze(1).chunk(2, -1)
        fused = self.fuse(torch.cat([text, matched, text * aligned], -1)) * (1 + scale) + shift
        read = self.read((fused + 3 * self.window_cues(cues)) * real.unsqueeze(-1))[0]

        pointers = read @ self.point(gist).unflatten(1, (3, -1)).transpose(1, 2)
        starts, ends, focus = pointers.masked_fill(~real.unsqueeze(-1), -1e4).log_softmax(1).unbind(-1)
        pooled = (torch.stack([starts.detach(), focus], 1).exp() @ read).flatten(1)
        unmatched = in_context.masked_fill(~asked.unsqueeze(-1), -1).amax(1)
        return self.kind(torch.cat([pooled, gist, unmatched], -1)).log_softmax(-1), starts, ends

    @torch.inference_mode()
    def beliefs(self, asked: Asked) -> Beliefs:
        kinds, starts, ends = (row[0].exp().cpu() for row in self([asked]))
        joint = (starts.unsqueeze(1) * ends).triu().tril(LONGEST_SPAN)
        best = (joint / joint.sum().clamp(min=1e-9)).flatten().topk(min(40, joint.numel()))
        spans = [
            (place // len(ends), place % len(ends) + 1, probability)
            for probability, place in zip(best.values.tolist(), best.indices.tolist(), strict=True)
            if probability > 0
        ]
        return Beliefs(dict(zip(KINDS, kinds.tolist(), strict=True)), spans)
