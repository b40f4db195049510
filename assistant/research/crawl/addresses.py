"""Which site a URL is on, whether two are one page, and which are not worth a request."""

import re
from urllib.parse import quote, urldefrag, urlsplit

from scrapy.linkextractors import IGNORED_EXTENSIONS
from w3lib.url import canonicalize_url, safe_url_string

from assistant.domain.errors import InputError

_LONGEST = 2000
_PORTS = {"http": 80, "https": 443}
_BARE = re.compile(r"[a-z0-9-]+(?:\.[a-z0-9-]+)+(?::\d+)?(?:[/?]|$)", re.IGNORECASE)
_SESSION = re.compile(r";jsessionid=[^?]*|(?<=[?&])(?:phpsessid|jsessionid)=[^&]*&?", re.IGNORECASE)
_NOT_TEXT = tuple(f".{kind}" for kind in {*IGNORED_EXTENSIONS} - {"doc", "docx", "odt", "pdf", "rtf"})


def _naming(words: str) -> re.Pattern[str]:
    """As a whole host label, path segment or action: /news/login-fraud.html is an article."""
    return re.compile(rf"(?:/|[?&](?:a|act|action|do|m|method|mod|op)=)(?:{words})(?:[/.;?&#!]|$)", re.IGNORECASE)


LOGIN = _naming(r"(?:user|member|wp|to|do|sso)?[_-]?(?:log[_-]?[io]n|sign[_-]?in)(?:page)?|sso|passport|oauth2?|denglu")
CAPTCHA = _naming(r"captcha|(?:verify|check|valid(?:ate)?)[_-]?code|verify|challenge|antispider|yzm|waf\w*")
_ACCOUNT = _naming(r"log[_-]?out|sign[_-]?(?:out|up)|register|admin|wp-admin")


def given(typed: str) -> str:
    """A URL as the user wrote it, made fit to request."""
    text = typed.strip()
    if url := requestable(f"http://{text}" if _BARE.match(text) else text):
        return url
    raise InputError(f"这不是可以抓取的网址：{text[:200]}。网址要以 http:// 或 https:// 开头，不能带用户名和密码。")


def url_list(text: str) -> list[str]:
    """One URL a line. Blank lines and lines that begin with # are passed over."""
    urls = []
    for number, line in enumerate(text.splitlines(), 1):
        if (line := line.strip("\ufeff \t\u3000\xa0")) and not line.startswith("#"):
            try:
                urls.append(given(line))
            except InputError as error:
                raise InputError(f"第 {number} 行：{error}") from error
    return urls


def requestable(url: str) -> str | None:
    try:
        url = urldefrag(safe_url_string(url)).url
        parts = urlsplit(url)
        usable = parts.scheme in _PORTS and parts.port != 0 and re.fullmatch(r"[\w.:-]+", parts.hostname or "")
    except ValueError:
        return None
    return url if usable and "@" not in parts.netloc and len(url) <= _LONGEST else None


def spelled(part: str | bytes) -> str:
    """Part of a URL, with its Chinese and its spaces escaped as they are in a request."""
    return quote(part, safe="%/:?#[]@!$&'()*+,;=|")


def site(url: str) -> str:
    """Host and port. With or without www., and over http or https on their usual ports, it is one site."""
    parts = urlsplit(url)
    host = (parts.hostname or "").removeprefix("www.")
    return host if parts.port in (None, _PORTS[parts.scheme]) else f"{host}:{parts.port}"


def identity(url: str) -> str:
    """Equal for the spellings of one page. A visitor without cookies gets a new session id in every link."""
    parts = urlsplit(canonicalize_url(_SESSION.sub("", url)))
    return f"{site(url)}{parts.path}?{parts.query}"


def worth_following(url: str) -> bool:
    guarded = LOGIN.search(url) or CAPTCHA.search(url) or _ACCOUNT.search(url)
    return not guarded and not urlsplit(url).path.lower().endswith(_NOT_TEXT)
