"""Keys reach the services that they are for, and nothing that is stored, printed or published."""

from pathlib import Path

import pytest

from factsite.settings import KEY_VARIABLES
from tests.claude.towns import SETTINGS
from tests.fakes.anthropic import KEY, error
from tests.fakes.server import FakeServer, Reply

pytestmark = pytest.mark.usefixtures("towns")

KEYS = {name: f"made-up-secret-for-{name}" for name in KEY_VARIABLES} | {"anthropic": KEY}
CITED = 'Okafor and Lind (2019), in "Shade and Street Life", counted 40% more walkers under trees.'


def echo(request):
    return f"{request.query} {request.headers}".replace("\n", " ")


@pytest.mark.parametrize("flag", ["--no-batch-api", "--batch-api"])
@pytest.mark.parametrize("status", [401, 500])
def test_keys_that_services_echo_are_written_nowhere(claude, factsite, monkeypatch, status, flag):
    for name, key in KEYS.items():
        monkeypatch.setenv(KEY_VARIABLES[name], key)
    Path("cited.md").write_text(f"# Shade\n\n{CITED}")
    flags = (flag, "--sources", "web,exa,openalex,semanticscholar")
    with FakeServer() as others:
        others.respond = lambda request: Reply({"error": echo(request)}, status)
        tables = (f'[services.{n}]\nbase_url = "{others.url}"\n' for n in KEYS if n != "anthropic")
        settings = SETTINGS.replace("[claude]", "retries = 0\n[claude]")
        Path("factsite.toml").write_text(f'ledger = "ledger"{settings}{"".join(tables)}')
        outcomes = [factsite("build", "essay.md", "cited.md", *flags)]
        pages = [request for request in claude.requests if not request.path.startswith("/v1/")]
        claude.respond = lambda request: error(status, "api_error", echo(request))
        outcomes.append(factsite("build", "essay.md", "cited.md", "--force", *flags))
        outcomes.append(factsite("doctor", *flags))

    sent = " ".join(map(echo, others.requests))
    assert {name for name, key in KEYS.items() if key in sent} == KEYS.keys() - {"anthropic"}
    assert pages
    assert not any(key in echo(request) for key in KEYS.values() for request in pages)
    assert Path("site/patterns/essay/index.html").exists()
    written = b"".join(path.read_bytes() for path in Path().rglob("*") if path.is_file())
    written += "".join(outcome.out + outcome.err for outcome in outcomes).encode()
    assert [name for name, key in KEYS.items() if key.encode() in written] == []
