"""Writes a Hugging Face Space that builds nothing when it starts, and uploads it."""

import re
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path
from string import Template

from huggingface_hub import HfApi, SpaceHardware

import assistant
from assistant.domain.errors import InputError, LibraryError
from assistant.library.location import installed
from assistant.library.statutes.documents import notes
from assistant.settings import Settings, shipped
from assistant.sources.catalog import catalog

HOME = "data"
FOLDERS = ("assistant", "models", "index", "prompts", f"{HOME}/library")
FILES = ("app.py", "README.md", "requirements.txt", "LICENSE", ".gitattributes")
_LEFT_OUT = shutil.ignore_patterns(".*", "__pycache__", "shipped", "space", "labels", "soft-labels")
_PUBLISHED = (
    *("lawtext", "lawrefbook", "just-laws", "sentencing-guideline", "jurex", "stard"),
    *("court-guiding-cases", "procuratorate-guiding-cases"),
)
_LARGEST_PLAIN = 5 * 10**6


def write_space(settings: Settings, folder: Path, *, all_cases: bool = False) -> None:
    """Whole or not at all. Nothing of the owner's goes in: the library is built anew from its sources."""
    folder = folder.resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} 已经存在并且不是空目录，没有覆盖。请换一个目录。")
    from assistant.service.building import build_library  # Imports torch, which an upload need not wait for.

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".mingfa-", dir=folder.parent) as scratch:
            draft = Path(scratch, "space")
            build_library(settings, draft / HOME, all_cases=all_cases).chmod(0o755)
            (draft / HOME / "library" / "build.lock").unlink(missing_ok=True)
            write_program(settings, draft, all_cases=all_cases)
            folder.mkdir(exist_ok=True)
            for part in draft.iterdir():
                part.rename(folder / part.name)
    except OSError as error:
        raise InputError(f"无法写入 {folder}（{error.strerror}）。") from error


def write_program(settings: Settings, folder: Path, *, all_cases: bool) -> None:
    sources = (Path(assistant.__file__).parent, settings.models, shipped("index"), shipped("prompts"))
    for name, source in zip(FOLDERS, sources, strict=False):
        shutil.copytree(source, folder / name, ignore=_LEFT_OUT)
    shutil.copy(shipped("index", "space", "app.py"), folder)
    shutil.copy(shipped("LICENSE"), folder)
    # The builder pins `spaces` itself, in the same call.
    (folder / "requirements.txt").write_text(f"{shipped('requirements.txt').read_text('utf-8')}spaces\n", "utf-8")
    (folder / "README.md").write_text(_card(all_cases), "utf-8")
    (folder / ".gitattributes").write_text(_attributes(folder), "utf-8")


def _card(all_cases: bool) -> str:
    from assistant.networks import base, encoder

    others = ", with judgments and leads whose sources mostly state no licence" * all_cases
    repos = {source.repo for name, source in catalog().items() if all_cases or name in _PUBLISHED}
    return Template(shipped("index", "space", "card.md").read_text("utf-8")).substitute(
        gradio=version("gradio"),
        encoder=encoder.BASE,
        base=base.NAME,
        current_until=notes()["current_until"],
        cases=f"the guiding cases of the Supreme People's Court and Procuratorate{others}",
        sources="\n".join(f"- {repo}" for repo in sorted(repos)),
    )


def _attributes(folder: Path) -> str:
    """The Hub refuses a push with a binary or large file outside LFS. A changed line ending would spoil the library."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    stored = (path for path in files if path.stat().st_size > _LARGEST_PLAIN or b"\0" in path.read_bytes())
    rules = (f"/{path.relative_to(folder).as_posix()} filter=lfs diff=lfs merge=lfs -text\n" for path in stored)
    return "".join(["* -text\n", *rules])


def is_space(folder: Path) -> bool:
    try:
        installed(folder / HOME)
    except LibraryError:
        return False
    return all((folder / name).is_file() for name in FILES)


def checked_name(name: str) -> str:
    if not re.fullmatch(r"[\w.-]+/[\w.-]+", name, re.ASCII):
        raise InputError("Space 的名字应形如 用户名/mingfa，只能用字母、数字、连字符、下划线和点。")
    return name


def upload_space(folder: Path, name: str, *, zero_gpu: bool, private: bool) -> str:
    """Returns its address. Only what `write_space` wrote is sent, and only that is replaced in a Space that exists."""
    hub, ours = HfApi(), [*FILES, *(f"{part}/*" for part in FOLDERS)]
    hardware = SpaceHardware("zero-a10g" if zero_gpu else "cpu-basic")
    try:
        url = hub.create_repo(
            name, repo_type="space", space_sdk="gradio", space_hardware=hardware, private=private, exist_ok=True
        )
        hub.upload_folder(
            repo_id=url.repo_id,
            repo_type="space",
            folder_path=folder,
            allow_patterns=ours,
            ignore_patterns=["*/__pycache__/*"],
            delete_patterns=ours[len(FILES) :],
            commit_message="Update Mingfa",
        )
    except Exception as error:  # The client raises its own errors, its HTTP library's and its uploader's.
        raise InputError(
            f"上传没有完成：{error}\n请确认已用 hf auth login 登录，账号能创建这种硬件的 Space，再运行同一条命令。"
        ) from error
    return str(url)
