"""A table's statistics as data, and that data as words, as JSON and as plots."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from assistant.consultation.wording import Line, rendered
from assistant.domain.errors import InputError
from assistant.domain.table import Table
from assistant.research.statistics import column_plots, model_plots
from assistant.research.statistics.canvas import Plot
from assistant.research.statistics.clustering import Clustering, cluster
from assistant.research.statistics.columns import Count, Variable, all_named, mixed_causes, named, plain, variables
from assistant.research.statistics.notation import figure, ratio, share
from assistant.research.statistics.regression import Regression, regress
from assistant.research.statistics.summaries import Summary, summary

__all__ = ["Plot", "Study", "compose_study", "plots", "study", "study_record"]


@dataclass(frozen=True)
class Study:
    rows: int
    caveat: str
    columns: tuple[Summary, ...]
    mixed: tuple[Count, ...]
    regression: Regression | None
    clustering: Clustering | None
    data: tuple[Variable, ...]
    """For the plots."""


def study(
    table: Table,
    outcome: str | None = None,
    predictors: Sequence[str] = (),
    *,
    logarithm: bool = False,
    clusters: int | None = None,
    cluster_by: Sequence[str] = (),
) -> Study:
    """Every column described; a regression if there is an `outcome`; `clusters=0` lets the silhouette choose."""
    if not table.rows or not table.columns:
        raise InputError("表是空的，没有可以统计的内容。")
    columns = variables(table)
    labels = [plain(row.label) or plain(row.case_id) for row in table.rows]
    factors, elements = all_named(columns, predictors), all_named(columns, cluster_by)
    if factors and not outcome:
        raise InputError("选了因素，还要选一列作为回归的结果，例如刑期。")
    return Study(
        len(labels),
        table.caveat,
        tuple(summary(column) for column in columns),
        mixed_causes(columns, range(len(labels))),
        regress(named(columns, outcome), factors, columns, labels, logarithm=logarithm) if outcome else None,
        cluster(columns, elements, labels, clusters or 0) if clusters is not None or elements else None,
        tuple(columns),
    )


def compose_study(study: Study) -> list[Line]:
    return rendered("statistics.j2", study=study, figure=figure, ratio=ratio, share=share)


def study_record(study: Study) -> dict[str, Any]:
    record: dict[str, Any] = json.loads(json.dumps(asdict(replace(study, data=())), allow_nan=False))
    del record["data"]
    if study.regression:
        for written, coefficient in zip(
            record["regression"]["coefficients"], study.regression.coefficients, strict=True
        ):
            written["label"] = coefficient.term.label
    return record


def plots(study: Study) -> list[Plot]:
    drawn = [
        *(column_plots.histogram(column, data) for column, data in zip(study.columns, study.data, strict=True)),
        column_plots.flags(study.columns),
        *(column_plots.categories(column) for column in study.columns),
    ]
    if study.regression:
        drawn += [model_plots.coefficients(study.regression), model_plots.scatter(study.regression, study.data)]
    if study.clustering:
        drawn.append(model_plots.profile(study.clustering))
    return [plot for plot in drawn if plot]
