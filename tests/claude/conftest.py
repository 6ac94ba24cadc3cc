from tests.fakes.anthropic import claude  # noqa: F401
