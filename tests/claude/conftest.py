import pytest

pytest.register_assert_rewrite("tests.claude.towns")

from tests.claude.towns import towns  # noqa: E402, F401
