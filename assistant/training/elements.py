"""Bleem learns the labelled elements, and on many more elements how to match one that it has never seen."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

import torch
from torch import Tensor, nn

from assistant.evaluation.datasets import elements as data
from assistant.evaluation.datasets.messages import Labelled
from assistant.evaluation.elements import open_beliefs, trained_beliefs
from assistant.library.elements import SENTENCING, elements
from assistant.networks.bleem import Bleem, BleemConfig
from assistant.sources.fetch import Fetcher
from assistant.training.loop import Run, by_length, fit

EPOCHS = 10
UNLABELLED_SHARE = 0.4
"""Most sentences have no element, and encoding them all would double the time. Those kept count for more."""
SENTENCING_REPEATS = 3


@dataclass(frozen=True)
class _Row:
    states: Tensor
    labels: frozenset[str]
    weight: float = 1.0


def train(run: Run) -> None:
    torch.manual_seed(0)
    rng, fetcher, bleem = random.Random(0), Fetcher(run.settings), Bleem(BleemConfig())
    sides = {group: data.civil(fetcher, group) for group in data.FOLDERS} | {SENTENCING: data.circumstances(fetcher)}
    rows = {
        group: _rows(bleem, group, run.part(side.train), run.part(data.written(group))) for group, side in sides.items()
    }
    examples = {element.id: bleem.base.read(element.examples) for group in elements().values() for element in group}
    unseen = data.open_elements()
    fields = [
        [(bleem.base.read(element.typed), bleem.base.read(element.said)) for element in field]
        for _, field in groupby(unseen.train[: len(run.part(unseen.train))], lambda element: element.field)
    ]
    others = [row.states for group in rows.values() for row in group if len(row.states) < 70]

    def trained(group: str, batch: Sequence[_Row]) -> Tensor:
        ids = [element.id for element in elements()[group]]
        logits = bleem([row.states for row in batch], [torch.cat(examples[key]) for key in ids]).logits
        truth = logits.new_tensor([[key in row.labels for key in ids] for row in batch])
        weights = logits.new_tensor([[row.weight] for row in batch])
        return 10 * nn.functional.binary_cross_entropy_with_logits(logits, truth, weights)

    def aligned() -> Tensor:
        """One field's elements against its own sentences, which are near misses, and against real ones."""
        field = rng.choice(fields)
        said = [rng.sample(sentences, 3) for _, sentences in field]
        typed = [rng.choice([*own, *own, sentences[2]]) for (own, _), sentences in zip(field, said, strict=True)]
        sentences = [*(one for own in said for one in own[:2]), *rng.choices(others, k=12)]
        logits = bleem.aligned(sentences, typed).logits
        truth = logits.new_tensor([[i // 2 == j for j in range(len(field))] for i in range(len(sentences))])
        return 3 * nn.functional.binary_cross_entropy_with_logits(logits, truth)

    steps: list[Callable[[], Tensor]] = []
    for _ in range(run.epochs(EPOCHS)):
        epoch: list[Callable[[], Tensor]] = [
            partial(trained, group, batch)
            for group in rows
            for batch in by_length(rows[group], lambda row: len(row.states), 2000, rng)
        ]
        epoch += [aligned] * (len(epoch) // 4 + 1)
        steps += rng.sample(epoch, len(epoch))
    fit(bleem, steps, lambda step: step(), rate=2e-3, checkpoint=run.checkpoint("elements"))

    known = [pair for group in sides for pair in trained_beliefs(bleem, group, run.part(sides[group].validation))]
    unknown = open_beliefs(bleem, run.part(unseen.validation), run.part(sides["loan"].validation))
    bleem.config = replace(bleem.config, threshold=_threshold(known), open_threshold=_threshold(unknown))
    bleem.save(run.folder)


def _rows(bleem: Bleem, group: str, real: Sequence[Labelled], written: Sequence[Labelled]) -> list[_Row]:
    rng, share = random.Random(0), 1 if group == SENTENCING else UNLABELLED_SHARE
    kept = [row for row in (*real, *written) if row.labels or rng.random() < share]
    rows = [
        _Row(states, frozenset(label.rstrip("!?") for label in row.labels), 1 if row.labels else share**-0.7)
        for row, states in zip(kept, bleem.base.read(row.text for row in kept), strict=True)
    ]
    return rows * (SENTENCING_REPEATS if group == SENTENCING else 1)


def _threshold(pairs: Sequence[tuple[dict[str, float], set[str]]]) -> float:
    def f1(threshold: float) -> float:
        found = [({key for key, p in beliefs.items() if p >= threshold}, truth) for beliefs, truth in pairs]
        return sum(len(a & b) for a, b in found) / max(1, sum(len(a) + len(b) for a, b in found))

    return max((step / 20 for step in range(4, 17)), key=f1)
