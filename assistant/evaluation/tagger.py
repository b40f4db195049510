"""The tagger on its test sets."""

from assistant.evaluation.datasets import entities
from assistant.evaluation.figures import Bench, Figure, f1
from assistant.networks.tagger import Tagged, Tagger


def tagger(bench: Bench) -> list[Figure]:
    model = Tagger.load(bench.settings.models / "tagger")

    def spans(name: str, scheme: str, rows: list[Tagged], **beside: str) -> Figure:
        pairs = ((set(model.tag(scheme, row.text).entities), set(row.entities)) for row in bench.each(rows))
        return f1(f"{name}, span F1", pairs, **beside)

    def related(name: str, scheme: str, rows: list[Tagged], **beside: str) -> list[Figure]:
        def pairs(by_nearness: bool) -> list[tuple[set[tuple[str, str, str]], set[tuple[str, str, str]]]]:
            return [
                (triples(model.tag(scheme, row.text, by_nearness=by_nearness)), triples(row))
                for row in bench.each(rows)
            ]

        nearest = f"{f1(name, pairs(by_nearness=True)).value:g}"
        return [
            spans(f"{name} entities", scheme, rows),
            f1(f"{name} relation triples, F1", pairs(by_nearness=False), baseline=nearest, **beside),
        ]

    thefts = entities.thefts(bench.fetcher).test
    return [
        spans("Theft entities", "theft", thefts, target="≥ 0.89", baseline="0.857", published="0.887"),
        spans("Traffic entities", "traffic", entities.traffic_cases(bench.fetcher).test),
        *related("Drug", "drug", entities.drug_cases(bench.fetcher).test, target="≥ 0.80", published="0.836"),
        *related("Model-labelled prostitution", "prostitution", entities.prostitution_cases(bench.fetcher).test),
        spans("Roles in held-out model-written messages", "event", entities.events().test),
    ]


def triples(row: Tagged) -> set[tuple[str, str, str]]:
    return {(relation.head.span.text, relation.kind, relation.tail.span.text) for relation in row.relations}
