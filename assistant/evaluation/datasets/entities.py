"""Tagged text: CAIL2021 thefts, CAIL2022 drug cases, LAIC2022 traffic cases, and what we labelled."""

import re
from typing import Any

from assistant.domain.facts import Entity, Relation, Span
from assistant.evaluation.datasets.splits import Split, split
from assistant.library.cases.criminal_facts import fingerprint, read_criminal_facts
from assistant.networks.tagger import Tagged
from assistant.settings import shipped
from assistant.sources.fetch import Fetcher
from assistant.sources.records import read_json_lines

THEFT_KINDS = {
    "NHCS": "suspect",
    "NHVI": "victim",
    "NCSM": "stolen_money",
    "NCGV": "value",
    "NCSP": "proceeds",
    "NASI": "stolen_item",
    "NATS": "tool",
    "NT": "time",
    "NS": "place",
    "NO": "organisation",
}
DRUG_KINDS = {"Nh": "person", "NDR": "drug", "NW": "weight", "NT": "time", "Ns": "place"}
DRUG_RELATIONS = {
    "sell_drugs_to": "sells_drugs_to",
    "traffic_in": "traffics_in",
    "posess": "possesses",
    "provide_shelter_for": "shelters",
}
TRAFFIC_KINDS = {
    "Defendants_vehicle": "vehicle",
    "defendants_driving_conditions": "driving",
    "Violations_of_the_defendant": "violation",
    "Place_of_action": "place",
    "Name_of_carrier": "passenger",
    "Other_participants": "other_party",
    "Participants_vehicle": "other_vehicle",
    "driving_conditions_of_the_participant": "other_driving",
    "Violations_by_participants": "other_violation",
    "Identification_of_defendants_responsibility": "fault",
    "Identification_of_participants_responsibility": "other_fault",
    "Summary_of_the_defendants_conduct": "conduct",
}
PROSTITUTION_RELATIONS = {
    "shelters_prostitute": "person",
    "arranges_for": "person",
    "sells_sex_to": "person",
    "patronises": "person",
    "facilitates": "person",
    "manages": "venue",
}
EVENT_KINDS = {"A": "actor", "X": "act", "V": "affected", "O": "object"}


def thefts(fetcher: Fetcher) -> Split[Tagged]:
    rows = []
    for record in read_json_lines(fetcher.file("cail2021-entities")):
        text = record["context"]
        places = [(group["label"], map(int, s.split(";"))) for group in record["entities"] for s in group["span"]]
        rows.append(Tagged(text, tuple(Entity(Span(a, b, text[a:b]), THEFT_KINDS[kind]) for kind, (a, b) in places)))
    return split(rows, lambda row: row.text, validation=4, test=10)


def drug_cases(fetcher: Fetcher) -> Split[Tagged]:
    train, test = (
        [_drug_case(record) for record in read_json_lines(fetcher.file("cail2022-relations", name))]
        for name in ("train.json", "test.json")
    )
    held_out = {row.text for row in test}
    rest = split((row for row in train if row.text not in held_out), lambda row: row.text, validation=6)
    return Split(rest.train, rest.validation, test)


def _drug_case(record: dict[str, Any]) -> Tagged:
    entities = [Entity(Span(m["start"], m["end"], m["text"]), DRUG_KINDS[m["label"]]) for m in record["entityMentions"]]
    by_text = {entity.span.text: entity for entity in entities}
    relations = (
        Relation(by_text[m["em1Text"]], DRUG_RELATIONS[m["label"]], by_text[m["em2Text"]])
        for m in record["relationMentions"]
        if m["label"] in DRUG_RELATIONS
    )
    return Tagged(record["sentText"], tuple(entities), tuple(relations))


def traffic_cases(fetcher: Fetcher) -> Split[Tagged]:
    train, validation, test = (
        [_columns(block) for block in fetcher.file("laic2022-entities", name).read_text("utf-8").strip().split("\n\n")]
        for name in ("train.txt", "dev.txt", "test.txt")
    )
    held_out = {row.text for row in validation + test}
    return Split([row for row in train if row.text not in held_out], validation, test)


def _columns(block: str) -> Tagged:
    characters, tags = zip(*(line.rsplit("\t", 1) for line in block.split("\n")), strict=True)
    text = "".join(character[:1] or " " for character in characters)
    runs = re.finditer("BI*", "".join(tag[0] for tag in tags))
    return Tagged(
        text,
        tuple(Entity(Span(*m.span(), text[m.start() : m.end()]), TRAFFIC_KINDS[tags[m.start()][2:]]) for m in runs),
    )


def prostitution_cases(fetcher: Fetcher) -> Split[Tagged]:
    facts = {fingerprint(row.text): row.text for row in read_criminal_facts(fetcher)}
    rows = []
    for record in read_json_lines(shipped("index", "examples", "prostitution.jsonl")):
        text = facts[record["facts"]][slice(*record["passage"])]
        entities = [Entity(Span(a, b, text[a:b]), kind) for kind in ("person", "venue") for a, b in record[kind]]
        relations = (Relation(entities[head], kind, entities[tail]) for head, kind, tail in record["relations"])
        rows.append(Tagged(text, tuple(entities), tuple(relations)))
    return split(rows, lambda row: row.text, validation=7, test=15)


def events() -> Split[Tagged]:
    lines = shipped("index", "examples", "events.txt").read_text("utf-8").splitlines()
    return split((_event(line) for line in lines if line and line[0] != "#"), lambda row: row.text, test=12)


def _event(line: str) -> Tagged:
    text, entities = "", []
    for mark, marked, plain in re.findall(r"\[([AXVO]) ([^]]+)]|([^[]+)", line):
        if mark:
            entities.append(Entity(Span(len(text), len(text) + len(marked), marked), EVENT_KINDS[mark]))
        text += marked or plain
    return Tagged(text, tuple(entities))
