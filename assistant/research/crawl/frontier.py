"""A crawl's progress, committed page by page: Scrapy's own job folder does not survive a kill."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from assistant.domain.errors import InputError
from assistant.research.crawl.addresses import identity
from assistant.research.crawl.pages import Link
from assistant.research.crawl.plan import Plan

_SCHEMA = """
CREATE TABLE IF NOT EXISTS page (
    crawl TEXT, identity TEXT, url TEXT, depth INTEGER, promising INTEGER, follow INTEGER,
    state TEXT DEFAULT 'pending', tries INTEGER DEFAULT 0, UNIQUE (crawl, identity)
);
CREATE INDEX IF NOT EXISTS turn ON page (crawl, state, tries, promising DESC, depth);
CREATE TABLE IF NOT EXISTS judgment (identity TEXT PRIMARY KEY, lacks TEXT, links TEXT);
CREATE TABLE IF NOT EXISTS pause (site TEXT PRIMARY KEY, until REAL);
"""


class Entry(NamedTuple):
    url: str
    depth: int
    follow: bool


class Known(NamedTuple):
    """A judgment that was read before. Its links stand in for it, since they may be the only way to others."""

    lacks: str | None
    """The keyword for want of which it was not kept."""
    links: Sequence[Link]


class Frontier:
    """The same URLs and keywords are the same crawl. Judgments and pauses are shared by a collection's crawls."""

    def __init__(self, database: sqlite3.Connection, plan: Plan) -> None:
        self._database, self._plan = database, plan
        asked = json.dumps([sorted(set(part)) for part in (plan.starts, plan.listed, plan.keywords)])
        self._crawl = hashlib.sha256(asked.encode()).hexdigest()[:16]

    def begin(self) -> bool:
        """True if there is a crawl to resume. A finished one starts over, to find what is new."""
        resumed = not self._plan.restart and self.next() is not None
        with self._database:
            if resumed:
                self._run("UPDATE page SET state = 'pending' WHERE crawl = ? AND state = 'unanswered'")
            else:
                self._run("DELETE FROM page WHERE crawl = ?")
                self._add((Link(url, True) for url in self._plan.starts), 0, follow=True)
                self._add((Link(url, True) for url in self._plan.listed), 0, follow=False)
        return resumed

    def next(self, wanted: Callable[[str], bool] = lambda url: True) -> Entry | None:
        """Likely judgments first, then breadth first, and what has failed before last."""
        return next((page for page in self.pending() if page.depth <= self._plan.depth and wanted(page.url)), None)

    def pending(self) -> Iterator[Entry]:
        query = """SELECT url, depth, follow FROM page WHERE crawl = ? AND state = 'pending'
            ORDER BY tries, promising DESC, depth, rowid"""
        with closing(self._run(query)) as rows:
            yield from (Entry(*row) for row in rows if not self.excludes(row[0]))

    def excludes(self, url: str) -> bool:
        return any(part in url for part in self._plan.excluded)

    def is_done(self, url: str) -> bool:
        query = "SELECT 1 FROM page WHERE crawl = ? AND identity = ? AND state = 'done'"
        return bool(self._run(query, identity(url)).fetchall())

    def finish(self, entry: Entry, landed: str, links: Sequence[Link] = (), judgment: Known | None = None) -> None:
        """One transaction, so that a page is never done while its links are unsaved."""
        with self._database:
            self._add([Link(landed, False)], entry.depth, follow=entry.follow)
            for page in {identity(entry.url), identity(landed)}:
                self._run("UPDATE page SET state = 'done' WHERE crawl = ? AND identity = ?", page)
                if judgment:
                    row = (page, judgment.lacks, json.dumps(judgment.links))
                    self._database.execute("INSERT OR REPLACE INTO judgment VALUES (?, ?, ?)", row)
            if entry.follow:
                self._add(links, entry.depth + 1, follow=True)

    def postpone(self, entry: Entry) -> None:
        """Until the next run."""
        query = "UPDATE page SET state = 'unanswered', tries = tries + 1 WHERE crawl = ? AND identity = ?"
        with self._database:
            self._run(query, identity(entry.url))

    def known(self, url: str) -> Known | None:
        """None too for a judgment that the present keywords may want."""
        query = "SELECT lacks, links FROM judgment WHERE identity = ?"
        for lacks, links in self._database.execute(query, (identity(url),)).fetchall():
            if lacks is None or lacks in self._plan.keywords:
                return Known(lacks, [Link(*link) for link in json.loads(links)])
        return None

    def pause(self, site: str, until: float) -> None:
        query = "INSERT INTO pause VALUES (?, ?) ON CONFLICT (site) DO UPDATE SET until = max(until, excluded.until)"
        with self._database:
            self._database.execute(query, (site, until))

    def paused_until(self, site: str) -> float:
        return float(self._database.execute("SELECT total(until) FROM pause WHERE site = ?", (site,)).fetchall()[0][0])

    def _add(self, links: Iterable[Link], depth: int, *, follow: bool) -> None:
        self._database.executemany(
            """INSERT INTO page (crawl, identity, url, depth, promising, follow) VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT (crawl, identity) DO UPDATE
            SET depth = min(depth, excluded.depth), promising = max(promising, excluded.promising)""",
            [(self._crawl, identity(link.url), link.url, depth, link.promising, follow) for link in links],
        )

    def _run(self, query: str, *values: str) -> sqlite3.Cursor:
        return self._database.execute(query, (self._crawl, *values))


@contextmanager
def opened(folder: Path, plan: Plan) -> Iterator[Frontier]:
    """Locked, because a second crawl would double the rate. The lock ends with its process."""
    path = folder / "crawl.sqlite"
    try:
        with FileLock(folder / "crawl.lock", timeout=0), closing(sqlite3.connect(path)) as database:
            database.executescript(_SCHEMA)
            yield Frontier(database, plan)
    except Timeout as error:
        raise InputError("这个案例集正在抓取，请等它结束。") from error
    except sqlite3.DatabaseError as error:
        raise InputError(f"无法读写抓取进度（{error}）。如果磁盘没有满，请删除 {path} 后再试。") from error
