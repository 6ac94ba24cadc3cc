from pathlib import Path
from typing import NamedTuple

import pytest

from tests.report.site.reading import parse, write_site
from tests.report.site.stock import hostile, showcase


class Built(NamedTuple):
    site: Path
    claims: dict

    def page(self, folder=""):
        return parse(self.site / folder / "index.html")

    def anchor(self, name):
        return f"c-{self.claims[name].id}"

    def card(self, pattern, name):
        return self.page(f"patterns/{pattern}").get_element_by_id(self.anchor(name))


def _built(tmp_path_factory, fill):
    folder = tmp_path_factory.mktemp(fill.__name__)
    return Built(folder / "site", write_site(folder, fill))


@pytest.fixture(scope="session")
def shown(tmp_path_factory):
    return _built(tmp_path_factory, showcase)


@pytest.fixture(scope="session")
def attacked(tmp_path_factory):
    return _built(tmp_path_factory, hostile)
