"""The real server in a real Chromium."""

import json

import docx
import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def server(serving):
    with serving() as started:
        yield started


def test_an_example_is_answered_and_its_cases_open(page, send):
    page.get_by_text("我表弟翻窗进邻居家偷了6000元").click()
    answer = page.locator(".mf-answer")
    expect(answer.locator(".mf-lead")).to_contain_text("盗窃罪")
    expect(answer.locator(".mf-lead")).to_be_in_viewport()
    expect(page.get_by_role("button", name="发送")).to_be_in_viewport()
    case = answer.locator("details").last
    expect(case.locator(".folded")).to_be_hidden()
    case.locator("summary").click()
    expect(case.locator(".folded")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    expect(send(page, "他才13岁")).to_contain_text("年龄太小")
    page.get_by_role("button", name="新对话").click()
    expect(answer).to_have_count(0)


def test_a_choice_is_clicked_where_it_is_offered(page, send):
    send(page, "朋友借了三万五不还").get_by_text("借钱不还（没有借条）").click()
    expect(page.locator(".mf-answer").last).to_contain_text("事项：借钱不还（没有借条）")


def test_what_a_user_types_stays_text_and_is_kept_nowhere(page, send, server):
    typed = f"暗号蓝鲸：3~5年，6~8年 张**与李** $$300 与 $$400 ![a]({server.url}/a.png) <img src={server.url}/b.png> <b>甲</b> &lt; `x` \\n"
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    send(page, typed)
    assert page.get_by_test_id("user").inner_text().strip() == typed
    assert not [url for url in requested if url.endswith(".png")]
    assert "蓝鲸" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert not any("蓝鲸" in path.read_text(errors="ignore") for path in server.folder.rglob("*") if path.is_file())


def test_an_empty_message_is_prompted_and_an_overlong_one_is_not_lost(page, send):
    expect(send(page, "")).to_contain_text("请输入你的问题")
    expect(send(page, "法" * 20_001)).to_contain_text("20,000")
    assert len(page.get_by_placeholder("说说你遇到的事").input_value()) == 20_001


def test_a_form_works_out_a_sum_and_names_a_bad_field(page):
    page.get_by_role("tab", name="计算").click()
    page.get_by_label("要算什么").click()
    page.get_by_role("option", name="诉讼费").click()
    page.get_by_label("案件类型").click()
    page.get_by_role("option").nth(1).click()
    for typed, shown in (("三万五", "675"), ("<b>很多</b>", "需要一个数字")):
        page.get_by_label("请求金额").fill(typed)
        page.get_by_role("button", name="计算", exact=True).click()
        expect(page.locator("#result")).to_contain_text(shown)
    page.get_by_label("要算什么").click()
    page.get_by_role("option", name="经济补偿").click()
    expect(page.get_by_label("入职日期")).to_be_visible()
    assert page.evaluate("[...document.querySelectorAll('input, textarea')].every(box => !box.value.includes('很多'))")


def test_a_lawyer_gets_highlights_a_plot_and_an_interval_and_facts_stay_text(page):
    page.get_by_role("tab", name="定罪量刑").click()
    facts = "被告人周某趁无人之机，窃得他人摩托车一辆，价值人民币6800元。<b>暗号</b>\x02"
    page.get_by_label("案件事实").fill(facts)
    page.get_by_role("button", name="预测").click()
    result = page.locator("#prediction")
    expect(result.locator(".mf-lead")).to_contain_text("盗窃罪")
    expect(result).to_contain_text("<b>暗号</b>")
    expect(result).to_contain_text("80%区间")
    assert "窃" in "".join(result.locator("mark").all_inner_texts())
    widths = [bar.bounding_box()["width"] for bar in result.locator(".mf-bar").all()]
    assert max(widths) > 100 > min(widths)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.get_by_label("罪名").fill("偷懒罪")
    page.get_by_role("button", name="预测").click()
    expect(result).to_contain_text("没有认出罪名")


def stored(server):
    """Gradio leaves an empty temporary file for each upload."""
    return [path for path in server.folder.rglob("*") if path.is_file() and path.stat().st_size and path.name != "log"]


def test_a_judgment_dropped_into_the_chat_is_analysed_deleted_and_asked_about(page, send, server, sample):
    dropped = page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], '<b>判决.txt')); return data; }",
        sample("theft"),
    )
    page.get_by_placeholder("说说你遇到的事").fill("没写完的话")
    page.locator("#chat").dispatch_event("drop", {"dataTransfer": dropped})
    answer = page.locator(".mf-answer")
    expect(answer).to_contain_text("相似案例")
    expect(answer.locator(".mf-lead").first).to_contain_text("（2025）浙0199刑初88号")
    expect(answer.locator(".mf-picture svg")).to_contain_text("林某")
    arrow, box = (answer.locator(f".mf-picture {shape}").last.bounding_box() for shape in ("path", "rect"))
    assert arrow["width"] > 50 and box["x"] + box["width"] < 360
    assert page.get_by_placeholder("说说你遇到的事").input_value() == "没写完的话"
    assert stored(server) == []
    field = answer.locator("details", has_text="裁判日期")
    field.locator("summary").click()
    expect(field.locator("mark")).to_have_text("二〇二五年三月六日")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    expect(send(page, "是否自首").locator(".mf-lead")).to_have_text("自首：否。")
    expect(send(page, "3月10日收到的")).to_contain_text("2025年3月20日")


def test_the_tab_names_a_bad_file_then_analyses_answers_and_exports_masked(page, server, sample):
    def upload(name, text):
        page.locator("#judgment-file input[type=file]").set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": text.encode("gb18030")}
        )

    page.get_by_role("tab", name="文书分析").click()
    result = page.locator("#analysis")
    upload("合同.txt", "房屋租赁合同\n甲方将房屋出租给乙方，月租金三千元。" * 5)
    expect(result).to_contain_text("这不像法院的")
    markup = f"<img src={server.url}/x.png>"
    upload("判决.txt", sample("theft").replace("马某", "马冬青").replace("一网吧", markup))
    expect(result).to_contain_text("量刑对比")
    expect(result).to_contain_text("<img src=http")
    assert result.locator("img").count() == 0
    page.get_by_label("问这份文书").fill("涉案金额是多少")
    page.get_by_label("问这份文书").press("Enter")
    expect(page.locator("#reply .mf-lead")).to_contain_text("12800元")

    def exported(button):
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        return download.value.path()

    assert json.loads(exported("导出 JSON").read_bytes())["defendants"][0]["name"] == "马冬青"
    page.get_by_label("导出时隐去").check()
    with exported("导出 Word").open("rb") as file:
        text = "".join(paragraph.text for paragraph in docx.Document(file).paragraphs)
    assert "盗窃罪" in text and "马冬青" not in text and "330199" not in text
    assert stored(server) == []


def test_the_tab_checks_the_citations_of_any_text(page):
    page.get_by_role("tab", name="文书分析").click()
    page.get_by_label("或者粘贴文字").fill(
        "《民法典》第一百八十八条规定：“向人民法院请求保护民事权利的诉讼时效期间为二年。”"
    )
    page.get_by_role("button", name="只核对引用").click()
    expect(page.locator("#analysis")).to_contain_text("引文与原文不符")
    expect(page.locator("#analysis .mf-answer > p mark").first).to_have_text("二")


def test_the_graph_is_clicked_through_from_a_crime_to_an_article_and_back(page):
    page.get_by_role("tab", name="知识图谱").click()
    picture, detail = page.locator("#graph .mf-narrow"), page.locator("#graph .mf-detail")
    expect(detail).to_contain_text("盗窃罪")
    box = page.get_by_placeholder("罪名或条文")
    box.fill("诈骗")
    box.press("Enter")
    expect(detail).to_contain_text("诈骗罪")

    article = picture.get_by_role("button", name="《刑法》第二百六十六条")
    article.click()
    expect(detail).to_contain_text("诈骗公私财物，数额较大的")
    detail.get_by_role("button", name="以它为中心").click()
    expect(picture).to_contain_text("规定的罪名")
    page.get_by_role("button", name="返回").click()
    picture.get_by_role("button", name="案例，下一页", exact=True).click()
    expect(picture).to_contain_text("5–8/")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    box.fill("<img src=//example.invalid/x>")
    box.press("Enter")
    expect(page.locator("#graph-message")).to_contain_text("没有认出")
    expect(picture).to_contain_text("5–8/")
