"""Where things are. The only module that touches the environment."""

import os
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, timezone
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = None if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent


def configure_libraries() -> None:
    """These libraries read their switches on import, so the package calls this before it imports them."""
    os.environ.update(GRADIO_ANALYTICS_ENABLED="False", HF_HUB_DISABLE_TELEMETRY="1", ORT_DISABLE_TELEMETRY="1")
    # NumPy's idle threads spin, and on two cores hold up torch's: an answer took half as long again.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def today() -> date:
    """In China, wherever the program runs: laws take effect at midnight there."""
    return datetime.now(timezone(timedelta(hours=8))).date()


def listening_address() -> str:
    """Where Gradio listens unless it is told."""
    return os.environ.get("GRADIO_SERVER_NAME") or "127.0.0.1"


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
        )
