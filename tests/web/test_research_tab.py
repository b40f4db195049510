"""The research tab in a real Chromium, for the owner and for visitors who come through a proxy."""

from dataclasses import replace
from types import SimpleNamespace

import docx
import openpyxl
import pytest
from playwright.sync_api import expect

from assistant.domain.errors import InputError
from assistant.library.collections.shelf import FolderShelf
from assistant.research.importing import import_paths
from assistant.settings import Settings

PROXIED = {"extra_http_headers": {"X-Forwarded-For": "192.0.2.7"}}


@pytest.fixture(scope="module")
def home(tmp_path_factory, library, samples):
    home = tmp_path_factory.mktemp("home")
    (home / "library").symlink_to(library.parent)
    list(import_paths(FolderShelf(home), "机密卷宗", [samples / "loan.txt"]))
    return home


@pytest.fixture(scope="module")
def server(serving, home):
    with serving(MINGFA_HOME=str(home)) as started:
        yield started


def step(page, name):
    page.get_by_role("tab", name="类案研究").click()
    page.get_by_role("tab", name=name, exact=True).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page, button, path):
    with page.expect_download() as download:
        press(page, button)
    download.value.save_as(path)
    return path


def bring_in(page, name, *paths):
    step(page, "案例集")
    page.locator("#collection-files input[type=file]").set_input_files(paths)
    expect(page.locator("#imported")).to_contain_text(f"已收到 {len(paths)} 个文件")
    page.get_by_label("导入到哪个案例集").fill(name)
    press(page, "导入")
    expect(page.locator("#collections")).to_contain_text(name)


def search(page, text):
    step(page, "检索")
    page.locator("#research-query textarea").fill(text)
    press(page, "检索")
    return page.locator("#precedents")


def chat(page, message):
    page.get_by_role("tab", name="问答").click()
    page.get_by_placeholder("说说你遇到的事").fill(message)
    press(page, "发送")
    expect(answer := page.locator("#chat .mf-answer").last).to_contain_text("相似案例")
    return answer


def test_from_files_to_a_report_and_a_regression(page, server, home, thefts_and_divorces, tmp_path):
    (bad := tmp_path / "坏.jsonl").write_text("\n{}")
    bring_in(page, "<i>研究", thefts_and_divorces, bad)
    expect(page.locator("#imported")).to_contain_text("新增 28 份")
    expect(page.locator("#imported")).to_contain_text("坏.jsonl 第2行")
    assert not list(server.folder.rglob("*.jsonl"))

    hits = search(page, "在网吧和咖啡店窃得手机和笔记本电脑")
    expect(hits).to_contain_text("案例集“<i>研究”")
    press(page, "把勾选的案例写成类案检索报告")
    expect(page.locator("#report-message")).to_contain_text("请先勾选")
    hits.get_by_role("checkbox").nth(1).check()
    report = docx.Document(downloaded(page, "把勾选的案例写成类案检索报告", tmp_path / "a.docx"))
    (heading,) = (paragraph.text for paragraph in report.paragraphs if paragraph.text.startswith("案例1　"))
    expect(hits.locator(".mf-ticked").nth(1)).to_contain_text(heading.split("　")[1])

    with page.expect_file_chooser() as chooser:
        press(page, "用文书检索")
    chooser.value.set_files(bad)
    expect(page.locator("#search-message")).to_contain_text("请用中文")
    expect(page.locator("#research-query textarea")).to_have_value("在网吧和咖啡店窃得手机和笔记本电脑")

    step(page, "筛选")
    expect(page.locator("#screened input")).to_have_value("上一次检索的结果（10个）")
    page.locator("#screened input").click()
    page.get_by_role("option", name="<i>研究").click()
    press(page, "按案情分组")
    page.locator("#clusters .mf-ticked", has_text="离婚纠纷").get_by_role("checkbox").uncheck()
    press(page, "留下勾选的组")
    expect(page.locator("#kept")).to_contain_text("留下了14个")

    step(page, "批量阅读")
    expect(page.locator("#read-cases input")).to_have_value("筛选后留下的（14个）")
    page.locator("#questions textarea").fill("涉案金额，刑期，是否自首")
    press(page, "阅读")
    page.locator("#table summary").nth(2).click()
    expect(page.locator("#table details[open]")).to_contain_text("不构成自首")
    assert openpyxl.load_workbook(downloaded(page, "导出 Excel", tmp_path / "a.xlsx")).worksheets[0].max_row == 15

    step(page, "统计")
    page.get_by_role("checkbox", name="涉案金额").check()
    page.get_by_label("回归：想解释哪一列").click()
    page.get_by_role("option", name="刑期").click()
    press(page, "统计")
    expect(page.locator("#statistics")).to_contain_text("每增加1万元")
    expect(page.locator("#statistics svg text", has_text="涉案金额").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    step(page, "案例集")
    page.get_by_role("radio", name="<i>研究").check()
    assert len(downloaded(page, "导出", tmp_path / "b.jsonl").read_text("utf-8").splitlines()) == 28
    press(page, "删除")
    expect(page.locator("#imported")).to_contain_text("确认删除")
    page.get_by_role("checkbox", name="确认删除").check()
    press(page, "删除")
    expect(page.locator("#collections")).not_to_contain_text("研究")
    assert FolderShelf(home).names() == ["机密卷宗"]


def test_a_collection_is_its_holder_s_alone(visit, server, home, samples):
    owner, first, second = visit(), visit(**PROXIED), visit(**PROXIED)
    expect(chat(owner, "朋友借钱写了借条不还怎么办")).to_contain_text("机密卷宗")
    expect(chat(first, "朋友借钱写了借条不还怎么办")).not_to_contain_text("机密卷宗")
    bring_in(first, "访客的卷", samples / "theft.txt")
    expect(first.locator("#collections")).not_to_contain_text("机密卷宗")
    expect(search(first, "（2025）浙0199刑初88号")).to_contain_text("找到1份")
    expect(search(first, "（2019）浙0199民初1234号")).to_contain_text("没有这个案号")
    for other in (second, owner):
        expect(search(other, "（2025）浙0199刑初88号")).to_contain_text("没有这个案号")
    assert FolderShelf(home).names() == ["机密卷宗"] and not list(server.folder.rglob("theft.txt"))
    first.reload()
    expect(search(first, "（2025）浙0199刑初88号")).to_contain_text("没有这个案号")


def request(client="127.0.0.1", visit="a", **headers):
    headers = {"host": "127.0.0.1:7860"} | {name.replace("_", "-"): value for name, value in headers.items()}
    return SimpleNamespace(client=SimpleNamespace(host=client), headers=headers, session_hash=visit)


@pytest.fixture
def visitors(assistant, settings, home):
    from assistant.web.visitors import Visitors

    return lambda **changes: Visitors(assistant, replace(settings, home=home, **changes))


def test_only_this_machine_s_own_browser_is_the_owner(visitors, monkeypatch):
    local = visitors()
    assert local.is_owner(request()) and local.is_owner(request(host="localhost", origin="http://localhost:7860"))
    strangers = (
        request("192.0.2.7"),
        request(host="law.example"),
        request(origin="https://law.example"),
        request(via="x"),
    )
    assert not any(map(local.is_owner, strangers))
    assert visitors(public=True).workbench(request()).shelf.names() == []
    monkeypatch.setenv("SPACE_ID", "someone/mingfa")
    assert Settings.from_environment().public


def test_a_visitor_s_collections_end_with_the_visit(visitors, samples, monkeypatch):
    from assistant.research.importing import import_files

    hosted = visitors(public=True)
    shelf = hosted.workbench(request(), storing=True).shelf
    list(import_files(shelf, "卷", [(samples / "theft.txt", "theft.txt")]))
    collection = hosted.workbench(request()).shelf.open("卷")
    assert hosted.workbench(request(visit="b")).shelf.names() == []
    monkeypatch.setattr("assistant.web.visitors.MOST_SHELVES", 1)
    with pytest.raises(InputError, match="人太多"):
        hosted.workbench(request(visit="b"), storing=True)
    hosted.leave(request())
    assert hosted.workbench(request()).shelf.names() == ["卷"]  # Only its connection was lost.
    monkeypatch.setattr("assistant.web.visitors.GRACE", 0)
    hosted.leave(request())
    hosted.forget_the_departed()
    with pytest.raises(InputError, match="已删除"):
        len(collection)
    hosted.workbench(request(visit="b"), storing=True).shelf.create("卷")
    monkeypatch.setattr("assistant.web.visitors.IDLE", 0)
    hosted.visit(request(visit="b"))
    assert hosted.workbench(request(visit="c"), storing=True).shelf.names() == []
    assert hosted.workbench(request(visit="b")).shelf.names() == []
