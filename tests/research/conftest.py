from dataclasses import replace

import pytest

from assistant.domain.collections import Original
from assistant.library.collections.shelf import FolderShelf
from assistant.research.importing import import_originals


@pytest.fixture
def shelf(tmp_path):
    return FolderShelf(tmp_path / "home")


@pytest.fixture(scope="session")
def owners_workbench(assistant, settings):
    from assistant.service.workbench import Workbench

    return Workbench.of(assistant, settings)


@pytest.fixture
def workbench(owners_workbench, shelf):
    return replace(owners_workbench, shelf=shelf)


@pytest.fixture
def hold(shelf):
    """Puts texts into a collection, each under its keyword as the file's name."""
    return lambda name="案卷", **texts: import_originals(shelf, name, [Original(*pair) for pair in texts.items()])


@pytest.fixture(scope="session")
def theft_in(sample):
    """The fictional theft, as another court decided it."""

    def moved(court, number, day="二〇二五年三月六日"):
        text = sample("theft").replace("浙江省江州市城东区人民法院", court).replace("（2025）浙0199刑初88号", number)
        return text.replace("二〇二五年三月六日", day)

    return moved
