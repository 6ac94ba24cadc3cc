import pytest

from factsite.checks.conflicts import find_conflicts
from factsite.model.document import Document
from factsite.store.database import open_store


@pytest.fixture
def conflicts(tmp_path):
    """The conflicts among documents. Plain texts are numbered from 1."""
    with open_store(tmp_path / "conflicts.db") as store:

        def find(*items):
            documents = [
                Document(id=str(number), name="", text=item) if isinstance(item, str) else item
                for number, item in enumerate(items, 1)
            ]
            return find_conflicts(store, documents, lambda _: ())

        yield find
