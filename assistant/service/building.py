"""Builds the library from its pinned sources."""

import logging
import multiprocessing
from pathlib import Path

from tqdm import tqdm

from assistant.citations.titles import Titles
from assistant.domain.cases import Case
from assistant.domain.collections import Card, Profile
from assistant.graph.assembly import assemble
from assistant.graph.law import Law
from assistant.graph.store import write_graph
from assistant.library.cases.cards import write_cards
from assistant.library.cases.store import masked, read_cases, write_cases
from assistant.library.location import installing
from assistant.library.statutes.documents import read_documents
from assistant.library.statutes.store import Statutes, write_statutes
from assistant.library.statutes.timeline import settle
from assistant.networks.encoder import fingerprint
from assistant.research.cards import card_of
from assistant.research.profiles import library_profile
from assistant.research.workers import cores, mapped
from assistant.retrieval.cases import write_case_index
from assistant.retrieval.questions import real_questions
from assistant.retrieval.statute_index import write_statute_index
from assistant.retrieval.statutes import write_questions
from assistant.retrieval.vectors import StoredVectors
from assistant.settings import Settings
from assistant.sources.fetch import Fetcher

log = logging.getLogger(__name__)


def build_library(settings: Settings, home: Path | None = None, *, all_cases: bool = True) -> Path:
    """Without `all_cases` it is fit to publish: it holds official texts, and data whose licence allows that."""
    fetcher, encoder = Fetcher(settings), fingerprint(settings.models / "encoder")
    article_vectors, case_vectors = (
        StoredVectors.load(settings.models / "vectors" / f"{name}.safetensors", encoder)
        for name in ("articles", "cases")
    )
    # A spawned worker would run again the script that asked for the library.
    workers = cores() if multiprocessing.get_start_method() == "fork" else 1
    with installing(home or settings.home) as folder:
        log.info("[1/4] 读取法律法规")
        write_statutes(folder, settle(read_documents(fetcher)))
        statutes = Statutes(folder)
        provisions = statutes.provisions()
        questions = real_questions(fetcher, Titles(statutes.titles())).train
        write_questions(folder, [question for question in questions if all_cases or question.source == "stard"])
        log.info("[2/4] 读取案例")
        unmasked = read_cases(fetcher, guiding_only=not all_cases)
        masking = mapped(masked, unmasked.values(), workers)
        cases = list(tqdm(masking, desc="隐去案例中的个人信息", total=len(unmasked), mininterval=2))
        write_cases(folder, cases)
        log.info("[3/4] 建立检索索引")
        write_statute_index(folder, provisions, article_vectors)
        write_case_index(folder, cases, case_vectors)
        write_cards(folder, mapped(_carded, cases, workers))
        log.info("[4/4] 建立知识图谱")
        write_graph(folder, *assemble(Law(statutes, provisions), cases, unmasked, fetcher))
    log.info("法律库已安装：%s 条条文，%s 个案例。", f"{len(provisions):,}", f"{len(cases):,}")
    return folder


def _carded(case: Case) -> tuple[Profile, Card]:
    profile = library_profile(case)
    return profile, card_of(profile)
