"""What is refused, and the words for it."""

from collections.abc import Callable

from assistant.domain.errors import InputError

MAX_BYTES = 20 * 2**20
MAX_UNPACKED = 100 * 2**20
MAX_CHARACTERS = 500_000
MAX_PAGES = 2000
MAX_SCANNED_PAGES = 60
MAX_PIXELS = 80_000_000

TOO_LARGE = f"文件超过了 {MAX_BYTES >> 20} MB 的上限。请压缩图片、拆成几份，或者改用文字。"
UNPACKS_TOO_LARGE = f"文件解压后超过了 {MAX_UNPACKED >> 20} MB 的上限。"
ENCRYPTED = "文件已加密。请用密码打开，另存一份不带密码的再试。"
DAMAGED = "文件不完整或已损坏，可能没有下载完。请重新下载或另存后再试。"

Progress = Callable[[int, int], None]
"""Told the scanned page that is about to be read, from 1, and how many there are."""


def within_limit(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"文字超过了 {MAX_CHARACTERS:,} 字的上限。")
    return text
