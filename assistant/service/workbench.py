"""One user's research: their collections beside the library. Models are loaded only by what needs them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from typing import TYPE_CHECKING

from assistant.citations.titles import Titles
from assistant.domain.errors import InputError
from assistant.domain.research import Results
from assistant.domain.table import Table
from assistant.library.cases.cards import LibraryCards
from assistant.library.collections.shelf import FolderShelf, Shelf
from assistant.library.statutes.store import Statutes
from assistant.research.authority import typed_courts
from assistant.research.filters import typed_filters
from assistant.research.profiles import common_titles
from assistant.research.reading.columns import asked
from assistant.research.reading.table import read_row, tabulated
from assistant.research.search import Scope, Search, search
from assistant.research.selection import Selection
from assistant.service.reference import library_folder
from assistant.settings import Settings, today

if TYPE_CHECKING:
    from assistant.judgment.models import Models
    from assistant.research.pending import PendingReader
    from assistant.service.assistant import Assistant

MOST_ROWS = 3000
"""With 20 columns, within the 65,530 links that Excel allows a sheet."""


@dataclass(frozen=True)
class Workbench:
    shelf: Shelf
    library: Callable[[], tuple[LibraryCards, Titles] | None]
    reader: Callable[[], "PendingReader"]
    models: Callable[[], "Models | None"]

    @classmethod
    def load(cls, settings: Settings) -> "Workbench":
        """The owner's."""

        def library() -> tuple[LibraryCards, Titles]:
            folder = library_folder(settings)
            return LibraryCards(folder), Titles(Statutes(folder).titles())

        def reader() -> "PendingReader":
            from assistant.research.pending import PendingReader

            return PendingReader.load(settings.models)

        def models() -> "Models":
            from assistant.judgment.models import Models

            return Models.load(settings.models)

        return cls(FolderShelf(settings.home), cache(library), cache(reader), cache(models))

    @classmethod
    def of(cls, assistant: "Assistant", settings: Settings) -> "Workbench":
        """The owner's, with the models that an assistant has loaded already."""
        from assistant.research.pending import PendingReader

        reader = PendingReader(assistant.forecaster.charges, assistant.consultant.reader.intents.topic)
        library = (LibraryCards(library_folder(settings)), assistant.analyst.titles) if assistant.library else None
        return cls(FolderShelf(settings.home), lambda: library, lambda: reader, lambda: assistant.analyst.models)

    def scope(self, collections: Sequence[str] | None = None, *, library: bool | None = None) -> Scope:
        """Everything by default. Named collections are searched alone, unless `library` is set."""
        own = self.shelf.readable() if collections is None else list(map(self.shelf.open, dict.fromkeys(collections)))
        held = self.library() if (collections is None if library is None else library) else None
        if not own and not held:
            raise InputError("请至少选一个案例集，或者内置案例库。")
        cards, titles = held or (None, common_titles())
        return Scope(own, cards, titles, [other for other in self.shelf.readable() if other not in own])

    def search(
        self,
        text: str = "",
        scope: Scope | None = None,
        *,
        courts: Sequence[str] = (),
        count: int = 10,
        by_authority: bool = True,
        filters: Mapping[str, str | None] | None = None,
        as_of: date | None = None,
    ) -> Results:
        """`text` is facts, a whole judgment or a case number. Raises InputError for what cannot be searched with."""
        scope, day = scope or self.scope(), as_of or today()
        conditions, hearing = typed_filters(scope.titles, day, filters or {}), typed_courts(courts)
        pending = self.reader().read(text, day) if text.strip() else None
        return search(scope, Search(pending, conditions, hearing, count, by_authority), day)

    def read(self, selection: Selection, typed: Sequence[str]) -> Iterator[Table]:
        """The table so far, after each case."""
        questions = asked(typed)
        if not 0 < len(selection) <= MOST_ROWS:
            raise InputError(f"一次可以读 1 至 {MOST_ROWS} 个案例，现在有 {len(selection)} 个。请先检索或筛选。")
        models = self.models() if any(question.needs_model for question in questions) else None
        rows = []
        for profile in selection:
            rows.append(read_row(profile.case, questions, models, today()))
            unread = len(selection) - len(rows)
            yield replace(tabulated(questions, rows), caveat=f"阅读中途停止，还有{unread}个没有读。" * bool(unread))
