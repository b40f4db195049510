"""The cases in hand: a search's results or a whole collection, less the clusters that were dropped."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from assistant.domain.cases import Case
from assistant.domain.collections import Original, Profile, Tally
from assistant.domain.errors import InputError
from assistant.domain.research import Results
from assistant.library.collections.shelf import Shelf, collection_name
from assistant.research.importing import import_originals
from assistant.research.search import Scope
from assistant.retrieval.postings import Pool

_PAGE = 200


@dataclass(frozen=True)
class Selection:
    """It holds rows and reads their cases as they are needed, so a large collection takes no memory."""

    scope: Scope
    pool: Pool
    rows: Sequence[int]

    @classmethod
    def whole(cls, scope: Scope) -> "Selection":
        pool = scope.pool()
        return cls(scope, pool, range(pool.size))

    @classmethod
    def of(cls, scope: Scope, results: Results) -> "Selection":
        pool = scope.pool()
        rows = (pool.row_of(precedent.case.id) for precedent in results.precedents)
        return cls(scope, pool, [row for row in rows if row is not None])

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Profile]:
        for first in range(0, len(self.rows), _PAGE):
            yield from self.pool.profiles(self.rows[first : first + _PAGE])

    def only(self, places: Iterable[int]) -> "Selection":
        return Selection(self.scope, self.pool, [self.rows[place] for place in sorted(places)])

    def save(self, shelf: Shelf, name: str) -> Tally:
        """As a new collection. The ones that it came from are not changed."""
        if collection_name(name) in shelf.names():
            raise InputError(f"已经有名为“{collection_name(name)}”的案例集，请换一个名字。")
        if not self.rows:
            raise InputError("没有案例可以保存。")
        return import_originals(shelf, name, (self._original(profile.case) for profile in self))

    def _original(self, case: Case) -> Original:
        held = (collection.original(case.id) for collection in self.scope.collections if case.collection)
        if original := next(filter(None, held), None):
            return original
        fields = {
            "case_number": case.number,
            "court": case.court,
            "date": case.day.isoformat() if case.day else None,
            "title": case.title,
            "cause": case.cause,
            "charges": "；".join(case.charges),
            "kind": "刑事" if case.criminal else "民事",
            "facts": case.facts,
            "outcome": case.outcome,
        }
        return Original("内置案例库", case.text, {name: value for name, value in fields.items() if value})
