"""What a response holds: text, links, and the site's wishes about both."""

import io
import re
from typing import NamedTuple

from scrapy.http import HtmlResponse, Response
from scrapy.linkextractors import LinkExtractor
from scrapy.utils.response import get_meta_refresh
from w3lib.encoding import html_to_unicode

from assistant.documents.files import Document, read_file
from assistant.domain.errors import InputError
from assistant.research.crawl import addresses

AGENT = "mingfa"
ACCOUNT_LINK = re.compile(
    r"\W*(?:(?:用户|会员|律师|当事人|管理员?|后台|立即|免费|点击|请)?(?:登[录陆]|注册)\W*)+"
    r"|\W*(?:退出(?:登录)?|(?:个人|会员|用户)中心|后台管理|(?:忘记|找回)密码|我的(?:收藏|账户)"
    r"|(?:log|sign) ?(?:in|out|up)|register)\W*",
    re.IGNORECASE,
)
PROMISING = re.compile(r"(?:判决|裁定|调解)书|一案|纠纷案|[（(]\d{4}[）)].{2,20}\d号")
_LINKS = LinkExtractor(tags=("a", "area", "frame", "iframe"), attrs=("href", "src"), deny_extensions=(), unique=False)
_MOVES = re.compile(
    r"""\s*(?:alert\([^)]*\)\s*;?\s*)?(?:(?:window|top|self|document)\.)*location
    (?:(?:\.href)?\s*=|\.(?:replace|assign)\()\s*["']([^"']+)["']""",
    re.VERBOSE,
)


class Link(NamedTuple):
    url: str
    promising: bool
    """Its text names a judgment."""


def markup(response: Response) -> HtmlResponse | None:
    """Told by content, and tried as UTF-8 first: servers mislabel both. Undeclared, anything else is GBK."""
    head = response.body[:1024].lstrip(b"\xef\xbb\xbf \t\r\n")
    labelled = isinstance(response, HtmlResponse) and not re.search(rb"\0|^%PDF|^\{\\rtf", head)
    if not (labelled or head.startswith(b"<")):
        return None
    try:
        response.body.decode()
        encoding = "utf-8"
    except UnicodeDecodeError:
        encoding = html_to_unicode(header(response, "Content-Type"), response.body, "gb18030")[0]
    return HtmlResponse(response.url, body=response.body, encoding="gb18030" if encoding == "cp1252" else encoding)


def header(response: Response, name: str) -> str:
    return (response.headers.get(name) or b"").decode("latin-1").strip()


def document(response: Response) -> Document:
    def refuse(page: int, pages: int) -> None:
        raise InputError("这是扫描件，抓取时不做文字识别。请下载后用 mingfa cases import 导入。")

    return read_file(io.BytesIO(response.body), refuse)


def links(page: HtmlResponse) -> list[Link]:
    """Those on the same site that may lead to a judgment."""
    found: dict[str, bool] = {}
    home = addresses.site(page.url)
    for link in _LINKS.extract_links(page):
        url, text = addresses.requestable(link.url), link.text.strip()[:200]
        allowed = not link.nofollow and not (len(text) < 20 and ACCOUNT_LINK.fullmatch(text))
        if url and allowed and addresses.site(url) == home and addresses.worth_following(url):
            found[url] = found.get(url, False) or bool(PROMISING.search(text))
    return [Link(*link) for link in found.items()]


def forwards_to(page: HtmlResponse) -> str | None:
    """The target of a page that is only a redirect, by a meta tag or by a script's first statement."""
    text = "".join(page.xpath("//body//text()[not(ancestor::script or ancestor::style)]").getall())
    if len("".join(text.split())) > 100:
        return None
    moves = (found[1] for script in page.xpath("//script/text()").getall() if (found := _MOVES.match(script)))
    try:
        target = get_meta_refresh(page)[1] or next(map(page.urljoin, moves), None)
    except ValueError:
        return None
    return target if target != page.url else None


def directives(response: Response, page: HtmlResponse | None) -> set[str]:
    """From X-Robots-Tag and the robots meta tag, where they address every crawler or this one."""
    said = [value.decode("latin-1").lower() for value in response.headers.getlist("X-Robots-Tag")]
    said = [value for value in said if not re.match(rf"\s*(?!{AGENT}|max-|unavailable_after)[\w-]+\s*:", value)]
    for tag in page.xpath("//meta[@name][@content]") if page else ():
        if tag.attrib["name"].strip().lower() in ("robots", AGENT):
            said.append(tag.attrib["content"].lower())
    words = {word for value in said for word in re.split(r"[\s,;:]+", re.sub(r"max-[\w-]+\s*:\s*\w+", "", value))}
    return words | {"noindex", "nofollow"} if "none" in words else words
