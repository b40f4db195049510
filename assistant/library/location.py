"""Where the library in use is, and how a new one takes its place without ever being seen half built."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.domain.errors import LibraryError

FORMAT = 3
"""The library is derived from pinned sources, so one of another format is rebuilt, not migrated."""
REBUILD = "请运行 mingfa library build"


def installed(home: Path) -> Path:
    """The folder of the complete library."""
    pointer = home / "library" / "current.json"
    if not pointer.exists():
        raise LibraryError(f"法条原文和案例尚未安装，{REBUILD} 安装。")
    try:
        manifest = json.loads(pointer.read_bytes())
        folder: Path = pointer.parent / manifest["folder"]
        whole = manifest["format"] == FORMAT and manifest["sizes"] == _sizes(folder)
    except (ValueError, KeyError):
        whole = False
    if not whole:
        raise LibraryError(f"法律库不完整或来自其他版本，{REBUILD} 重建。")
    return folder


@contextmanager
def installing(home: Path) -> Iterator[Path]:
    """An empty folder to build in. It becomes the library only if the block finishes."""
    root = home / "library"
    root.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(root / "build.lock", timeout=0).acquire()
    except Timeout as error:
        raise LibraryError("另一个进程正在构建法律库，请等它完成。") from error
    with lock:
        folder = Path(tempfile.mkdtemp(prefix="build-", dir=root))
        try:
            yield folder
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        pending = root / "current.part"
        pending.write_text(json.dumps({"format": FORMAT, "folder": folder.name, "sizes": _sizes(folder)}), "utf-8")
        pending.replace(root / "current.json")
        for other in set(root.glob("build-*")) - {folder}:
            shutil.rmtree(other, ignore_errors=True)


def _sizes(folder: Path) -> dict[str, int]:
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}
