"""The legal elements in index/elements.yaml."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import yaml

from assistant.settings import shipped

SENTENCING = "sentencing"


@dataclass(frozen=True)
class Element:
    id: str
    name: str
    examples: tuple[str, ...]


@cache
def elements() -> Mapping[str, tuple[Element, ...]]:
    """By kind of case: divorce, labour, loan and SENTENCING."""
    groups = yaml.load(shipped("index", "elements.yaml").read_text("utf-8"), yaml.CSafeLoader)
    return {
        group: tuple(Element(key, row["name"], tuple(row["examples"])) for key, row in rows.items())
        for group, rows in groups.items()
    }
