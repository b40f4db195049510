"""The folder that `mingfa space` writes, run as ZeroGPU would run it, for visitors who come through a proxy.

.ci/space runs this file with MINGFA_TEST_SPACE, a folder already written, and MINGFA_TEST_PYTHON, installed from it.
"""

import asyncio
import json
import os
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import httpx
import pytest
import yaml
from gradio_client import Client
from gradio_client.exceptions import AppError
from huggingface_hub import try_to_load_from_cache
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client
from playwright.sync_api import expect

from assistant.library.cases.store import Cases
from assistant.library.location import installed

WORDED = "如果公司是违法解除，根据《劳动合同法》第八十七条，你可以要求赔偿金144000元。"
SECRET = "暗号蓝鲸"
ADDRESSES, MODEL_MAY_ANSWER = (f"192.0.2.{n}" for n in count(1)), threading.Event()


def mingfa(environment, *arguments):
    command = [Path(sys.executable).with_name("mingfa"), *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def space(environment, tmp_path_factory):
    if not (folder := os.environ.get("MINGFA_TEST_SPACE")):
        written = mingfa(environment, "space", folder := tmp_path_factory.mktemp("space"))
        assert written.returncode == 0, written.stderr
    return Path(folder)


@pytest.fixture(scope="module")
def server(space, serving, mock_server, language_model, assistant):
    """`assistant` has put the bases in the cache, as `preload_from_hub` does."""
    worded = language_model(worded=lambda: MODEL_MAY_ANSWER.wait(30) and WORDED)
    with mock_server(lambda *_: (200, {})) as scheduler, worded as model:
        variables = {
            **{"SPACES_ZERO_GPU": "true", "SPACES_ZERO_DEVICE_API_URL": scheduler.url, "HF_HUB_OFFLINE": "1"},
            **{"MINGFA_LLM_URL": f"{model.url}/v1", "MINGFA_LLM_MODEL": "小模型", "MINGFA_MIRROR": "nowhere"},
        }
        with serving(space / "app.py", os.environ.get("MINGFA_TEST_PYTHON", sys.executable), **variables) as started:
            started.scheduler, started.model = scheduler, model
            yield started


@pytest.fixture
def visitor(server):
    """A new one at each call, over plain HTTP."""
    return lambda: httpx.Client(base_url=server.url, headers={"X-Forwarded-For": next(ADDRESSES)}, timeout=60)


def call(client, name, *data):
    posted = client.post(f"/gradio_api/call/{name}", json={"data": data})
    return client.get(f"/gradio_api/call/{name}/{posted.json()['event_id']}").text.encode().decode("unicode_escape")


def act(client, name, *data, page="p"):
    """One of the page's own events."""
    events = client.get("/config").json()["dependencies"]
    number, page = next(e["id"] for e in events if e["api_name"] == name), page + client.headers["X-Forwarded-For"]
    client.post("/gradio_api/queue/join", json={"data": data, "fn_index": number, "session_hash": page})
    return client.get("/gradio_api/queue/data", params={"session_hash": page}).text


def as_file(path):
    return {"path": str(path), "meta": {"_type": "gradio.FileData"}}


def kept(server):
    return [path for path in server.folder.rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()]


def test_the_folder_meets_the_hub_s_rules_and_holds_only_guiding_cases(space, assistant):
    card = yaml.safe_load((space / "README.md").read_text("utf-8").split("---")[1])
    pins = (space / "requirements.txt").read_text()
    assert (card["sdk"], card["python_version"], card["app_file"]) == ("gradio", "3.12.12", "app.py")
    assert f"gradio=={card['sdk_version']}\n" in pins and len(card["short_description"]) <= 60
    for repo, files in map(str.split, card["preload_from_hub"]):
        assert all(isinstance(try_to_load_from_cache(repo, name), str) for name in files.split(","))
    in_lfs = set(re.findall(r"(?m)^/(\S+) filter=lfs", (space / ".gitattributes").read_text()))
    for path in (path for path in space.rglob("*") if path.is_file() and "__pycache__" not in path.parts):
        if path.relative_to(space).as_posix() not in in_lfs:
            assert len(path.read_bytes().decode("utf-8").encode()) < 10**7
    cases = list(Cases(installed(space / "data")))
    assert len(cases) > 400 and all(case.guiding for case in cases)
    assert [path.name for path in (space / "data").iterdir()] == ["library"]


def test_it_overwrites_nothing_and_uploads_only_what_it_wrote(space, environment, mock_server, tmp_path):
    assert "没有覆盖" in mingfa(environment, "space", space).stderr
    # The client hashes all that it sends, so this copy is a small one.
    (library := tmp_path / "data" / "library").mkdir(parents=True)
    (library / "current.json").write_text(
        json.dumps({**json.loads((space / "data/library/current.json").read_text()), "folder": "b", "sizes": {}})
    )
    for name in ("app.py", "README.md", "requirements.txt", "LICENSE", ".gitattributes"):
        (tmp_path / name).write_bytes((space / name).read_bytes())
    (tmp_path / "data" / "卷宗.txt").write_text(SECRET)

    def hub(path, body):
        if "/preupload/" in path:
            return 200, {
                "files": [
                    {"path": f["path"], "uploadMode": "regular", "shouldIgnore": False}
                    for f in json.loads(body)["files"]
                ]
            }
        if "/tree/" in path:
            return 200, [{"type": "file", "path": p, "size": 1, "oid": "0"} for p in ("data/library/old/a", "notes.md")]
        address = f"{mock.url}/spaces/me/mingfa"
        return 200, {"url": address, "commitUrl": f"{address}/commit/1", "commitOid": "1"}

    with mock_server(hub) as mock:
        variables = {**environment, "HF_ENDPOINT": mock.url, "HF_TOKEN": "hf_test", "HF_HUB_DISABLE_XET": "1"}
        uploaded = mingfa(variables, "space", tmp_path, "--upload", "me/mingfa")
    assert f"{mock.url}/spaces/me/mingfa" in uploaded.stdout, uploaded.stderr
    created = json.loads(next(seen.body for seen in mock.seen if seen.path == "/api/repos/create"))
    assert (created["type"], created["sdk"], created["hardware"]) == ("space", "gradio", "zero-a10g")
    commit = map(json.loads, next(seen.body for seen in mock.seen if "/commit/" in seen.path).splitlines())
    changed = {line["value"]["path"]: line["key"] for line in commit if line["key"] != "header"}
    assert changed.pop("data/library/old/a") == "deletedFile"
    assert set(changed) == {
        "app.py",
        "README.md",
        "requirements.txt",
        "LICENSE",
        ".gitattributes",
        "data/library/current.json",
    }


def test_it_reports_to_zerogpu_and_every_tab_works_on_the_cpu(server, page, send, sample):
    expect(send(page, "民法典1254")).to_contain_text("禁止从建筑物中抛掷物品")
    expect(send(page, "盗窃罪的立案标准和辩护理由")).to_contain_text("一千元")
    expect(send(page, sample("theft"))).to_contain_text("可以接着问这份文书")
    page.get_by_role("tab", name="类案研究").click()
    page.get_by_label("案情、裁判文书全文或案号").fill("买到过期食品，要求十倍赔偿")
    page.get_by_role("button", name="检索", exact=True).click()
    expect(page.locator("#precedents")).to_contain_text("指导性案例第23号")
    page.get_by_role("tab", name="知识图谱").click()
    expect(page.locator("#graph .mf-detail")).to_contain_text("盗窃罪")
    assert [seen.path for seen in server.scheduler.seen] == ["/startup-report"]


def test_the_page_says_where_text_goes_and_does_not_wait_for_the_model(server, page, send):
    expect(page.locator("#destination")).to_contain_text("这台机器上的语言模型 小模型")
    MODEL_MAY_ANSWER.clear()
    expect(send(page, "干了五年八个月，月薪一万二，今天被无故辞退，能赔多少")).to_contain_text("144,000 元")
    send(page, "民法典188")
    MODEL_MAY_ANSWER.set()
    expect(page.locator(".mf-answer").first).to_contain_text(WORDED)
    expect(page.locator(".mf-answer").last).to_contain_text("诉讼时效")
    page.get_by_role("button", name="新对话").click()
    expect(page.locator(".mf-answer")).to_have_count(0)
    answer = send(page, "退租后房东不退押金怎么办")
    expect(answer).to_contain_text("语言模型引用了材料里没有的条文")
    expect(answer).not_to_contain_text("第八十七条")


def test_gradio_client_calls_the_endpoints_and_none_reaches_the_model(server):
    client, asked = Client(server.url, analytics_enabled=False, verbose=False), len(server.model.seen)
    described = client.view_api(return_format="dict")["named_endpoints"]
    assert len(described) == 9 and described["/look_up_article"]["parameters"][0]["parameter_name"] == "reference"
    assert "押金" in client.predict("退租后房东不退押金怎么办", api_name="/consult")
    assert client.predict("刑法133条之一", api_name="/look_up_article")["articles"][0]["article"] == "133-1"
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8").partition("## Python")[0]
    exec(
        re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0].replace("http://127.0.0.1:7860", server.url), shown := {}
    )
    assert float(shown["fee"]["value"]) == 675
    with pytest.raises(AppError, match="没有认出法律名称"):
        client.predict("随便", api_name="/look_up_article")
    assert len(server.model.seen) == asked


def test_an_mcp_client_lists_and_calls_the_tools(server):
    calls = {
        "consult": ({"message": "朋友借了三万五不还"}, "民法典"),
        "consult_in_detail": ({"message": "退租后房东不退押金怎么办"}, '"guided"'),
        "look_up_article": ({"reference": "合同法107条"}, '"repealed"'),
        "check_citations": ({"text": "根据《刑法》第999条"}, '"no_such_article"'),
        "search_cases": ({"query": "指导案例24号"}, "指导性案例第24号"),
        "predict_charges": ({"facts": "被告人周某窃得他人摩托车一辆，价值6800元"}, "盗窃罪"),
        "list_calculators": ({}, '"severance"'),
        "calculate": ({"name": "court_fees", "inputs": {}}, '"questions"'),
    }

    async def talk():
        async with (
            streamable_http_client(f"{server.url}/gradio_api/mcp/") as (read, write, _),
            ClientSession(read, write) as session,
        ):
            await session.initialize()
            tools = (await session.list_tools()).tools
            results = {name: await session.call_tool(name, arguments) for name, (arguments, _) in calls.items()}
            case = await session.call_tool(
                "get_case", {"case_id": results["search_cases"].structuredContent["cases"][0]["id"]}
            )
            return tools, results, case, await session.call_tool("consult", {"message": [SECRET]})

    with ThreadPoolExecutor(1) as thread:  # Playwright holds this thread's event loop.
        tools, results, case, refused = thread.submit(asyncio.run, talk()).result()
    assert {tool.name for tool in tools if tool.description and tool.annotations.readOnlyHint} == {*calls, "get_case"}
    assert [name for name, (_, words) in calls.items() if words not in results[name].content[0].text] == []
    assert json.loads(case.content[0].text) == case.structuredContent and "体质" in case.structuredContent["text"]
    assert refused.isError and "参数 message" in refused.content[0].text


def test_one_visitor_s_chat_and_export_are_not_another_s(visit, send, sample, visitor, server):
    first, second = (visit(extra_http_headers={"X-Forwarded-For": next(ADDRESSES)}) for _ in range(2))
    expect(send(first, sample("divorce").replace("本院认为", f"{SECRET}。本院认为"))).to_contain_text("可以接着问")
    send(second, "这份判决的案号是什么")
    assert "3456号" in first.content() and "3456号" not in second.content() and SECRET not in second.content()
    owner, other = visitor(), visitor()
    act(owner, "run", sample("divorce").replace("本院认为", f"{SECRET}。本院认为"), None, "", "")
    assert ".docx/" in act(owner, "partial", None, False) and ".docx/" not in act(other, "partial", None, False)
    assert SECRET not in other.get("/config").text + other.get("/").text and kept(server) == []
    assert SECRET not in first.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_an_upload_is_read_once_and_no_other_file_is_read(server, visitor, space, sample, mock_server):
    sender, other = visitor(), visitor()
    (path,) = sender.post("/gradio_api/upload", files={"files": ("判决.txt", SECRET + sample("divorce"))}).json()
    for wanted in (path, space / "app.py"):
        assert {other.get(f"/gradio_api/{route}{wanted}").status_code for route in ("file=", "file/")} == {404}
    assert "3456" in act(sender, "send_file", as_file(path), None) and kept(server) == []
    with mock_server(lambda *_: (200, SECRET)) as elsewhere:
        for wanted in (path, space / "app.py", server.folder / "log", f"{elsewhere.url}/a.txt"):
            assert "没有收到文件" in act(other, "send_file", as_file(wanted), None)
        assert other.get(f"/gradio_api/file={elsewhere.url}/a.txt").status_code == 404
    assert elsewhere.seen == [] and (space / "app.py").exists()


@pytest.mark.parametrize(
    "route",
    [
        "GET /monitoring/summary",
        "GET /gradio_api/deep_link?session_hash=p",
        "GET /gradio_api/runs",
        "POST /gradio_api/run/consult",
        "POST /gradio_api/component_server",
        "POST /gradio_api/process_recording",
    ],
)
def test_gradio_s_other_routes_are_closed(visitor, route):
    assert visitor().request(*route.split(), json={"data": ["民法典1"]}).status_code == 404


def test_too_much_or_too_often_is_refused_politely_and_only_to_its_sender(visitor, visit):
    eager, other = visitor(), visitor()
    assert "20,000" in call(eager, "consult", "法" * 20_001)
    long = eager.post("/gradio_api/call/consult", json={"data": ["法" * 1_500_000]})
    large = eager.post("/gradio_api/upload", files={"files": ("a.txt", bytes(22 * 2**20))})
    assert (long.status_code, large.status_code) == (413, 413) and "上限" in long.text and "20 MB" in large.text
    replies = [call(eager, "look_up_article", "民法典1", None) for _ in range(60)]
    assert "in_force" in replies[-2] and "操作有点频繁" in replies[-1]
    assert "in_force" in call(other, "look_up_article", "民法典1", None)
    page = visit(extra_http_headers={"X-Forwarded-For": eager.headers["X-Forwarded-For"]})
    page.get_by_placeholder("说说你遇到的事").fill("借钱不还")
    page.get_by_role("button", name="发送").click()
    expect(page.get_by_text("操作有点频繁").first).to_be_visible()
    assert page.get_by_placeholder("说说你遇到的事").input_value() == "借钱不还"
    flood = [eager.post("/gradio_api/cancel") for _ in range(300)][-1]
    assert flood.status_code == 429 and int(flood.headers["Retry-After"]) > 0


def test_no_text_reaches_the_log_even_from_a_call_that_fails(server, visitor):
    client = visitor()
    assert "程序出错了" in call(client, "consult_in_detail", SECRET)
    assert 'success":false' in act(client, "find", "盗窃", SECRET, *[""] * 10)
    assert "请核对接口和参数" in client.post("/gradio_api/call/v2/consult", json={SECRET: SECRET}).json()["detail"]
    client.post(
        "/gradio_api/mcp/",
        json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": [SECRET]}},
        headers={"Accept": "application/json"},
    )
    assert "ValueError" in (server.folder / "log").read_text() and kept(server) == []
