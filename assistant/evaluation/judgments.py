"""The rules on whole judgments. They were written on the even rows of each source, so the odd rows are shown apart."""

import re
import time
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date

from assistant.citations.find import find_references
from assistant.citations.titles import Titles
from assistant.documents.files import Document
from assistant.domain.errors import InputError
from assistant.domain.judgment import Judgment, Part, Stated
from assistant.domain.law import CRIMINAL_LAW
from assistant.evaluation.datasets.judgments import Labels, judge, openlaw
from assistant.evaluation.figures import Bench, Figure, f1, mean
from assistant.judgment.outline import outline
from assistant.judgment.structure import read_judgment
from assistant.library.statutes.store import Statutes
from assistant.service.reference import library_folder
from assistant.settings import today
from assistant.sources.records import read_json_lines

Read = tuple[Judgment | None, Labels]


def judgments(bench: Bench) -> list[Figure]:
    criminal, civil = (_read(bench, source(bench.fetcher)) for source in (judge, openlaw))

    def right(name: str, rows: Sequence[Read], agrees: Callable[[Judgment, Labels], bool], **beside: str) -> Figure:
        return mean(name, (bool(found and agrees(found, labels)) for found, labels in rows), **beside)

    def header(found: Judgment, labels: Labels) -> bool:
        # OpenLaw's labels leave out the province.
        court = _plain(found.court).endswith(labels.court or "?")
        return court and _plain(found.case_number) == _plain(labels.number) and _day(found) == labels.day

    def parties(found: Judgment, labels: Labels) -> bool:
        return {_plain(p.name) for p in found.parties if p.role in ("原告", "被告")} == set(map(_plain, labels.parties))

    def opens(part: Part, field: str) -> Callable[[Judgment, Labels], bool]:
        return lambda found, labels: any(
            _plain(s.text)[:12] == _plain(getattr(labels, field))[:12] for s in found.spans(part)
        )

    held = civil[1::2]
    return [
        right("JuDGE: number, court and date all right", criminal, header, target="≥ 0.98"),
        right("JuDGE, odd rows: the same", criminal[1::2], header),
        right("OpenLaw, odd rows: the same", held, header),
        right("OpenLaw, odd rows: plaintiffs and defendants", [row for row in held if row[1].parties], parties),
        right(
            "OpenLaw, odd rows: start of the reasoning",
            [r for r in held if r[1].reasoning],
            opens(Part.REASONING, "reasoning"),
        ),
        right(
            "OpenLaw, odd rows: start of the order", [row for row in held if row[1].order], opens(Part.ORDER, "order")
        ),
    ]


def citations(bench: Bench) -> list[Figure]:
    """JuDGE's labels are the articles that the court applied, without 之一."""
    titles = Titles(Statutes(library_folder(bench.settings)).titles())

    def applied(judgment: Judgment) -> set[int]:
        deciding = judgment.spans(Part.REASONING, Part.ORDER, lower=None)
        return {
            int(mention.ref.number.partition("-")[0])
            for mention in find_references(judgment.text, titles, document=True)
            if mention.ref.law == CRIMINAL_LAW and any(s.start <= mention.span.start < s.end for s in deciding)
        }

    pairs = [
        (applied(found) if found else set(), set(row.articles)) for found, row in _read(bench, judge(bench.fetcher))
    ]
    return [
        f1("JuDGE: Criminal Law articles, F1", pairs, target="≥ 0.97"),
        f1("JuDGE, odd rows: the same", pairs[1::2]),
    ]


def summaries(bench: Bench) -> list[Figure]:
    """Against the opening sentences, cut to the reference's length: from the top, and from the end of the parties."""
    scores: dict[str, list[float]] = {"ours": [], "lead": [], "body": []}
    for row in bench.each(read_json_lines(bench.fetcher.file("summaries"))):
        analysis = outline(Document("\n".join(line["sentence"] for line in row["text"])), None, today())
        text, length = analysis.judgment.text, len(row["summary"])
        start = max((span.end for span in analysis.judgment.spans(Part.PARTIES)), default=0)
        for name, brief in zip(scores, (analysis.summary, text[:length], text[start : start + length]), strict=True):
            scores[name].append(rouge(brief, row["summary"]))
    lead, body = mean("Lead sentences", scores["lead"]), mean("Lead sentences after the parties", scores["body"])
    return [
        mean("Summaries, weighted ROUGE", scores["ours"], target="above the lead", baseline=f"{lead.value:g}"),
        body,
    ]


def rouge(brief: str, reference: str) -> float:
    """CAIL2020's weights: 0.2 for characters, 0.4 for pairs and 0.4 for the longest common subsequence."""
    a, b = ("".join(text.split()) for text in (brief, reference))

    def shared(size: int) -> int:
        ours, theirs = (Counter(text[i : i + size] for i in range(len(text) - size + 1)) for text in (a, b))
        return (ours & theirs).total()

    longest = [0] * (len(b) + 1)
    for character in a:
        above = longest.copy()
        for j, other in enumerate(b):
            longest[j + 1] = above[j] + 1 if character == other else max(above[j + 1], longest[j])
    return 2 * (0.2 * shared(1) + 0.4 * shared(2) + 0.4 * longest[-1]) / (len(a) + len(b))


def analysis(bench: Bench) -> list[Figure]:
    """A theft judgment, which uses every model, filled out to length with other thefts' facts."""
    thefts = [row for row in judge(bench.fetcher) if row.articles[:1] == (264,) and "经审理查明" in row.text]
    frame = min((row.text for row in thefts), key=len)
    place = frame.index("。", frame.index("经审理查明")) + 1
    told = (re.sub(r"\s", "", row["context"]) for row in read_json_lines(bench.fetcher.file("cail2021-entities")))
    filling = "".join(text for text in told if not re.search("指控|辩|证据|上述|查明|认为|判决", text))
    analyst, seconds = bench.assistant.analyst, {}
    for length in (2000, 5000, 50_000)[: bench.limit and 2]:  # The first pays for lazy set-up.
        text = f"{frame[:place]}{filling[: length - len(frame)]}。{frame[place:]}"
        began = time.perf_counter()
        outlined = outline(Document(text), None, today())
        structure = time.perf_counter() - began
        analyst.completed(outlined)
        seconds[length] = structure, time.perf_counter() - began
    figures = [
        Figure("5,000 characters: structure, seconds", round(seconds[5000][0], 2), 1, "≤ 1"),
        Figure("5,000 characters: everything, seconds", round(seconds[5000][1], 1), 1, "≤ 10"),
    ]
    ratio = round(seconds[max(seconds)][1] / seconds[5000][1], 1)
    return figures + [Figure("Ten times the length: times the time", ratio, 1, "≤ 12")] * (not bench.limit)


def _read(bench: Bench, rows: Sequence[Labels]) -> list[Read]:
    def read(text: str) -> Judgment | None:
        try:
            return read_judgment(text)
        except InputError:
            return None

    return [(read(row.text), row) for row in bench.each(rows)]


def _plain(field: Stated[str] | str | None) -> str:
    return re.sub(r"\W", "", (field.value if isinstance(field, Stated) else field) or "")


def _day(judgment: Judgment) -> date | None:
    return judgment.day.value if judgment.day else None
