"""Loads the models and the library once, and answers with them. It keeps no conversation."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import TypeVar

from assistant.citations.titles import Titles
from assistant.consultation import document
from assistant.consultation.advice import Adviser
from assistant.consultation.comparison import Comparer
from assistant.consultation.consultant import Consultant, Reader
from assistant.consultation.grounds import Finder, LibraryFinder, ShippedFinder
from assistant.consultation.intent import IntentModel
from assistant.consultation.knowledge import Librarian
from assistant.consultation.lookup import Lookup
from assistant.consultation.narration.narrator import Narrator
from assistant.consultation.prediction import Forecaster
from assistant.documents.files import Document, read_path
from assistant.domain.analysis import Analysis, Reply
from assistant.domain.answer import MAX_MESSAGE, Answer, Conversation, Kind, Prediction
from assistant.domain.citation import Check
from assistant.domain.errors import BaseModelError, InputError, LibraryError, SourceError
from assistant.judgment.models import Models
from assistant.judgment.outline import outline
from assistant.judgment.own_elements import own_elements
from assistant.judgment.structure import is_judgment
from assistant.library.collections.shelf import FolderShelf, Shelf
from assistant.library.statutes.documents import notes
from assistant.library.statutes.store import Statutes
from assistant.networks.encoder import Encoder, fingerprint
from assistant.networks.ranker import Ranker
from assistant.research.feed import WithCollections
from assistant.retrieval.cases import CaseSearch
from assistant.retrieval.questions import written_questions
from assistant.retrieval.shipped import ShippedSearch
from assistant.retrieval.statutes import CandidateFinder, StatuteSearch
from assistant.service.analyst import Analyst
from assistant.service.documents import with_service
from assistant.service.reference import library_folder, named_articles, open_graph
from assistant.settings import Settings, today
from assistant.text.plain import plain
from assistant.verdict.precedents import Precedents
from assistant.verdict.predictor import ChargePredictor
from assistant.verdict.sentence import Sentencing
from assistant.verdict.terms import TermModel

log = logging.getLogger(__name__)
Model = TypeVar("Model")


@dataclass(frozen=True)
class Assistant:
    consultant: Consultant
    forecaster: Forecaster
    analyst: Analyst
    current_until: date | None
    """None where no library is installed."""
    degraded: bool
    """A pretrained base is missing, so search goes by wording alone or facts by rule alone."""
    library: LibraryFinder | None
    narrator: Narrator | None = None

    @classmethod
    def load(cls, settings: Settings | None = None) -> "Assistant":
        """Starts with whatever can be had: the library and the pretrained bases both need a network once."""
        settings = settings or Settings.from_environment()
        reader, charges = load_reader(settings), ChargePredictor.load(settings.models)
        models = _with_base(lambda: Models.load(settings.models))
        finder: Finder
        sentencing, library = None, None
        try:
            finder = library = open_library(settings, reader.encoder)
            titles, current_until = Titles(finder.statutes.titles()), notes()["current_until"]
            terms = settings.models / "term"
            sentencing = Sentencing(finder.statutes, Precedents.load(terms), TermModel.load(terms))
        except (SourceError, LibraryError) as error:
            log.warning("%s", error)
            finder, current_until = ShippedFinder(ShippedSearch(settings.models)), None
            titles = Titles({ref.law for question in written_questions() for ref in question.articles})
        statutes, tagger = library.statutes if library else None, models.tagger if models else None
        librarian = Librarian(library.graph, library.statutes, titles, library.cases.store) if library else None
        forecaster = Forecaster(reader, charges, finder, sentencing)
        model = settings.language_model
        return cls(
            Consultant(reader, Lookup(statutes, titles), Adviser(finder, charges, tagger, sentencing), librarian),
            forecaster,
            Analyst(statutes, titles, models, Comparer(forecaster, library)),
            current_until,
            degraded=not (reader.encoder and models),
            library=library,
            narrator=Narrator(model, reader, library, titles) if model and library else None,
        ).drawing_on(None if settings.public else FolderShelf(settings.home))

    def drawing_on(self, shelf: Shelf | None) -> "Assistant":
        """The same assistant, whose similar cases come from the library and these collections, and no others."""
        if not (finder := self.library):
            return self
        if shelf:
            finder = replace(finder, cases=WithCollections(finder.cases, shelf, self.consultant.reader.encoder))
        forecaster = replace(self.forecaster, finder=finder)
        return replace(
            self,
            consultant=replace(self.consultant, adviser=replace(self.consultant.adviser, finder=finder)),
            forecaster=forecaster,
            analyst=replace(self.analyst, comparer=Comparer(forecaster, finder)),
        )

    def for_serving(self) -> "Assistant":
        """Its answers read the same, but leave out of `facts` the entities that they do not show."""
        adviser = replace(self.consultant.adviser, tags_all=False)
        return replace(self, consultant=replace(self.consultant, adviser=adviser))

    def consult(
        self, message: str, conversation: Conversation | None = None, as_of: date | None = None
    ) -> tuple[Answer, Conversation]:
        """A message that is a whole judgment is analysed, and later ones may ask about it. Nothing is sent out."""
        day, conversation = as_of or today(), conversation or Conversation()
        try:
            on_document = self._on_document(message, conversation, day)
        except InputError as error:
            return Answer(Kind.DOCUMENT, day, refusal=str(error)), conversation
        answer, conversation = on_document or self.consultant.consult(
            message.strip().removeprefix(document.ASIDE) if conversation.analysis else message,
            replace(conversation, reading=False),
            day,
        )
        return replace(answer, current_until=self.current_until, degraded=self.degraded), conversation

    def _on_document(self, typed: str, conversation: Conversation, day: date) -> tuple[Answer, Conversation] | None:
        if is_judgment(typed):
            analysis = self.analyze(Document(typed), as_of=day)
            return Answer(Kind.DOCUMENT, day, analysis=analysis), Conversation(analysis=analysis, reading=True)
        if not conversation.analysis or len(typed) > MAX_MESSAGE:
            return None
        analysis, message, librarian = conversation.analysis, plain(typed), self.consultant.librarian
        if librarian and librarian.enquiry(message, None)[1]:
            return None
        if document.gives_service(message, day) and (conversation.reading or re.search("判决|裁定|文书|上诉", message)):
            analysis = with_service(replace(analysis, as_of=day), document.served_on(message, analysis.judgment, day))
            reply = Reply("part", "appeal")
        elif document.concerns(message, conversation, analysis.judgment) and not self._alarming(message):
            reply = self.analyst.reply(analysis, message)
        else:
            return None
        answer = Answer(Kind.DOCUMENT, day, analysis=analysis, reply=reply)
        return answer, replace(conversation, analysis=analysis, reading=True)

    def _alarming(self, message: str) -> bool:
        """被告人是否持刀 asks about the past."""
        asks_a_fact = re.search("是否|有没有|有无", message) and not re.search("我|正在|现在|马上|救", message)
        return not asks_a_fact and bool(self.consultant.reader.read(message).alarm(message))

    def analyze(
        self,
        source: Document | Path | str,
        served: date | None = None,
        elements: Sequence[str] = (),
        as_of: date | None = None,
    ) -> Analysis:
        """A string is the judgment's text. `elements` are the lawyer's own, each an example sentence.

        Raises InputError for what is no judgment.
        """
        own = own_elements(elements)
        if not isinstance(source, Document):
            source = read_path(source) if isinstance(source, Path) else Document(source)
        return self.analyst.completed(outline(source, served, as_of or today()), own)

    def check(self, text: str, as_of: date | None = None) -> Check:
        """Without `as_of`, for the day that the text is signed, or else for today."""
        return self.analyst.check(text, as_of, today())

    def answer(self, turns: str | Sequence[str], as_of: date | None = None) -> Answer:
        """To one message or a new conversation's last turn, with the language model if one is set."""
        return self.narrated(*self.converse(turns, as_of))

    def converse(self, turns: str | Sequence[str], as_of: date | None = None) -> tuple[Answer, Conversation]:
        conversation = Conversation()
        for turn in [turns] if isinstance(turns, str) else turns or [""]:
            answer, conversation = self.consult(turn, conversation, as_of)
        return answer, conversation

    def narrated(self, answer: Answer, conversation: Conversation) -> Answer:
        """Takes what `consult` returned. This alone sends anything to the language model."""
        if not (self.narrator and self.narrator.takes(answer)):
            return answer
        return self.narrator.narrated(answer, " ".join(conversation.turns))

    def look_up(self, reference: str, as_of: date | None = None) -> Answer:
        """The articles are in `asked`. Raises InputError where the text names none."""
        return named_articles(self.consultant.lookup, reference, as_of or today())

    def predict(self, facts: str, charges: Sequence[str] = (), as_of: date | None = None) -> Prediction:
        """Give `charges` to have the articles and the sentence for those. Raises InputError for unusable input."""
        return replace(self.forecaster.predict(facts, charges, as_of or today()), current_until=self.current_until)


def load_reader(settings: Settings) -> Reader:
    intents = IntentModel.load(settings.models, tensor=settings.topic_model == "tensor")
    return Reader(intents, _with_base(lambda: Encoder.load(settings.models / "encoder", settings.models / "query")))


def open_library(settings: Settings, encoder: Encoder | None) -> LibraryFinder:
    library, models = library_folder(settings), settings.models
    statutes, graph = Statutes(library), open_graph(settings)
    search = StatuteSearch(CandidateFinder(library, statutes, models, encoder), Ranker.load(models / "ranker"))
    return LibraryFinder(statutes, search, CaseSearch(library, graph, fingerprint(models / "encoder")), graph)


def _with_base(load: Callable[[], Model]) -> Model | None:
    try:
        return load()
    except BaseModelError as error:
        log.warning("%s", error)
        return None
