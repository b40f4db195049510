"""What a benchmark is given, and what it returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from tqdm import tqdm

from assistant.consultation.consultant import Reader
from assistant.consultation.grounds import LibraryFinder
from assistant.service.assistant import Assistant
from assistant.service.reference import library_folder
from assistant.settings import Settings
from assistant.sources.fetch import Fetcher

Row = TypeVar("Row")


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    count: int
    target: str = ""
    baseline: str = ""
    published: str = ""


@dataclass(frozen=True)
class Bench:
    settings: Settings
    limit: int | None = None

    @cached_property
    def fetcher(self) -> Fetcher:
        return Fetcher(self.settings)

    @cached_property
    def assistant(self) -> Assistant:
        library_folder(self.settings)  # Fails here, where the assistant would go on without a library.
        return Assistant.load(replace(self.settings, language_model=None)).drawing_on(None)

    @cached_property
    def reader(self) -> Reader:
        return self.assistant.consultant.reader

    @property
    def finder(self) -> LibraryFinder:
        finder = self.assistant.consultant.adviser.finder
        assert isinstance(finder, LibraryFinder)
        return finder

    def each(self, rows: Sequence[Row]) -> Iterable[Row]:
        progress: Iterable[Row] = tqdm(rows[: self.limit], leave=False, mininterval=2)
        return progress


def mean(name: str, values: Iterable[float], **beside: str) -> Figure:
    scores = list(values)
    return Figure(name, round(sum(scores) / max(1, len(scores)), 3), len(scores), **beside)


def f1(name: str, pairs: Iterable[tuple[set[Row], set[Row]]], **beside: str) -> Figure:
    """Micro-averaged over pairs of predicted and true sets."""
    rows = list(pairs)
    right, total = sum(len(a & b) for a, b in rows), sum(len(a) + len(b) for a, b in rows)
    return Figure(name, round(2 * right / max(1, total), 3), len(rows), **beside)


def as_table(figures: Sequence[Figure]) -> str:
    rows = [("Figure", "Ours", "n", "Target", "Baseline", "Published"), ("---",) * 6]
    rows += [(f.name, f"{f.value:g}", str(f.count), f.target, f.baseline, f.published) for f in figures]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
