"""Bleem on the labelled elements, and on elements that it knows only by one example."""

from collections.abc import Sequence

import torch

from assistant.domain.analysis import Stance
from assistant.evaluation.datasets import elements as data
from assistant.evaluation.datasets.messages import Labelled
from assistant.evaluation.figures import Bench, Figure, f1, mean
from assistant.judgment.stance import place_of, stance
from assistant.library.elements import SENTENCING
from assistant.library.elements import elements as catalogue
from assistant.networks.bleem import Bleem

Believed = tuple[dict[str, float], set[str]]
"""The probability of each element in a sentence, and its true elements."""
_TOO_RARE = {f"{prefix}{number}" for prefix in ("LB", "LN") for number in range(11, 21)}


@torch.no_grad()
def trained_beliefs(bleem: Bleem, group: str, rows: Sequence[Labelled]) -> list[Believed]:
    ids = [element.id for element in catalogue()[group]]
    examples = [torch.cat(bleem.base.read(element.examples)) for element in catalogue()[group]]
    return [
        (
            dict(zip(ids, bleem([states], examples).logits[0].sigmoid().tolist(), strict=True)),
            {label.rstrip("!?") for label in row.labels},
        )
        for row, states in zip(rows, bleem.base.read(row.text for row in rows), strict=True)
    ]


@torch.no_grad()
def open_beliefs(bleem: Bleem, unseen: Sequence[data.OpenElement], real: Sequence[Labelled]) -> list[Believed]:
    """Each element is typed once, and looked for among all the elements' sentences and real ones that have none."""
    typed = [element.typed[place % 2] for place, element in enumerate(unseen)]
    rows = [Labelled(text, (key,)) for key, element in zip(typed, unseen, strict=True) for text in element.said]
    rows += [Labelled(row.text, ()) for row in real[:200]]
    examples = bleem.base.read(typed)
    return [
        (dict(zip(typed, bleem.aligned([states], examples).logits[0].sigmoid().tolist(), strict=True)), set(row.labels))
        for row, states in zip(rows, bleem.base.read(row.text for row in rows), strict=True)
    ]


def sentence_f1(rows: Sequence[Believed], threshold: float) -> list[float]:
    """As LawBench scores. Each of its sentences has an element, so the likeliest is always given."""
    found = [{key for key, p in beliefs.items() if p >= min(threshold, max(beliefs.values()))} for beliefs, _ in rows]
    return [2 * len(ours & truth) / (len(ours) + len(truth)) for ours, (_, truth) in zip(found, rows, strict=True)]


def elements(bench: Bench) -> list[Figure]:
    bleem, fetcher = Bleem.load(bench.settings.models / "elements"), bench.fetcher

    def scored(name: str, rows: Sequence[Believed], threshold: float = bleem.config.threshold) -> Figure:
        found = (({key for key, p in beliefs.items() if p >= threshold}, truth) for beliefs, truth in rows)
        return f1(name, ((ours - _TOO_RARE, truth - _TOO_RARE) for ours, truth in found))

    lawbench = trained_beliefs(bleem, "divorce", data.lawbench_elements(fetcher)[: bench.limit])
    civil = {group: data.civil(fetcher, group).test[: bench.limit] for group in data.FOLDERS}
    circumstances = data.circumstances(fetcher).test[: bench.limit]
    unseen = open_beliefs(bleem, data.open_elements().test[: bench.limit], civil["loan"])
    return [
        mean(
            "LawBench 2-3",
            sentence_f1(lawbench, bleem.config.threshold),
            target="≥ 0.80",
            published="GPT-4 0.698, InternLM-Law 0.90",
        ),
        *(scored(f"CAIL2019 {group}, micro F1", trained_beliefs(bleem, group, rows)) for group, rows in civil.items()),
        scored("Model-labelled sentencing circumstances, micro F1", trained_beliefs(bleem, SENTENCING, circumstances)),
        *_stances(circumstances),
        scored("Unseen model-written elements from one example, micro F1", unseen, bleem.config.open_threshold),
        mean("The best sentence for such an element is one of its own", best_is_right(unseen)),
    ]


def best_is_right(rows: Sequence[Believed]) -> list[bool]:
    return [key in max(rows, key=lambda row: row[0][key])[1] for key in rows[0][0]]


def stances(rows: Sequence[Labelled]) -> list[tuple[Stance, Stance, str, str]]:
    """The rule's stance, the label's, the element and the sentence."""
    marks, found = {"!": Stance.DENIED, "?": Stance.ARGUED}, []
    for row in rows:
        for label in row.labels:
            place = place_of(label.rstrip("!?"), row.text)
            ours = stance(row.text[: place.start], row.text[place.start : place.stop], row.text[place.stop :])
            found.append((ours, marks.get(label[-1], Stance.AFFIRMED), label, row.text))
    return found


def _stances(rows: Sequence[Labelled]) -> list[Figure]:
    pairs = [pair[:2] for pair in stances(rows)]
    return [
        mean("Their stance right, from the sentence alone", (ours is truth for ours, truth in pairs)),
        mean("Affirmed and denied confused", ({*pair} == {Stance.AFFIRMED, Stance.DENIED} for pair in pairs)),
    ]
