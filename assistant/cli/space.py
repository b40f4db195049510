"""The command that writes a Space."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from assistant.domain.errors import InputError
from assistant.settings import Settings

Hardware = StrEnum("Hardware", "zerogpu cpu")


def space(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="一个新目录或空目录。")],
    all_cases: Annotated[
        bool, typer.Option("--all-cases", help="除指导性案例外，也放入其他案例；它们的来源大多没有写明许可。")
    ] = False,
    upload: Annotated[
        str | None, typer.Option(metavar="OWNER/NAME", help="上传到这个 Space。DIR 已经写好的，直接上传。")
    ] = None,
    hardware: Annotated[Hardware, typer.Option(help="新建的 Space 用哪种硬件；免费账号只能用 zerogpu。")] = Hardware[
        "zerogpu"
    ],
    private: Annotated[bool, typer.Option("--private", help="新建的 Space 不公开。")] = False,
) -> None:
    """写出一个完整的 Hugging Face Space，可以上传。"""
    from assistant.service.space import checked_name, is_space, upload_space, write_space

    if not upload and (private or hardware == "cpu"):
        raise InputError("--private 和 --hardware 要和 --upload 一起用；写出的目录在两种硬件上都能运行。")
    name = upload and checked_name(upload)
    if not (name and is_space(folder)):
        write_space(Settings.from_environment(), folder, all_cases=all_cases)
        typer.echo(f"已写到 {folder}。")
    elif all_cases:
        typer.echo(f"{folder} 已经写好，按原样上传；--all-cases 只对新目录起作用。", err=True)
    if name:
        typer.echo(f"已上传到 {upload_space(folder, name, zero_gpu=hardware == 'zerogpu', private=private)}")
