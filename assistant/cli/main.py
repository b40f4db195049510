"""The commands. Each imports what it needs when it runs, so that `mingfa law` does not wait for torch."""

import gc
import logging
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from assistant.cli import cases, documents, graph, space
from assistant.cli.batch import answered, lacks_facts, lacks_turns, read_rows
from assistant.cli.output import AsOf, Json, day_of, emit
from assistant.consultation.parts import article_record
from assistant.consultation.records import answer_record, prediction_record
from assistant.consultation.statement import checked, stated_charges
from assistant.consultation.wording import as_text, compose, compose_case, compose_prediction
from assistant.domain.answer import MAX_MESSAGE, Answer, Kind
from assistant.domain.errors import InputError, MingfaError
from assistant.service.reference import library_folder, look_up
from assistant.settings import Settings

app = typer.Typer(
    help="明法：引用现行法律原文的中国法律问答助手。",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
library_commands = typer.Typer(help="法律库。", no_args_is_help=True)
guide_commands = typer.Typer(help="办事指南。", no_args_is_help=True)
_UPKEEP = "部署和维护"
app.add_typer(guide_commands, name="guides", rich_help_panel=_UPKEEP)
app.add_typer(library_commands, name="library", rich_help_panel=_UPKEEP)
app.add_typer(graph.commands, name="graph")
app.add_typer(cases.commands, name="cases")

Recipe = StrEnum(
    "Recipe",
    "encoder vectors query ranker intent tensor wording teacher student charge term tagger elements reader jkem",
)
Task = StrEnum(
    "Task",
    "stard lexrag lecard matters turns topic scope tensor charges distillation sentences accusations tagger masking "
    "answers consultations judgments citations summaries elements reading questions analysis speed build "
    "graph jkem expansion table scale load space",
)


def run(arguments: Sequence[str] | None = None) -> None:
    gc.set_threshold(100_000)  # The default rescans torch's and Gradio's objects for seconds as they load.
    progress = logging.getLogger("assistant")
    progress.setLevel(logging.INFO)
    progress.addHandler(logging.StreamHandler())
    progress.propagate = False
    try:
        app(arguments, prog_name="mingfa")
    except MingfaError as error:
        typer.echo(error, err=True)
        sys.exit(1)


@app.command()
def serve(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="默认 7860。")] = None,
    host: Annotated[str | None, typer.Option(help="默认只有本机能访问。")] = None,
    public: Annotated[bool, typer.Option("--public", help="把所有人都当作访客，不显示你的案例集。")] = False,
    as_of: AsOf = None,
) -> None:
    """启动网页。"""
    from assistant.web import server

    settings = Settings.from_environment()
    server.serve(replace(settings, public=public or settings.public), host, port, as_of.date() if as_of else None)


@app.command()
def ask(
    text: Annotated[list[str] | None, typer.Argument(help="你的问题。")] = None,
    batch: Annotated[
        typer.FileBinaryRead | None, typer.Option(help='JSON Lines 文件，每行 {"id", "turns": [...]}。')
    ] = None,
    as_json: Json = False,
    as_of: AsOf = None,
) -> None:
    """提一个问题。"""
    if batch and text:
        raise InputError("问题和 --batch 只能给一个。")
    from assistant.judgment.structure import is_judgment

    message, rows = " ".join(text or []), read_rows(batch.read(), lacks_turns) if batch else None
    if rows is None and (not message.strip() or (len(message) > MAX_MESSAGE and not is_judgment(message))):
        return _show(Answer(Kind.TOO_LONG if message.strip() else Kind.EMPTY, day_of(as_of)), as_json)
    from assistant.service.assistant import Assistant

    assistant = Assistant.load(Settings.from_environment())
    if rows is None:
        return _show(assistant.answer([message], day_of(as_of)), as_json)
    for record in answered(rows, lambda row: answer_record(assistant.answer(row["turns"], day_of(as_of)))):
        emit(record)


@app.command()
def predict(
    facts: Annotated[list[str] | None, typer.Argument(help="案件事实。")] = None,
    charge: Annotated[list[str] | None, typer.Option(help="按这个罪名给出法条和量刑，可以给几次。")] = None,
    batch: Annotated[typer.FileBinaryRead | None, typer.Option(help='JSON Lines 文件，每行 {"id", "facts"}。')] = None,
    as_json: Json = False,
    as_of: AsOf = None,
) -> None:
    """由案件事实预测罪名、法条和刑期。"""
    if batch and facts:
        raise InputError("案情和 --batch 只能给一个。")
    rows = read_rows(batch.read(), lacks_facts) if batch else None
    text = " ".join(facts or [])
    if not batch:
        checked(text)  # Refuses before the models load.
    given = stated_charges(charge or [])
    from assistant.service.assistant import Assistant

    assistant, day = Assistant.load(Settings.from_environment()), day_of(as_of)
    if rows is None:
        prediction = assistant.predict(text, given, day)
        return emit(prediction_record(prediction)) if as_json else typer.echo(as_text(compose_prediction(prediction)))
    for record in answered(
        rows, lambda row: prediction_record(assistant.predict(row["facts"], row.get("charges") or given, day))
    ):
        emit(record)


app.command()(documents.analyze)
app.command()(documents.check)
app.command(rich_help_panel=_UPKEEP)(space.space)


@app.command()
def law(
    reference: Annotated[list[str], typer.Argument(help="如 民法典1254、劳动合同法47条第2款。")],
    as_json: Json = False,
    as_of: AsOf = None,
) -> None:
    """查一条法律的原文。"""
    answer = look_up(Settings.from_environment(), " ".join(reference), day_of(as_of))
    if not as_json:
        return _show(answer, as_json=False)
    if answer.more_asked:
        typer.echo(f"一次最多列出 {len(answer.asked)} 条，其余的请再查一次。", err=True)
    for article in answer.asked:
        emit({**article_record(article), "as_of": answer.as_of, "current_until": answer.current_until})


@app.command()
def case(
    case_id: Annotated[str, typer.Argument(metavar="ID", help="回答中给出的案例编号。")], as_json: Json = False
) -> None:
    """看一个案例的全文。"""
    from assistant.library.cases.store import Cases
    from assistant.library.collections.shelf import FolderShelf

    settings = Settings.from_environment()
    found = FolderShelf(settings.home).find(case_id) or Cases(library_folder(settings)).find(case_id)
    if not found:
        raise InputError(f"案例库里没有 {case_id}。")
    emit(asdict(found)) if as_json else typer.echo(as_text(compose_case(found)))


@library_commands.command()
def build() -> None:
    """下载法律和案例，建立法律库。建好之前，原有的库照常可用。"""
    from assistant.service.building import build_library

    build_library(Settings.from_environment())


@guide_commands.command("check")
def check_the_guides(
    accept: Annotated[list[str] | None, typer.Option(metavar="ID", help="记下这份指南已对照当天的条文核对过。")] = None,
    as_of: AsOf = None,
) -> None:
    """列出所引条文已经变动的指南。"""
    from assistant.service.reference import check_guides

    if outdated := check_guides(Settings.from_environment(), day_of(as_of), accept or []):
        typer.echo("\n".join(f"{guide.area}/{guide.id}" for guide in outdated))
        raise InputError(f"有 {len(outdated)} 份指南需要对照条文重新核对。")


@app.command(rich_help_panel=_UPKEEP)
def train(
    model: Recipe,
    output: Annotated[Path | None, typer.Option(help="模型保存到哪个目录，默认替换正在使用的模型。")] = None,
    share: Annotated[
        float, typer.Option(min=0.001, max=1, help="只用这一比例的数据，用来试跑；须同时给 --output。")
    ] = 1.0,
    base: Annotated[
        str | None, typer.Option(metavar="NAME", help="jkem 改用这个基础模型，可以是生成式的；须同时给 --output。")
    ] = None,
) -> None:
    """训练一个模型。中断后再运行，会从检查点继续。"""
    if base and model != "jkem":
        raise InputError("只有 jkem 可以用 --base 换基础模型。")
    if (share < 1 or base) and not output:
        raise InputError("试跑或换了基础模型的，不能替换正在使用的模型，请用 --output 指定目录。")
    from assistant.training.loop import Run

    settings = Settings.from_environment()
    import_module(f"assistant.training.{model}").train(Run(settings, output or settings.models / model, share, base))


@app.command("eval", rich_help_panel=_UPKEEP)
def evaluate(
    task: Task,
    as_json: Json = False,
    limit: Annotated[int | None, typer.Option(min=1, help="只测前若干条，用来试跑。")] = None,
) -> None:
    """测量一项任务，并列出基线和已发表的结果。"""
    from assistant.evaluation.figures import Bench, as_table
    from assistant.evaluation.tasks import TASKS

    figures = TASKS[task](Bench(Settings.from_environment(), limit))
    if not as_json:
        return typer.echo(as_table(figures))
    for figure in figures:
        emit({"task": task, **asdict(figure)})


def _show(answer: Answer, as_json: bool) -> None:
    emit(answer_record(answer)) if as_json else typer.echo(as_text(compose(answer)))
