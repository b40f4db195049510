"""The real command, against sites on the loopback address."""

import io
import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

import docx
import pytest
from PIL import Image
from scrapy.http import HtmlResponse

from assistant.documents.limits import MAX_BYTES
from assistant.domain.errors import InputError
from assistant.library.collections.shelf import FolderShelf
from assistant.research.crawl import addresses, barriers, pages

LOGIN_FORM = '<form action="/login">账号<input name="user">密码<input type="password"><a href="/reg">注册</a></form>'
CAPTCHA_FORM = '<form>请输入验证码<img src="/captcha.png"><input name="code"></form>'
COMMENT_FORM = '<form>请先登录<textarea></textarea>请输入验证码<input name="captcha"></form>'


def court_page(content, head=""):
    """With the boxes and words that a public page shares with a barrier."""
    return f"""<html><head><title>江州法院网</title>{head}</head><body>
    <div class="top"><a href="/">首页</a> <a href="/user/login.html">进入</a> <a href="/m">会员登录</a>{LOGIN_FORM}</div>
    <div>热点：醉驾</div><div>{content}</div>{COMMENT_FORM}<div class="footer">醉驾举报 版权所有</div></body></html>"""


def listing(*targets):
    return court_page("".join(f'<li><a href="{target}">第{n}篇</a></li>' for n, target in enumerate(targets)))


def published(text, more="", head=""):
    return court_page("".join(f"<p>{line}</p>" for line in text.splitlines()) + more, head)


def moved(target):
    return 302, {"Location": target}, ""


class Site(ThreadingHTTPServer):
    """A page is a body, (status, headers, body), a function that returns one, or a list of them to give in turn."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.pages, self.log, self.agents = f"http://127.0.0.1:{self.server_port}", {}, [], set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def asked(self):
        return [path for path, _ in self.log]

    def times(self, wanted):
        return [moment for path, moment in self.log if path == wanted]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.log.append((self.path, time.time()))
        self.server.agents.add(self.headers["User-Agent"])
        page = self.server.pages.get(self.path, (404, {}, court_page("没有这个网页")))
        if isinstance(page, list):
            page = page.pop(0) if len(page) > 1 else page[0]
        page = page() if callable(page) else page
        status, headers, body = page if isinstance(page, tuple) else (200, {}, page)
        body = body.encode() if isinstance(body, str) else body
        with suppress(ConnectionError):
            self.send_response(status)
            for header in {"Content-Type": "text/html", "Content-Length": len(body), **headers}.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with Site() as server:
        yield server
        server.shutdown()


other = site


class Command:
    def __init__(self, home):
        self.home = home

    def start(self, *arguments):
        command = [sys.executable, "-c", "from assistant.cli.main import run; run()", "cases", "crawl"]
        return subprocess.Popen(
            [*command, "--collection", "抓取", "--delay", "0", *map(str, arguments)],
            env={**os.environ, "MINGFA_HOME": str(self.home), "no_proxy": "*", "OMP_NUM_THREADS": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def __call__(self, *arguments):
        return self.finish(self.start(*arguments, "--json"))

    def finish(self, process):
        out, self.said = process.communicate(timeout=60)
        assert out and "Traceback" not in self.said and "scrapy" not in self.said.lower(), self.said
        *failures, last = map(json.loads, out.splitlines())
        self.failures = {failure["file"].rsplit("/", 1)[1]: failure["error"] for failure in failures}
        return {**last, "status": process.returncode}

    @property
    def held(self):
        return sorted(original.file.rsplit("/", 1)[1] for original in FolderShelf(self.home).open("抓取").originals())


@pytest.fixture
def crawl(tmp_path):
    return Command(tmp_path)


def has(record, **expected):
    assert {name: record[name] for name in expected} == expected


def test_a_court_site_is_crawled_within_its_bounds_and_again_for_what_is_new(site, other, crawl, sample):
    word, scan = docx.Document(), io.BytesIO()
    for line in sample("divorce").splitlines():
        word.add_paragraph(line)
    word.save(saved := io.BytesIO())
    Image.effect_noise((600, 800), 60).save(scan, "PDF")
    fraud = sample("theft").replace("公诉机关指控，", "公诉机关指控，马某谎称“请输入验证码，登录后查看全文”，")
    first = ["theft", "gbk", "a.docx", "scan.pdf", "gone", "big.pdf", "private/x", "away", "sly", "closed", "p2"]
    site.pages = {
        "/robots.txt": "\ufeffUser-agent: *\nDisallow: /private",
        "/": listing(*first, "theft#top", f"{other.url}/x", "mailto:a@example.invalid", "photo.jpg", "http://[")
        + '<a rel="nofollow" href="/unwanted">更多</a>',
        "/theft": published(fraud, '<a href="/related">下一篇</a>'),
        "/related": published(sample("drugs")),
        "/gbk": published(sample("loan")).encode("gb18030"),
        "/a.docx": saved.getvalue(),
        "/scan.pdf": scan.getvalue(),
        "/big.pdf": (200, {"Content-Length": MAX_BYTES + 1}, "%PDF"),
        "/away": moved(f"{other.url}/y"),
        "/sly": moved("/private/y"),
        "/closed": published(
            sample("administrative"), '<a href="/unwanted">更多</a>', '<meta name="ROBOTS" content="noindex,nofollow">'
        ),
        "/p2": listing("/copy", "/alias"),
        "/copy": published(sample("loan")),
        "/alias": moved("/theft"),
    }
    has(crawl(site.url), added=4, skipped=2, failed=3, disallowed=2, stopped="finished", status=0)
    assert crawl.held == ["a.docx", "gbk", "related", "theft"]
    assert "404" in crawl.failures["gone"] and "扫描" in crawl.failures["scan.pdf"]
    assert "20 MB" in crawl.failures["big.pdf"]
    assert sorted(site.asked) == sorted([*site.pages, "/gone"]) and not other.log
    assert all(agent.startswith("mingfa") for agent in site.agents)

    site.log.clear()
    site.pages |= {"/p2": listing("/copy", "/new"), "/new": published(sample("loan-appeal"))}
    has(crawl(site.url), added=1, skipped=6, status=0)
    assert not {"/theft", "/related", "/gbk", "/a.docx", "/copy"} & {*site.asked}


def test_a_notepad_list_is_filtered_by_every_keyword_and_its_links_are_not_followed(site, crawl, sample, tmp_path):
    site.pages = {
        "/%E7%9B%97%E7%AA%83": published(sample("theft"), '<a href="/more">更多</a>'),
        "/drugs": published(sample("drugs")),
        "/list": listing("/more"),
    }
    urls = tmp_path / "网址.txt"
    urls.write_bytes(f"# 要抓取的文书\r\n{site.url}/盗窃\r\n\r\n {site.url}/drugs \r\n{site.url}/list".encode("gbk"))
    has(crawl("--urls", urls, "--keyword", "醉驾"), added=0, unmatched=2)  # Only the menus have it.
    has(crawl("--urls", urls, "--keyword", "被告人", "--keyword", "盗窃罪 马某"), added=1, unmatched=1, failed=1)
    assert crawl.held == ["%E7%9B%97%E7%AA%83"] and "--follow" in crawl.failures["list"] and "/more" not in site.asked


def test_the_delay_and_both_forms_of_retry_after_are_minimums(site, crawl, sample):
    site.pages = {
        "/robots.txt": "User-agent: mingfa\nCrawl-delay: 0.3",
        "/": [(429, {"Retry-After": "1"}, ""), listing("/a")],
        "/a": [lambda: (503, {"Retry-After": formatdate(time.time() + 2, usegmt=True)}, ""), moved("/b")],
        "/b": published(sample("theft")),
    }
    has(crawl(site.url, "--delay", 0.1), added=1, failed=0, status=0)
    gaps = [later - earlier for (_, earlier), (_, later) in pairwise(site.log)]
    assert len(gaps) == 5 and min(gaps) >= 0.3 and gaps[1] >= 1 and gaps[3] >= 1


def test_a_long_wait_stops_the_crawl_and_holds_back_the_next_run(site, crawl):
    site.pages = {"/": (429, {"Retry-After": "7200"}, "")}
    for options in ([], ["--restart"]):
        has(crawl(site.url, *options), stopped="retry_later", pending=1, status=1)
        assert site.asked == ["/robots.txt", "/"]
        assert time.strftime("%Y-%m-%d %H:", time.localtime(site.log[-1][1] + 7201)) in crawl.said


def test_a_crawl_resumes_after_ctrl_c_and_after_a_kill(site, crawl, sample):
    reached, release = threading.Semaphore(0), threading.Event()

    def stall():
        reached.release()
        release.wait(60)
        return ""

    site.pages = {
        "/": listing("/a", "/b", "/c"),
        "/a": published(sample("theft")),
        "/b": [stall, published(sample("loan"))],
        "/c": [stall, published(sample("drugs"))],
    }
    process = crawl.start(site.url, "--json")
    assert reached.acquire(timeout=30)
    process.send_signal(signal.SIGINT)
    has(crawl.finish(process), added=1, pending=2, stopped="interrupted", status=130)
    process = crawl.start(site.url)
    assert reached.acquire(timeout=30)
    process.kill()
    process.communicate()
    release.set()
    has(crawl(site.url), added=1, fetched=1, stopped="finished")
    assert crawl.held == ["a", "b", "c"]
    assert [path for path in site.asked if path != "/robots.txt"] == ["/", "/a", "/b", "/b", "/c", "/c"]


def test_a_barrier_stops_the_crawl_at_once_and_its_page_stays_pending(site, crawl, sample):
    barred = [(moved("/login?next=/a"), "login"), (CAPTCHA_FORM, "captcha"), ((403, {}, ""), "refused")]
    site.pages = {"/": listing("/a", "/b"), "/a": [page for page, _ in barred], "/b": published(sample("loan"))}
    for run, (_, ending) in enumerate(barred, 1):
        has(crawl(site.url), stopped=ending, url=f"{site.url}/a", pending=2, added=0, status=1)
        assert f"{site.url}/a" in crawl.said and site.asked[-1] == "/a" and site.asked.count("/a") == run
    has(crawl(site.url, "--exclude", "/a"), added=1, fetched=1, status=0)


def test_a_site_is_left_alone_unless_robots_txt_permits(site, other, crawl):
    site.pages = {"/robots.txt": moved(f"{other.url}/rules")}
    other.pages = {"/robots.txt": (500, {}, "")}
    has(crawl(site.url, other.url), stopped="robots_unavailable", pending=2, status=1)
    assert {*site.asked, *other.asked} == {"/robots.txt"} and "本站以外" in crawl.said and "500" in crawl.said
    site.pages = {"/robots.txt": "User-agent: *\nDisallow: /"}
    has(crawl(f"{site.url}/a"), stopped="robots", fetched=0, status=1)
    assert "robots.txt 不允许" in crawl.failures["a"] and {*site.asked} == {"/robots.txt"}


def test_an_endless_calendar_is_bounded_and_a_silent_page_times_out(site, crawl):
    site.pages = {f"/{n}": listing(f"/{n + 1}") for n in range(50)}
    site.pages |= {"/0": listing("/slow", "/1"), "/slow": [lambda: time.sleep(1) or ""] * 3 + [listing()]}
    has(crawl(f"{site.url}/0", "--max-pages", 4, "--timeout", 0.3), fetched=4, stopped="max_pages", status=0)
    assert "超时" in crawl.failures["slow"]
    has(crawl(f"{site.url}/0", "--depth", 5), fetched=5, failed=0, too_deep=1, stopped="finished")
    assert site.asked[-4:] == ["/3", "/4", "/5", "/slow"]


def test_a_page_that_needs_javascript_says_so(site, crawl):
    site.pages = {"/": '<html><body><div id="app"></div><script src="/app.js"></script></body></html>'}
    out, said = crawl.start(site.url, "--delay", 0.4).communicate(timeout=60)
    assert out.startswith("新增 0，跳过 0，失败 0；抓取 1 页") and "JavaScript" in said
    assert site.times("/")[0] - site.times("/robots.txt")[0] >= 0.4


def test_a_judgment_cut_short_by_a_login_is_a_teaser(sample):
    assert barriers.is_teaser(f"{sample('theft')[:600]}\n请登录后查看全文")
    assert not barriers.is_teaser(f"{sample('theft')}\n相关案例请登录后查看全文")


def html(body):
    return HtmlResponse("http://court.invalid/a", body=body, encoding="utf-8")


@pytest.mark.parametrize(
    ("page", "ending"),
    [
        (LOGIN_FORM, "login"),
        (court_page(LOGIN_FORM + CAPTCHA_FORM), "login"),
        (f'<title>用户登录 - 法院网</title><a href="/n">法院新闻</a>{LOGIN_FORM}<p>{"使用须知。" * 80}</p>', "login"),
        (court_page("本栏目需要登录后才能查看。"), "login"),
        (court_page(CAPTCHA_FORM), "captcha"),
        (f'<a href="/n">法院新闻</a>{CAPTCHA_FORM}', "captcha"),
        ('<div class="g-recaptcha"></div>', "captcha"),
        ("<title>Just a moment...</title>", "captcha"),
        ("<p>请按住滑块，拖动滑块完成拼图</p>", "captcha"),
        ("<p>您的访问过于频繁</p>", "refused"),
        (court_page("暂无内容"), None),
        (listing("/1"), None),
        (f'{LOGIN_FORM}{CAPTCHA_FORM}<a href="/1">马某盗窃一审刑事判决书</a>', None),
        (f'{LOGIN_FORM}<a href="/1">文书公开</a>', None),
        (f"<title>警惕验证码骗局</title><p>{'骗子说请输入验证码，登录后查看。' * 20}</p>", None),
    ],
)
def test_a_barrier_is_told_from_a_page_with_a_box(page, ending):
    assert barriers.on_page(html(page)) == ending


@pytest.mark.parametrize(
    ("page", "target"),
    [
        ('<meta http-equiv="refresh" content="0;url=/b">', "http://court.invalid/b"),
        ('<script>alert("请登录");top.location.href="/login"</script>', "http://court.invalid/login"),
        ('<script>function go(){location.href="/login"}</script>', None),
    ],
)
def test_a_page_that_only_forwards_is_a_redirect(page, target):
    assert pages.forwards_to(html(page)) == target


@pytest.mark.parametrize(
    ("url", "same"),
    [
        ("https://www.court.invalid/a?y=2&x=1", True),
        ("http://COURT.invalid:80/a;jsessionid=F00?x=1&y=2", True),
        ("http://court.invalid:8080/a?x=1&y=2", False),
        ("http://wenshu.court.invalid/a?x=1&y=2", False),
    ],
)
def test_spellings_of_one_page(url, same):
    assert (addresses.identity(url) == addresses.identity("http://court.invalid/a?x=1&y=2")) is same


@pytest.mark.parametrize(
    "line", ["file:///a.txt", "ftp://court.invalid", "文书", "http://", "http://a:b@court.invalid"]
)
def test_a_list_names_the_line_that_is_no_url(line):
    with pytest.raises(InputError, match="第 3 行"):
        addresses.url_list(f"\ufeffcourt.invalid/a\r\n\r\n{line}")
