"""The library without the models: what `mingfa law`, `mingfa case` and `mingfa graph` need."""

import logging
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from assistant.citations.titles import Titles
from assistant.consultation.lookup import Lookup
from assistant.domain.answer import MAX_MESSAGE, Answer, Kind
from assistant.domain.errors import InputError, LibraryError
from assistant.domain.guide import Guide
from assistant.graph.additions import Additions
from assistant.graph.schema import Graph
from assistant.graph.store import EmbeddedGraph
from assistant.library.guides import accept, digest, guides, holds
from assistant.library.location import installed
from assistant.library.statutes.documents import notes
from assistant.library.statutes.store import Statutes
from assistant.settings import Settings
from assistant.text.plain import plain

log = logging.getLogger(__name__)


def library_folder(settings: Settings) -> Path:
    """The installed library, which is built on first use."""
    try:
        return installed(settings.home)
    except LibraryError:
        from assistant.service.building import build_library  # Imports torch, which a look-up must not wait for.

        log.info("正在安装法律库，只需这一次，大约需要几分钟。")
        return build_library(settings)


def embedded_graph(settings: Settings) -> EmbeddedGraph:
    return EmbeddedGraph(library_folder(settings), Additions(settings.home))


def open_graph(settings: Settings) -> Graph:
    """Neo4j's copy where a server is set, for as long as it answers."""
    if not settings.neo4j:
        return embedded_graph(settings)
    from assistant.graph.fallback import FallbackGraph  # The driver takes a moment to import.

    return FallbackGraph(settings.neo4j, embedded_graph(settings))


def look_up(settings: Settings, reference: str, day: date) -> Answer:
    statutes = Statutes(library_folder(settings))
    return named_articles(Lookup(statutes, Titles(statutes.titles())), reference, day)


def named_articles(lookup: Lookup, reference: str, day: date) -> Answer:
    if len(reference) > MAX_MESSAGE:
        raise InputError(f"内容超过了 {MAX_MESSAGE:,} 字的上限。")
    named = lookup.named(plain(reference), day)
    if not named.articles:
        raise InputError("没有认出法律名称和条号。请这样写：民法典1254、刑法第一百三十三条之一、劳动合同法47条第2款。")
    return Answer(Kind.LOOKUP, named.day, notes()["current_until"], asked=named.articles, more_asked=named.more)


def check_guides(settings: Settings, day: date, accepted: Sequence[str]) -> list[Guide]:
    """Marks the accepted guides as checked, and returns the others whose articles have changed."""
    statutes = Statutes(library_folder(settings))
    for name in accepted:
        if name not in guides() or not (checked := digest(guides()[name], statutes, day)):
            raise InputError(f"没有 {name} 这份指南，或者它引用了当天无效的条文。")
        accept(guides()[name], checked)
    return [guide for guide in guides().values() if guide.id not in accepted and not holds(guide, statutes, day)]
