"""BERT-BiLSTM-CRF with joint relation tags.

Kinds of entity that may overlap have a CRF each. A relation's tags mark its heads and its tails, and a pair scorer
that reads those tags says which head goes with which tail.
"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import permutations
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torchcrf import CRF

from assistant.domain.facts import Entity, Relation, Span
from assistant.networks import storage
from assistant.networks.base import NAME, Narrowing, base, stacked
from assistant.networks.storage import DEVICE

NEAREST = 1.5
"""Added to the score of a pair that the paper's rule finds too. The scorer alone leans on the word 被告人."""
_ROLE_TAGS = 5
"""Outside, and the beginning and inside of a head and of a tail."""


@dataclass(frozen=True)
class TaggerConfig:
    schemes: dict[str, list[list[str]]]
    """The kinds of entity, in layers within which spans do not overlap."""
    relations: dict[str, dict[str, str]]
    """By scheme, each relation and the kind of its tail. Every head is a person."""
    width: int = 128
    base: str = NAME


@dataclass(frozen=True)
class Tagged:
    text: str
    entities: tuple[Entity, ...]
    relations: tuple[Relation, ...] = ()


class _Layer(nn.Module):
    """Tag 0 is outside; 2k+1 begins kind k and 2k+2 continues it."""

    def __init__(self, width: int, kinds: list[str]) -> None:
        super().__init__()
        self.kinds = kinds
        self.emit, self.crf = nn.Linear(width, 2 * len(kinds) + 1), CRF(2 * len(kinds) + 1, batch_first=True)

    def loss(self, rows: Sequence[Tagged], states: Tensor, mask: Tensor) -> Tensor:
        marks = ([(e.span, self.kinds.index(e.kind)) for e in row.entities if e.kind in self.kinds] for row in rows)
        tags = _padded([_tags(len(row.text), marked) for row, marked in zip(rows, marks, strict=True)])
        loss: Tensor = -self.crf(self.emit(states), tags, mask, reduction="token_mean")
        return loss

    def entities(self, text: str, states: Tensor) -> list[Entity]:
        (path,) = _decoded(self.crf, self.emit(states).unsqueeze(0))
        return [Entity(span, self.kinds[kind]) for span, kind in _spans(text, path)]


class _Relations(nn.Module):
    def __init__(self, width: int, tails: dict[str, str]) -> None:
        super().__init__()
        self.tails, self.kinds = tails, list(tails)
        self.emit, self.crf = nn.Linear(width, _ROLE_TAGS * len(tails)), CRF(_ROLE_TAGS, batch_first=True)
        self.narrow, self.distance = nn.Linear(width, 96), nn.Embedding(21, 16)
        features = 4 * 96 + 16 + 2 * _ROLE_TAGS * len(tails)
        self.relate = nn.Sequential(nn.Linear(features, 128), nn.GELU(), nn.Linear(128, len(tails)))

    def loss(self, rows: Sequence[Tagged], states: Tensor, mask: Tensor) -> Tensor:
        tags = _padded([_tags(len(row.text), _roles(row, kind)) for row in rows for kind in self.kinds])
        each = mask.repeat_interleave(len(self.kinds), 0)
        loss: Tensor = -self.crf(self._emissions(states).flatten(0, 1), tags, each, reduction="token_mean")
        logits, labels = [], []
        for row, row_states in zip(rows, states, strict=True):
            true = {(r.head.span.text, r.kind, r.tail.span.text) for r in row.relations}
            pairs, scores = self._scored(row.entities, row_states)
            logits.append(scores)
            labels += [[(head.span.text, kind, tail.span.text) in true for kind in self.kinds] for head, tail in pairs]
        if labels:
            truth = torch.tensor(labels, device=DEVICE).float()
            loss = loss + nn.functional.binary_cross_entropy_with_logits(torch.cat(logits), truth)
        return loss

    def among(self, text: str, entities: Sequence[Entity], states: Tensor) -> list[Relation]:
        pairs, scores = self._scored(entities, states)
        nearest = {(r.head.span.text, r.kind, r.tail.span.text) for r in self.by_nearness(text, states)}
        return [
            Relation(head, kind, tail)
            for (head, tail), row in zip(pairs, scores.tolist(), strict=True)
            for kind, score in zip(self.kinds, row, strict=True)
            if tail.kind == self.tails[kind]
            and score + NEAREST * ((head.span.text, kind, tail.span.text) in nearest) > 0
        ]

    def by_nearness(self, text: str, states: Tensor) -> list[Relation]:
        """The paper's rule: each tagged tail goes with the nearest tagged head."""
        relations = []
        for kind, path in zip(self.kinds, _decoded(self.crf, self._emissions(states.unsqueeze(0))[0]), strict=True):
            heads, tails = ([span for span, role in _spans(text, path) if role == side] for side in (0, 1))
            for tail in tails if heads else ():
                head = min(heads, key=lambda span: abs(span.start - tail.start))
                relations.append(Relation(Entity(head, "person"), kind, Entity(tail, self.tails[kind])))
        return relations

    def _emissions(self, states: Tensor) -> Tensor:
        emissions: Tensor = self.emit(states).unflatten(-1, (len(self.kinds), _ROLE_TAGS)).transpose(1, 2)
        return emissions

    def _scored(self, entities: Sequence[Entity], states: Tensor) -> tuple[list[tuple[Entity, Entity]], Tensor]:
        """Each pair of names, by its best pair of mentions: a text states a relation at only one of them."""
        related = [e for e in entities if e.kind == "person" or e.kind in self.tails.values()]
        places = [
            (i, j)
            for (i, head), (j, tail) in permutations(enumerate(related), 2)
            if head.kind == "person" and head.span.text != tail.span.text
        ]
        if not places:
            return [], states.new_zeros(0, len(self.kinds))
        starts, ends = torch.tensor([(e.span.start, e.span.end - 1) for e in related], device=DEVICE).T
        heads, tails = torch.tensor(places, device=DEVICE).T
        narrow = self.narrow(states)
        mentions, running = narrow[starts] + narrow[ends], narrow.cumsum(0)
        roles = self.emit(states[starts]).unflatten(-1, (-1, _ROLE_TAGS)).softmax(-1).flatten(1)
        gaps = starts[tails] - starts[heads]
        between = (running[starts[tails]] - running[starts[heads]]) / gaps.where(gaps != 0, 1).unsqueeze(1)
        distance = self.distance((gaps.sign() * gaps.abs().clamp(1, 1024).log2()).long() + 10)
        head, tail = mentions[heads], mentions[tails]
        scores = self.relate(torch.cat([head, tail, head * tail, between, distance, roles[heads], roles[tails]], -1))
        by_name: dict[tuple[str, str], list[int]] = {}
        for row, (i, j) in enumerate(places):
            by_name.setdefault((related[i].span.text, related[j].span.text), []).append(row)
        rows = _padded([torch.tensor(rows) + 1 for rows in by_name.values()])
        grouped = torch.cat([torch.full_like(scores[:1], -1e4), scores])[rows]
        best = rows.gather(1, grouped.amax(2).argmax(1, keepdim=True)).flatten() - 1
        return [(related[places[row][0]], related[places[row][1]]) for row in best.tolist()], grouped.amax(1)


class Tagger(nn.Module):
    def __init__(self, config: TaggerConfig) -> None:
        super().__init__()
        self.config, self.base, width = config, base(config.base), 2 * config.width
        self.narrow = Narrowing(width)
        self.lstm = nn.LSTM(width, config.width, 2, batch_first=True, bidirectional=True, dropout=0.25)
        self.drop = nn.Dropout(0.2)
        self._layers = {name: [_Layer(width, kinds) for kinds in layers] for name, layers in config.schemes.items()}
        self._relations = {name: _Relations(width, tails) for name, tails in config.relations.items()}
        self.layers = nn.ModuleDict({name: nn.ModuleList(layers) for name, layers in self._layers.items()})
        self.relations = nn.ModuleDict(self._relations)

    @classmethod
    def load(cls, folder: Path) -> "Tagger":
        tagger = cls(TaggerConfig(**storage.read_config(folder)))
        storage.restore(tagger, folder)
        return tagger

    def save(self, folder: Path) -> None:
        storage.save(self, asdict(self.config), folder)

    def loss(self, scheme: str, batch: Sequence[tuple[Tagged, Tensor]]) -> Tensor:
        """Each row comes with its base states."""
        rows, (states, mask) = [row for row, _ in batch], self._read([states for _, states in batch])
        loss = torch.stack([layer.loss(rows, states, mask) for layer in self._layers[scheme]]).sum()
        return loss + self._relations[scheme].loss(rows, states, mask) if scheme in self._relations else loss

    @torch.inference_mode()
    def tag(self, scheme: str, text: str, states: Tensor | None = None, *, by_nearness: bool = False) -> Tagged:
        """For a text that is not empty, of a paragraph's length at most."""
        read = self._read(self.base.read([text]) if states is None else [states])[0][0]
        entities = sorted(entity for layer in self._layers[scheme] for entity in layer.entities(text, read))
        if not (head := self._relations.get(scheme)):
            return Tagged(text, tuple(entities))
        relations = head.by_nearness(text, read) if by_nearness else head.among(text, entities, read)
        return Tagged(text, tuple(entities), tuple(relations))

    def _read(self, states: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
        batch, mask = stacked(states)
        narrow = self.narrow(batch) * mask.unsqueeze(-1)
        return self.drop(self.lstm(narrow)[0] + 0.25 * narrow), mask


def _roles(row: Tagged, kind: str) -> list[tuple[Span, int]]:
    """Every mention of a head, then of a tail."""
    relations = [relation for relation in row.relations if relation.kind == kind]
    sides = ({r.head.span.text for r in relations}, {r.tail.span.text for r in relations})
    return [(e.span, side) for side, names in enumerate(sides) for e in row.entities if e.span.text in names]


def _tags(length: int, marked: Sequence[tuple[Span, int]]) -> Tensor:
    """Of two overlapping spans the longer stays."""
    tags = [0] * length
    for span, kind in sorted(marked, key=lambda pair: -len(pair[0].text)):
        if not any(tags[span.start : span.end]):
            tags[span.start : span.end] = [2 * kind + 1] + [2 * kind + 2] * (len(span.text) - 1)
    return torch.tensor(tags)


def _decoded(crf: CRF, emissions: Tensor) -> list[list[int]]:
    """Left to itself, torchcrf makes a mask of a type that torch has deprecated."""
    paths: list[list[int]] = crf.decode(emissions, emissions.new_ones(emissions.shape[:2], dtype=torch.bool))
    return paths


def _spans(text: str, path: list[int]) -> Iterator[tuple[Span, int]]:
    for start, tag in enumerate(path):
        if tag % 2:
            end = start + 1
            while end < len(path) and path[end] == tag + 1:
                end += 1
            yield Span(start, end, text[start:end]), tag // 2


def _padded(rows: list[Tensor]) -> Tensor:
    return pad_sequence(rows, batch_first=True).to(DEVICE)
