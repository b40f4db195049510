"""The package alone is installed; its dependencies come from the environment that runs the tests."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


def wheel(folder):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("source", [wheel, lambda _: f"git+{CHECKOUT.as_uri()}"], ids=["wheel", "git"])
def test_an_installed_copy_does_the_main_job_outside_the_checkout(source, environment, tmp_path):
    site = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, source(tmp_path)], check=True
    )

    def output(*command):
        return subprocess.check_output(command, cwd=tmp_path, env={**environment, "PYTHONPATH": str(site)}, text=True)

    assert str(site) in output(sys.executable, "-c", "from assistant.settings import shipped; print(shipped())")
    carried = ("web/page.css", "web/page.js", "shipped/LICENSE", "shipped/requirements.txt", "shipped/models/charge")
    assert all((site / "assistant" / name).exists() for name in carried)
    if source is not wheel:  # pip has built the same wheel, so the models need not be loaded twice.
        assert "盗窃公私财物" in output(site / "bin" / "mingfa", "law", "刑法264")
        return
    answer = json.loads(output(site / "bin" / "mingfa", "ask", "--json", "我表弟翻窗进邻居家偷了6000元，会判多久"))
    assert (answer["charges"][0]["name"], answer["articles"][0]["article"]) == ("盗窃罪", "264")
    assert answer["cases"]
