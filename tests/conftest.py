import ipaddress
import os
import socket
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings as hypothesis_settings

from factsite import cli
from factsite.services.runtime import Runtime
from factsite.settings import KEY_VARIABLES
from factsite.settings.loading import load_settings
from factsite.store.database import open_store
from tests.fakes.anthropic import claude  # noqa: F401
from tests.project import project  # noqa: F401

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

REPOSITORY = Path(__file__).resolve().parent.parent
SHARED = REPOSITORY.parent / "shared"


def _is_loopback(host):
    host = host.decode() if isinstance(host, bytes) else host
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host in (None, "", "localhost")


@pytest.fixture(autouse=True)
def _isolated(request, monkeypatch, tmp_path):
    """Every test runs in an empty folder, with no keys and no way off this machine."""
    monkeypatch.chdir(tmp_path)
    if request.node.get_closest_marker("live"):
        yield
        return
    for name in list(os.environ):
        if name.startswith("ANTHROPIC_") or name in KEY_VARIABLES.values():
            monkeypatch.delenv(name)
    refused = []

    def guarded(real, host_of):
        def call(*args, **kwargs):
            if not _is_loopback(host := host_of(args)):
                refused.append(host)
                raise OSError(f"tests may not reach {host}")
            return real(*args, **kwargs)

        return call

    def peer(args):
        return args[1][0] if isinstance(args[1], tuple) else None

    monkeypatch.setattr(socket, "getaddrinfo", guarded(socket.getaddrinfo, lambda args: args[0]))
    monkeypatch.setattr(socket.socket, "connect", guarded(socket.socket.connect, peer))
    monkeypatch.setattr(socket.socket, "connect_ex", guarded(socket.socket.connect_ex, peer))
    yield
    for name in ("ANTHROPIC_BASE_URL", *KEY_VARIABLES.values()):
        os.environ.pop(name, None)  # a test's .env may have set it
    # The product turns a refused connection into an outage, so raising is not enough.
    assert not refused, f"the test tried to reach {refused}"


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the reference corpora and recordings are not beside this checkout")
    return SHARED


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def factsite(capsys):
    """Run the real command line in this process."""

    def run(*arguments):
        capsys.readouterr()
        code = cli.run([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture
def open_runtime(tmp_path):
    """A runtime on this test's database, with settings given as TOML text and as flags."""

    @contextmanager
    def opened(toml="", **flags):
        (tmp_path / "factsite.toml").write_text(toml)
        settings = load_settings(flags=flags)
        with open_store(settings.db) as store:
            runtime = Runtime(settings, store)
            try:
                yield runtime
            finally:
                runtime.close()

    return opened
