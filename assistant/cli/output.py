"""The options and the output that the commands share."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from assistant.domain.errors import InputError
from assistant.settings import today

Json = Annotated[bool, typer.Option("--json", help="每行输出一个 JSON 对象。")]
AsOf = Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="按这一天的法律作答，默认今天。")]


def day_of(as_of: datetime | None) -> date:
    return as_of.date() if as_of else today()


def emit(record: Mapping[str, Any]) -> None:
    typer.echo(json.dumps(record, ensure_ascii=False, default=str).encode(errors="backslashreplace"))


def unused(path: Path, suffix: str) -> Path:
    """With its suffix. Checked before the work, so that a refusal does not waste it."""
    path = path if path.suffix.lower() == suffix else Path(f"{path}{suffix}")
    if path.exists():
        raise InputError(f"{path} 已经存在，没有覆盖。请换一个文件名。")
    return path


def save(path: Path, suffix: str, parts: Iterable[bytes]) -> None:
    """Whole or not at all: half an export would pass for a backup."""
    path = unused(path, suffix)
    part = Path(f"{path}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with part.open("wb") as file:
            file.writelines(parts)
        part.rename(path)
    except OSError as error:
        raise InputError(f"无法保存到 {path}（{error.strerror}）。") from error
    finally:
        with suppress(OSError):
            part.unlink()
    typer.echo(f"已保存到 {path}", err=True)
