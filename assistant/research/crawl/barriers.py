"""Tells a page that is a login or a captcha from one that merely has a login box or a comment form."""

import copy
import re
from typing import Any

from scrapy.http import HtmlResponse

from assistant.research.crawl import addresses, pages
from assistant.research.crawl.plan import Ending, Stop

_PROSE = 200
"""Characters of running text that make a page more than a prompt."""
_CAUSES = {Ending.LOGIN: "要求登录", Ending.CAPTCHA: "要求验证码或人机验证", Ending.REFUSED: "拒绝了访问"}
_MARGIN = re.compile(
    r"(?:^|[\s_-])(?:head(?:er)?|top(?:bar)?|nav(?:bar)?|menu|side(?:bar)?|foot(?:er)?|bottom|comments?)(?:$|[\s_\d-])",
    re.IGNORECASE,
)
_FURNITURE = re.compile(
    "首页|主页|返回|帮助|关于|联系|隐私|协议|条款|声明|刷新|换一|看不清|ICP|公网安备|(?i:home|help)"
)
_LOGIN_TITLE = re.compile(r".{0,12}(?:登[录陆](?:页面?|系统)?|身份认证(?:平台)?)|(?:log|sign) ?in\b.*", re.IGNORECASE)
_CAPTCHA_TITLE = re.compile(
    r".{0,8}(?:(?:安全|人机|访问|滑动|滑块)验证|验证码|验证中心)|captcha|just a moment\W*|attention required\W*",
    re.IGNORECASE,
)
_LOGIN_ASKED = re.compile(
    r"请您?先登[录陆](?!.{0,4}(?:评论|留言|发表))|登[录陆]后.{0,3}(?:查看|访问|阅读|浏览|继续)|需要登[录陆]|(?i:please(?:log|sign)in)"
)
_CAPTCHA_ASKED = re.compile(
    r"请.{0,8}(?:输入|填写).{0,8}验证码|[拖滑]动.{0,4}滑块|完成.{0,4}验证|人机验证|(?i:youare(?:a)?human|notarobot)"
)
_CAPTCHA_PART = re.compile(
    r"captcha|geetest|turnstile|yzm|yanzheng|验证码|(?:verify|check|valid(?:ate)?|\bv)[_-]?code", re.IGNORECASE
)
_THROTTLED = re.compile("(?:访问|请求|操作)(?:过于|太|过)频繁|IP.{0,8}被(?:封|限制|禁止)")
_WITHHELD = re.compile("登[录陆]后?.{0,4}(?:查看|阅读|浏览)(?:全文|全部|完整|剩余)")
_SIGNED = re.compile(r"(?:^|\n)\s*(?:代理?)?(?:审\s*判\s*[长员]|书\s*记\s*员)")


def stop(ending: Ending, url: str, evidence: str = "") -> Stop:
    return Stop(
        ending,
        url,
        f"{url} {_CAUSES[ending]}{f'（{evidence}）' if evidence else ''}，抓取已停止。"
        "明法不会登录，也不会绕过验证或限制。"
        "可以在浏览器里自行下载，再用 mingfa cases import 导入；要略过这个网址、继续抓公开的网页，请加 --exclude。",
    )


def at_address(url: str) -> Ending | None:
    """For the target of a redirect, which then need not be requested."""
    return Ending.LOGIN if addresses.LOGIN.search(url) else Ending.CAPTCHA if addresses.CAPTCHA.search(url) else None


def is_teaser(judgment: str) -> bool:
    """The opening of a judgment, with the rest behind a login."""
    return bool(_WITHHELD.search(judgment)) and not _SIGNED.search(judgment)


def on_page(page: HtmlResponse) -> Ending | None:
    """For a page that is not a judgment."""
    whole = page.selector.root
    body = _without_margins(whole)
    anchors = ["".join(anchor.text_content().split())[:200] for anchor in body.xpath("//a[@href]")]
    onward = [text for text in anchors if text and not _is_furniture(text)]
    if any(pages.PROMISING.search(text) for text in onward):
        return None
    text = "".join("".join(body.xpath("//text()[not(ancestor::a or ancestor::title)]")).split())
    brief = len(text) < _PROSE
    bare = brief and not onward
    prompt = brief and sum(len(text) >= 8 for text in onward) < 2  # Headlines are longer than a menu's entries.
    titles = [
        part.strip() for title in whole.xpath("//title|//h1") for part in re.split("[-_|—–]", title.text_content())
    ]

    def titled(pattern: re.Pattern[str]) -> bool:
        return any(pattern.fullmatch(title) for title in titles)

    password = any(kind.lower() == "password" for kind in body.xpath("//input/@type"))
    if (password and bare) or (titled(_LOGIN_TITLE) and (password or prompt)) or (prompt and _LOGIN_ASKED.search(text)):
        return Ending.LOGIN
    marks = body.xpath("(//input|//img|//div|//iframe)/@*[contains(' name id class src placeholder ', name())]")
    widget, asked = any(_CAPTCHA_PART.search(mark[:300]) for mark in marks), _CAPTCHA_ASKED.search(text)
    if ((widget or asked) and bare) or (titled(_CAPTCHA_TITLE) and (widget or bare)):
        return Ending.CAPTCHA
    if prompt and asked and widget and not password:
        return Ending.CAPTCHA
    return Ending.REFUSED if prompt and _THROTTLED.search(text) else None


def _is_furniture(text: str) -> bool:
    return len(text) < 20 and bool(_FURNITURE.search(text) or pages.ACCOUNT_LINK.fullmatch(text))


def _without_margins(page: Any) -> Any:
    """Less its header, menus, footer and comment forms, where a public page has its boxes."""
    page = copy.deepcopy(page)
    comment_forms = "//form[.//textarea[not(contains(@name, 'captcha'))]]"
    margins = page.xpath(f"//script|//style|//template|//header|//nav|//aside|//footer|{comment_forms}")
    named = page.xpath("//body//*[@class or @id]")
    for element in {*margins, *(tag for tag in named if _MARGIN.search(f"{tag.get('class')} {tag.get('id')}"))}:
        element.drop_tree()
    return page
