"""The Space's entry. Everyone is a visitor, and the library beside this file is the only one used."""

import os
import sys
from pathlib import Path

import assistant  # noqa: F401  Turns telemetry off, before `spaces` imports Gradio.

# isort: split
import spaces

from assistant.cli.main import run
from assistant.domain.errors import LibraryError
from assistant.library.location import installed

HOME = Path(__file__).resolve().parent / "data"


@spaces.GPU
def never_called() -> None:
    """ZeroGPU stops a Space that has no such function. Mingfa runs on the CPU, and spends no visitor's quota."""


if __name__ == "__main__":
    try:
        installed(HOME)
    except LibraryError:
        sys.exit("The library in data/ is incomplete. Upload the whole folder again, with Git LFS if you use git.")
    os.environ["MINGFA_HOME"] = str(HOME)
    run(["serve", "--public", *sys.argv[1:]])
