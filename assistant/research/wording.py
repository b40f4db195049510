"""Results, clusters, tables and imports as lines to show, and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict

from assistant.consultation.parts import Record, case_record
from assistant.consultation.wording import Line, rendered
from assistant.domain.cases import CaseHit
from assistant.domain.collections import Failure, Tally
from assistant.domain.research import Cluster, Precedent, Results
from assistant.domain.table import Row, Table


def compose_results(results: Results) -> list[Line]:
    """What was searched and found, without the cases."""
    return rendered("results.j2", results=results)


def compose_precedent(results: Results, place: int, *, terminal: bool = False) -> list[Line]:
    return rendered("precedent.j2", results=results, place=place, terminal=terminal)


def compose_cluster(groups: Sequence[Cluster], place: int, *, terminal: bool = False) -> list[Line]:
    return rendered("cluster.j2", groups=groups, place=place, terminal=terminal)


def compose_tally(tally: Tally, *, listed: int) -> list[Line]:
    """With the first `listed` failures."""
    return rendered("tally.j2", tally=tally, listed=listed)


def compose_table(table: Table, *, rows: bool) -> list[Line]:
    return rendered("table.j2", table=table, rows=rows)


def row_record(table: Table, row: Row) -> Record:
    cells = {column.name: asdict(cell) for column, cell in zip(table.columns, row.cells, strict=True)}
    return {"id": row.case_id, "case": row.label, "cells": cells}


def precedent_record(precedent: Precedent, rank: int) -> Record:
    profile = precedent.profile
    return {
        "rank": rank,
        **{name: value for name, value in case_record(CaseHit(precedent.case, 0)).items() if name != "shares"},
        "province": profile.province,
        "instance": profile.instance,
        "articles": [{"law": ref.law, "article": ref.number} for ref in profile.articles],
        **{name: getattr(precedent, name) for name in ("tier", "closeness", "score", "finality", "later")},
        "alike": precedent.alike,
        "differs": precedent.differs,
    }


def cluster_record(cluster: Cluster, number: int) -> Record:
    case = cluster.representative
    return {
        "cluster": number,
        "size": len(cluster.members),
        "words": cluster.words,
        "representative": {"id": case.id, "case_number": case.number, "file": case.file, "facts": case.facts},
    }


def failure_record(failure: Failure) -> Record:
    return {"file": failure.file, "line": failure.line, "error": failure.cause}


def tally_record(tally: Tally) -> Record:
    return {"added": tally.added, "skipped": tally.skipped, "failed": len(tally.failures), "leads": tally.leads}
