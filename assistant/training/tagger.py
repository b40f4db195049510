"""The tagger learns its five schemes together, from base states that are computed once."""

import random
import re
from collections.abc import Sequence

import torch

from assistant.domain.facts import Entity, Span
from assistant.evaluation.datasets import entities
from assistant.networks.tagger import Tagged, Tagger, TaggerConfig
from assistant.sources.fetch import Fetcher
from assistant.training.loop import Run, by_length, fit

_NESTED = ["suspect", "victim", "value", "organisation"]
"""These occur inside others: 张某的手机 is a stolen item, and 张某家 a place."""
CONFIG = TaggerConfig(
    schemes={
        "theft": [_NESTED, [kind for kind in entities.THEFT_KINDS.values() if kind not in _NESTED]],
        "drug": [list(entities.DRUG_KINDS.values())],
        "traffic": [list(entities.TRAFFIC_KINDS.values())],
        "prostitution": [["person", "venue"]],
        "event": [list(entities.EVENT_KINDS.values())],
    },
    relations={
        "drug": {"sells_drugs_to": "person", "traffics_in": "drug", "possesses": "drug", "shelters": "person"},
        "prostitution": entities.PROSTITUTION_RELATIONS,
    },
)
EPOCHS = 12
BACKGROUNDS = 2


def train(run: Run) -> None:
    torch.manual_seed(0)
    rng = random.Random(0)
    fetcher = Fetcher(run.settings)
    tagger = Tagger(CONFIG)
    data = {
        "theft": run.part(entities.thefts(fetcher).train),
        "drug": run.part(entities.drug_cases(fetcher).train),
        "traffic": run.part(entities.traffic_cases(fetcher).train),
        "prostitution": run.part(entities.prostitution_cases(fetcher).train),
        "event": _with_background(run.part(entities.events().train), rng),
    }
    read = {name: list(zip(rows, tagger.base.read(r.text for r in rows), strict=True)) for name, rows in data.items()}
    batches = []
    for _ in range(run.epochs(EPOCHS)):
        epoch = [(name, batch) for name in read for batch in by_length(read[name], lambda r: len(r[1]), 1600, rng)]
        batches += rng.sample(epoch, len(epoch))
    fit(tagger, batches, lambda batch: tagger.loss(*batch), rate=2.5e-3, checkpoint=run.checkpoint("tagger"))
    tagger.save(run.folder)


def _with_background(events: Sequence[Tagged], rng: random.Random) -> list[Tagged]:
    """Most examples open with their actor; real messages open with background. Other examples' clauses supply it."""
    clauses = [
        clause[0]
        for event in events
        for clause in re.finditer(r"[^ ，。？]{4,}", event.text)
        if not any(e.span.start < clause.end() and clause.start() < e.span.end for e in event.entities)
    ]
    rows = list(events)
    for event in list(events) * BACKGROUNDS:
        lead = "".join(rng.choice(clauses) + rng.choice(" ，") for _ in range(rng.choice([0, 1, 1, 2])))
        moved = (
            Entity(Span(e.span.start + len(lead), e.span.end + len(lead), e.span.text), e.kind) for e in event.entities
        )
        rows.append(Tagged(lead + event.text, tuple(moved)))
    return rows
