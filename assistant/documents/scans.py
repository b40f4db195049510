"""Scans and photos, through local OCR. Its models come with the `ocr` extra."""

import io
import threading
from functools import cache
from importlib.util import find_spec
from typing import Any

from PIL import Image, ImageOps, ImageSequence

from assistant.documents import limits
from assistant.documents.limits import Progress
from assistant.domain.errors import InputError

LONG_SIDE = 1800
"""An A4 page at 150 dpi. More is slower and no better."""
_ENGINE = threading.Lock()


def available() -> bool:
    return bool(find_spec("rapidocr") and find_spec("onnxruntime"))


def check(pages: int) -> None:
    if pages > limits.MAX_SCANNED_PAGES:
        raise InputError(f"扫描件超过了 {limits.MAX_SCANNED_PAGES} 页的上限。")
    if pages and not available():
        raise InputError(
            "这是扫描件或照片，这里没有安装文字识别（OCR）。请改用 Word、带文字的 PDF，或者粘贴文字。"
            "自己运行明法的，可以在项目目录用 pip install '.[ocr]' 安装。"
        )


def read_picture(data: bytes, progress: Progress) -> str:
    try:
        with Image.open(io.BytesIO(data)) as picture:
            # A phone's JPEG may carry previews as further frames. Only a TIFF's frames are pages.
            count, pages = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1, []
            check(count)
            for number, frame in zip(range(1, count + 1), ImageSequence.Iterator(picture), strict=False):
                if frame.width * frame.height > limits.MAX_PIXELS:
                    raise Image.DecompressionBombError
                progress(number, count)
                pages.append(recognise(ImageOps.exif_transpose(frame)))
    except Image.DecompressionBombError as error:
        raise InputError(f"图片超过了 {limits.MAX_PIXELS // 10_000:,} 万像素的上限。") from error
    except (OSError, SyntaxError) as error:
        raise InputError(limits.DAMAGED) from error
    return "\n".join(pages)


def recognise(page: Image.Image) -> str:
    page = page.convert("RGBA")
    page.thumbnail((LONG_SIDE, max(LONG_SIDE, page.height * LONG_SIDE // (2 * page.width))))  # Long screenshots.
    on_white = Image.alpha_composite(Image.new("RGBA", page.size, "white"), page).convert("RGB")
    with _ENGINE:
        return "\n".join(getattr(_engine()(on_white), "txts", None) or ())


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical", "Global.max_side_len": 8 * LONG_SIDE})
