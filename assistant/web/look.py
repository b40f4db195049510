"""The theme, the style sheet and the scripts."""

from pathlib import Path
from typing import Any

import gradio as gr

_FONTS = ["system-ui", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "sans-serif"]


def look() -> dict[str, Any]:
    """As arguments of `launch`."""
    theme = gr.themes.Base(primary_hue="blue", neutral_hue="slate", font=_FONTS, font_mono=["monospace"]).set(
        body_text_color_subdued="*neutral_500",
        color_accent="*primary_600",
        button_primary_background_fill="*primary_600",
        input_placeholder_color="*neutral_500",
        input_placeholder_color_dark="*neutral_400",
        checkbox_border_width="1px",
        checkbox_border_width_dark="1px",
        checkbox_border_color="*neutral_400",
        checkbox_border_color_dark="*neutral_400",
    )
    here = Path(__file__).parent
    script = f"<script>{(here / 'page.js').read_text('utf-8')}</script>"
    return {"theme": theme, "css_paths": here / "page.css", "head": script, "favicon_path": here / "icon.svg"}
