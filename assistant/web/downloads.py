"""A file goes from memory to the browser. Gradio's own download would leave it on the server's disk."""

from base64 import b64encode

SAVE = """(file) => {
    if (!file) return;
    const [name, data] = file.split("/", 1).concat(file.slice(file.indexOf("/") + 1));
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), c => c.charCodeAt(0))]));
    link.download = name;
    link.click();
}"""
"""Run it on a hidden textbox that holds what `download` returned."""


def download(name: str, data: bytes) -> str:
    return f"{name.replace('/', '_')}/{b64encode(data).decode()}"
