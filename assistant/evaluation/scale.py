"""Import and search at 10,000 and 100,000 cases. The cases are varied copies of 1,422 real judgments."""

import json
import random
import re
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import docx
import numpy as np

from assistant.evaluation.datasets.judgments import judge, openlaw
from assistant.evaluation.datasets.messages import consultations
from assistant.evaluation.datasets.search import LAW_AS_OF
from assistant.evaluation.figures import Bench, Figure, mean
from assistant.library.collections.shelf import FolderShelf
from assistant.research.importing import import_paths
from assistant.research.likeness import likeness
from assistant.research.wording import compose_precedent
from assistant.retrieval.lexical import best
from assistant.service.workbench import Workbench
from assistant.sources.records import read_json_lines
from assistant.text.sentences import statements

SMALL, LARGE, FILES, QUERIES = 10_000, 100_000, 300, 240
_NAME = "benchmark"
_FILTERS: Sequence[dict[str, str]] = (
    {},
    {},
    {"year": "2018-2019", "level": "基层"},
    {"article": "刑法67"},
    {"cause": "合同"},
)


def scale(bench: Bench) -> list[Figure]:
    """It takes half an hour and 3 GB of temporary disk. `--limit N` stands for 10,000, and ten times it for 100,000."""
    import resource  # Not on Windows, where the other benchmarks still run.

    real = [row.text for row in judge(bench.fetcher) + openlaw(bench.fetcher)]
    random.Random(0).shuffle(real)
    copies, queries = varied(real), _queries(bench, real)[: bench.limit]
    sizes, figures, rates = (bench.limit, 10 * bench.limit) if bench.limit else (SMALL, LARGE), [], []
    with tempfile.TemporaryDirectory() as folder:
        shelf = FolderShelf(Path(folder))
        workbench = replace(Workbench.of(bench.assistant, bench.settings), shelf=shelf)
        figures.append(_word_files(workbench, Path(folder), real[: bench.limit or FILES]))
        for held, size in zip((0, *sizes), sizes, strict=False):
            with (path := Path(folder) / "copies.jsonl").open("w", encoding="utf-8") as file:
                rows = (json.dumps({"text": text}, ensure_ascii=False) for text in islice(copies, size - held))
                file.writelines(f"{row}\n" for row in rows)
            added, rate = _imported(workbench, _NAME, path)
            rates.append(rate)
            figures.append(Figure(f"Import up to {size:,} varied copies, a second", round(rate), added, "≥ 30"))
            figures += _searches(workbench, queries, size)
        disk = sum(path.stat().st_size for path in shelf.folder(_NAME).iterdir())
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return [
        *figures,
        Figure("Time a case, the larger import over the smaller", round(rates[0] / rates[1], 2), 2, "linear: 1"),
        Figure("Peak memory with every model loaded, GB", round(memory / 1e9, 2), 1, "≤ 4"),
        Figure("The collection on disk, GB", round(disk / 1e9, 2), 1),
    ]


def varied(real: Sequence[str]) -> Iterator[str]:
    """Each has a number of its own, other sums, and two sentences from other judgments before its reasons."""
    chance = random.Random(0)
    spare = [
        line for text in real for line in statements(text[len(text) // 4 : len(text) // 2])[1:4] if len(line) < 200
    ]
    for serial, text in enumerate(cycle(real), 1):
        text = re.sub(r"\d+(?=号)", str(serial), text, count=1)
        text = re.sub(r"[1-9]\d*(?=元)", lambda sum_: str(round(int(sum_[0]) * chance.uniform(0.5, 2))), text)
        yield text.replace("本院认为", f"{''.join(chance.sample(spare, 2))}本院认为", 1)


def _queries(bench: Bench, real: Sequence[str]) -> list[str]:
    """In turn: a whole judgment, a statement of criminal facts, and an everyday question."""
    facts = [row["q"] for row in read_json_lines(bench.fetcher.file("lecard", "query.json"))]
    asked = [row["turns"][0] for row in consultations() if re.search("[一-鿿]", row["turns"][0])]
    return [text for three in zip(real[: QUERIES // 3], facts, cycle(asked), strict=False) for text in three]


def _imported(workbench: Workbench, name: str, path: Path) -> tuple[int, float]:
    start = time.perf_counter()
    *_, tally = import_paths(workbench.shelf, name, [path])
    return tally.added, tally.added / (time.perf_counter() - start)


def _word_files(workbench: Workbench, folder: Path, texts: Sequence[str]) -> Figure:
    (folder / "word").mkdir()
    for number, text in enumerate(texts):
        document = docx.Document()
        for line in text.split():
            document.add_paragraph(line)
        document.save(str(folder / "word" / f"{number}.docx"))
    added, rate = _imported(workbench, "word", folder / "word")
    return Figure("Import of real judgments as Word files, a second", round(rate), added, "≥ 30")


def _searches(workbench: Workbench, queries: Sequence[str], size: int) -> list[Figure]:
    """The library is searched too. A time runs from the typed text to ten worded hits."""
    start = time.perf_counter()
    pool = workbench.scope([_NAME], library=True).pool()
    loading, times, kept = time.perf_counter() - start, [], []
    for text, filters in zip(queries, cycle(_FILTERS)):
        start = time.perf_counter()
        results = workbench.search(text, workbench.scope([_NAME], library=True), as_of=LAW_AS_OF, filters=filters)
        for place in range(len(results.precedents)):
            compose_precedent(results, place)
        times.append(time.perf_counter() - start)
        assert results.pending
        everything = np.ones(pool.size, bool)
        quick, exact = likeness(pool, results.pending, everything), likeness(pool, results.pending, everything, np.inf)
        top = best(exact.scores, 10)
        kept += np.isin(top, best(quick.scores, 10)).tolist()
    return [
        Figure(f"{size:,} cases: the index into memory, once, seconds", round(loading, 1), 1),
        Figure(f"{size:,} cases: search p95, seconds", round(float(np.quantile(times, 0.95)), 3), len(times), "≤ 0.3"),
        mean(f"{size:,} cases: the exact top ten that are kept", kept, target="≥ 0.95"),
    ]
