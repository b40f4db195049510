"""Batch reading, against model-labelled cells of JuDGE judgments that the rules were not written on."""

from datetime import date

from assistant.domain.cases import Authority, Case
from assistant.evaluation.datasets.judgments import judge
from assistant.evaluation.figures import Bench, Figure, mean
from assistant.library.cases.criminal_facts import fingerprint
from assistant.research.reading.columns import asked
from assistant.research.reading.table import read_row
from assistant.settings import shipped
from assistant.sources.records import read_json_lines

_NAMES = {
    "涉案金额": "Sum at stake",
    "刑期": "Months",
    "罚金": "Fine",
    "是否缓刑": "Probation",
    "是否自首": "Surrender",
    "是否累犯": "Recidivism",
    "是否谅解": "Forgiveness",
}


def table(bench: Bench) -> list[Figure]:
    """A label is what a reader would enter, adding sums up if need be. It is null where no one value is true."""
    texts = {fingerprint(row.text): row.text for row in judge(bench.fetcher)}
    questions = asked(list(_NAMES))
    pairs: dict[str, list[tuple[object, object]]] = {name: [] for name in _NAMES}
    for row in bench.each(list(read_json_lines(shipped("index", "examples", "table-cells.jsonl")))):
        case = Case(row["judgment"], "judge", Authority.JUDGMENT, True, "", texts[row["judgment"]])
        for name, cell in zip(_NAMES, read_row(case, questions, None, date.today()).cells, strict=True):
            pairs[name].append((cell.value, row["cells"][name]))
    figures = []
    for name, own in pairs.items():
        filled = (value is not None for value, label in own if label is not None)
        right = (value == label for value, label in own if value is not None)
        figures += [
            mean(f"{_NAMES[name]}: filled, of those with a value", filled),
            mean(f"{_NAMES[name]}: right, of those filled", right),
        ]
    return figures
