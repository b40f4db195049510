"""Sentences with their legal elements: CAIL2019's, those that we labelled, and those that we wrote."""

from dataclasses import dataclass
from typing import Any

import yaml

from assistant.evaluation.datasets.messages import Labelled, lawbench
from assistant.evaluation.datasets.splits import Split, split
from assistant.library.cases.criminal_facts import fingerprint, read_criminal_facts
from assistant.library.cases.judgments import judge_cases, simucourt_cases
from assistant.library.elements import elements
from assistant.settings import shipped
from assistant.sources.fetch import Fetcher
from assistant.sources.records import read_json_lines
from assistant.text.sentences import sentences

FOLDERS = {"divorce": "divorce", "labour": "labor", "loan": "loan"}


@dataclass(frozen=True)
class OpenElement:
    field: str
    typed: list[str]
    said: list[str]


def lawbench_elements(fetcher: Fetcher) -> list[Labelled]:
    ids = {element.name: element.id for element in elements()["divorce"]}
    return [
        Labelled(row.text, tuple(ids[name.replace("分局", "分居")] for name in row.labels[0].strip("。").split("、")))
        for row in lawbench(fetcher, "2-3")
    ]


def civil(fetcher: Fetcher, group: str) -> Split[Labelled]:
    """Split by document. A document that has any of LawBench's sentences loses those."""
    tested = {fingerprint(row.text) for row in lawbench_elements(fetcher)}
    documents = read_json_lines(fetcher.file("cail2019-elements", f"{FOLDERS[group]}/data_small_selected.json"))
    sides = split(documents, lambda rows: "".join(row["sentence"] for row in rows), validation=8, test=10)
    train, validation, test = (
        [
            Labelled(row["sentence"], tuple(row["labels"]))
            for rows in side
            for row in rows
            if row["sentence"].strip() and fingerprint(row["sentence"]) not in tested
        ]
        for side in vars(sides).values()
    )
    return Split(train, validation, test)


def circumstances(fetcher: Fetcher) -> Split[Labelled]:
    """A label ends in ! where the sentence denies it, and in ? where a party only argues it."""
    lines = shipped("index", "examples", "circumstances.txt").read_text("utf-8").splitlines()[1:]
    labels = {key: tuple(names) for key, *names in map(str.split, lines)}
    cases = (*judge_cases(fetcher), *simucourt_cases(fetcher))
    texts = [*(case.text for case in cases if case.criminal), *(row.text for row in read_criminal_facts(fetcher))]
    found: dict[str, Labelled] = {}
    for sentence in (sentence.text.strip() for text in texts for sentence in sentences(text)):
        if (key := fingerprint(sentence)) in labels:
            found.setdefault(key, Labelled(sentence, labels[key]))
    return split(found.values(), lambda row: row.text, validation=10, test=15)


def written(group: str) -> list[Labelled]:
    ids = {element.id for element in elements()[group]}
    return [
        Labelled(text, (key, *others))
        for key, rows in _examples("element-sentences.yaml").items()
        if key in ids
        for text, *others in map(str.split, rows)
    ]


def open_elements() -> Split[OpenElement]:
    """Split by field of law, so that a test element has no near relative in training."""
    rows = (OpenElement(field, **row) for field, rows in _examples("open-elements.yaml").items() for row in rows)
    return split(rows, lambda row: row.field, validation=17, test=20)


def _examples(name: str) -> Any:
    return yaml.load(shipped("index", "examples", name).read_text("utf-8"), yaml.CSafeLoader)
