"""Where things are. The only module that touches the environment."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, timezone
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
LOOPBACK = ("127.0.0.1", "localhost", "::1")
_CHECKOUT = None if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent


def configure_libraries() -> None:
    """These libraries read their switches on import, so the package calls this before it imports them."""
    os.environ.update(GRADIO_ANALYTICS_ENABLED="False", HF_HUB_DISABLE_TELEMETRY="1", ORT_DISABLE_TELEMETRY="1")
    # Gradio's monitor is off, but after each event it would still tabulate the last 10,000.
    os.environ.update(GRADIO_ANALYTICS_MAX_EVENTS="1", GRADIO_ANALYTICS_CACHE_FREQUENCY=str(2**62))
    # NumPy's idle threads spin, and on two cores hold up torch's: an answer took half as long again.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def today() -> date:
    """In China, wherever the program runs: laws take effect at midnight there."""
    return datetime.now(timezone(timedelta(hours=8))).date()


def listening_address() -> str:
    """Where Gradio listens unless it is told."""
    return os.environ.get("GRADIO_SERVER_NAME") or "127.0.0.1"


@contextmanager
def private_uploads() -> Iterator[None]:
    """Gradio's own folder is shared by all its apps, and anyone on the machine can read it."""
    if parent := os.environ.get("GRADIO_TEMP_DIR") or None:
        Path(parent).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="mingfa-", dir=parent, ignore_cleanup_errors=True) as folder:
        os.environ["GRADIO_TEMP_DIR"] = str(Path(folder).resolve())
        yield


def on_zero_gpu() -> bool:
    """There torch claims a GPU, which only a decorated function may touch, and on its visitors' daily quota."""
    return os.environ.get("SPACES_ZERO_GPU", "").lower() in ("1", "t", "true")


def shipped(*parts: str) -> Path:
    """A path under models/, index/ or prompts/, in a checkout or in an installed wheel."""
    return (_CHECKOUT or _PACKAGE / "shipped").joinpath(*parts)


@dataclass(frozen=True)
class GraphServer:
    uri: str = field(repr=False)
    user: str = "neo4j"
    password: str | None = field(default=None, repr=False)
    database: str | None = None
    """None for the server's default."""


def _graph_server() -> GraphServer | None:
    uri, user, password, database = (
        os.environ.get(f"NEO4J_{name}") or None for name in ("URI", "USERNAME", "PASSWORD", "DATABASE")
    )
    return (
        GraphServer(uri.strip(), user or os.environ.get("NEO4J_USER") or "neo4j", password, database) if uri else None
    )


@dataclass(frozen=True)
class LanguageModel:
    """An OpenAI-compatible endpoint."""

    url: str = field(repr=False)
    """Up to /chat/completions, such as http://127.0.0.1:11434/v1."""
    name: str
    key: str | None = field(default=None, repr=False)
    timeout: float = 60
    """Seconds for both requests of one answer."""

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""


def _language_model() -> LanguageModel | None:
    """OPENAI_API_KEY is never read: it would be sent to whichever host is named here."""
    url, name, key, timeout = (
        os.environ.get(f"MINGFA_LLM_{n}", "").strip() for n in ("URL", "MODEL", "KEY", "TIMEOUT")
    )
    if not url:
        return None
    try:
        model = LanguageModel(
            url.rstrip("/").removesuffix("/chat/completions"), name, key or None, float(timeout or 60)
        )
        if (
            url.startswith(("http://", "https://"))
            and model.host
            and name
            and key.isascii()
            and 0 < model.timeout < 3600
        ):
            return model
    except ValueError:
        pass
    raise SystemExit(
        "语言模型的设置不对。MINGFA_LLM_URL 应形如 http://127.0.0.1:11434/v1，MINGFA_LLM_MODEL 是模型的名字，"
        "MINGFA_LLM_KEY 不能含中文，MINGFA_LLM_TIMEOUT 是秒数。"
    )


def without_language_model() -> dict[str, str]:
    """The environment for a benchmark's server."""
    return {**os.environ, "MINGFA_LLM_URL": ""}


@dataclass(frozen=True)
class Settings:
    home: Path
    """Downloads, the built library, the user's triples and training checkpoints."""
    mirror: str | None
    """A folder or URL laid out as <owner>/<repo>/<path>, used in place of GitHub."""
    models: Path
    topic_model: str = "default"
    """"tensor" classifies topics by pattern-oriented tensor decomposition."""
    neo4j: GraphServer | None = None
    public: bool = False
    """The page is open to others, so nobody who visits it is the owner."""
    language_model: LanguageModel | None = None

    @classmethod
    def from_environment(cls) -> "Settings":
        beside_checkout = _CHECKOUT and _CHECKOUT.parent / "shared" / "mirror"
        default_mirror = str(beside_checkout) if beside_checkout and beside_checkout.is_dir() else None
        topic_model = os.environ.get("MINGFA_TOPIC_MODEL") or "default"
        if topic_model not in ("default", "tensor"):
            raise SystemExit(f"MINGFA_TOPIC_MODEL 只能是 default 或 tensor，现在是 {topic_model}。")
        return cls(
            home=Path(os.environ.get("MINGFA_HOME") or user_data_path("mingfa", appauthor=False)).expanduser(),
            mirror=os.environ.get("MINGFA_MIRROR") or default_mirror,
            models=Path(os.environ.get("MINGFA_MODELS") or shipped("models")).expanduser(),
            topic_model=topic_model,
            neo4j=_graph_server(),
            public=bool(os.environ.get("SPACE_ID")) or os.environ.get("MINGFA_PUBLIC", "") not in ("", "0"),
            language_model=_language_model(),
        )
