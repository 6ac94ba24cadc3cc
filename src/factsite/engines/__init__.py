"""Engines extract claims and judge passages."""

from factsite.engines.base import Engine
from factsite.model.check import EngineName
from factsite.services.runtime import Runtime


def open_engine(runtime: Runtime) -> Engine:
    if runtime.settings.engine_name is EngineName.CLAUDE:
        from factsite.engines.claude.engine import ClaudeEngine

        return ClaudeEngine(runtime)
    from factsite.engines.local.engine import LocalEngine

    return LocalEngine(runtime)
