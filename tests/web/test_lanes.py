import asyncio
import logging

import pytest
from starlette.requests import HTTPConnection

from assistant.domain.errors import BusyError
from assistant.web.admission import Admission
from assistant.web.lanes import ACTIONS, Lane, Rates
from assistant.web.logs import Discreet


def connection(peer="127.0.0.1", forwarded=None):
    headers = [(b"x-forwarded-for", forwarded.encode())] if forwarded else []
    return HTTPConnection({"type": "http", "client": (peer, 1), "headers": headers})


@pytest.mark.parametrize(
    ("exposed", "peer", "forwarded", "visitor"),
    [
        (False, "127.0.0.1", None, None),
        (True, "127.0.0.1", None, "127.0.0.1"),
        (True, "192.168.1.5", None, "192.168.1.5"),
        (True, "1.2.3.4", "5.6.7.8", "1.2.3.4"),
        (True, "10.0.0.1", "9.9.9.1, 5.6.7.8, 10.0.0.2", "5.6.7.8"),
        (True, "10.0.0.1", "10.9.9.9, 192.168.1.5:5123", "192.168.1.5"),
        (True, "10.0.0.1", "nonsense", "10.0.0.1"),
        (False, "127.0.0.1", "2400:1:2:3:4::5", "2400:1:2:3::/64"),
    ],
)
def test_a_visitor_is_the_nearest_public_address(exposed, peer, forwarded, visitor):
    assert Rates(exposed=exposed).visitor(connection(peer, forwarded)) == visitor


def test_a_rate_is_each_visitor_s_own_and_none_on_loopback():
    rates = Rates(exposed=False)
    for visitor in ["甲"] * ACTIONS.amount + [None] * 500 + ["乙"]:
        rates.spend(visitor, ACTIONS)
    with pytest.raises(BusyError, match="秒后再试"):
        rates.spend("甲", ACTIONS)


def test_a_lane_is_bounded_and_fair_and_a_cancelled_job_keeps_its_worker():
    async def scenario():
        lane, release, started = Lane(workers=2, places=4, share=2), asyncio.Event(), []

        async def join(visitor):
            async def work():
                started.append(visitor)
                await release.wait()

            task = asyncio.create_task(lane.run(visitor, work))
            await asyncio.sleep(0.01)
            return task

        tasks = [await join(visitor) for visitor in "甲甲甲乙丙丁"]
        assert "前面的几项" in str(tasks[2].exception()) and "人太多" in str(tasks[5].exception())
        tasks[0].cancel()
        await asyncio.sleep(0.01)
        assert started == ["甲", "乙"]
        release.set()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(*[await join(visitor) for visitor in "甲甲乙丁"])
        assert sorted(started) == sorted("甲甲乙丙甲甲乙丁")

    asyncio.run(scenario())


def test_the_chat_is_answered_while_the_heavy_lane_is_full(sample):
    async def scenario():
        admission, release = Admission(Rates(exposed=False)), asyncio.Event()
        texts = [sample("divorce"), "法" * 3000] * 7
        heavy = [asyncio.create_task(admission.run(connection(), [text], release.wait)) for text in texts]
        await asyncio.sleep(0.01)
        assert (
            await asyncio.wait_for(admission.run(connection(), ["借钱不还"], lambda: asyncio.sleep(0, "答")), 5) == "答"
        )
        release.set()
        outcomes = await asyncio.gather(*heavy, return_exceptions=True)
        assert [isinstance(outcome, BusyError) for outcome in outcomes] == [False] * 12 + [True] * 2

    asyncio.run(scenario())


def test_the_log_keeps_where_an_error_was_and_not_what_it_said():
    typed = "暗" + "号"
    with pytest.raises(ValueError) as caught:
        int(typed)
    error = (caught.type, caught.value, caught.tb)
    ours = Discreet().format(logging.LogRecord("assistant.web", logging.ERROR, "a.py", 1, "出错", (), error))
    theirs = Discreet().format(logging.LogRecord("mcp", logging.WARNING, "b.py", 2, "bad %s", (typed,), None))
    assert "出错" in ours and "ValueError" in ours and "test_lanes.py" in ours and "b.py:2" in theirs
    assert typed not in ours + theirs
