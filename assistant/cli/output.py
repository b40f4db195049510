"""The options and the output that the commands share."""

import json
from collections.abc import Mapping
from datetime import date, datetime
from typing import Annotated, Any

import typer

from assistant.settings import today

Json = Annotated[bool, typer.Option("--json", help="每行输出一个 JSON 对象。")]
AsOf = Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="按这一天的法律作答，默认今天。")]


def day_of(as_of: datetime | None) -> date:
    return as_of.date() if as_of else today()


def emit(record: Mapping[str, Any]) -> None:
    typer.echo(json.dumps(record, ensure_ascii=False, default=str).encode(errors="backslashreplace"))
