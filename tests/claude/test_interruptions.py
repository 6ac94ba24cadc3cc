"""Ctrl-C, kill -9, a full disk and two runs at once."""

import json
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from factsite.checks.run import start_run
from factsite.errors import RunStopped, StorageError
from factsite.settings.loading import load_settings
from tests.claude.towns import VERIFY, assert_completes, stored_verdicts

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")
pytestmark = pytest.mark.usefixtures("towns")

PATIENCE = 300  # seconds; only a hung test waits this long


class Hold:
    """Keeps back the replies to some requests, once they are billed, until `release` is set."""

    def __init__(self, claude, chosen):
        self.reached, self.release = threading.Event(), threading.Event()
        respond = claude.respond

        def held(request):
            reply = respond(request)
            if chosen(request):
                self.reached.set()
                self.release.wait(PATIENCE)
            return reply

        claude.respond = held


def is_judging(request):
    return b"<passage number" in request.body


@pytest.fixture
def start():
    """Start `verify` as a process that makes one call at a time."""
    with ExitStack() as stack:

        def started(*flags):
            command = [sys.executable, "-m", "factsite", *VERIFY, "--concurrency", "1", *flags]
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            # A test run in the background inherits an ignored SIGINT; a handler is not inherited.
            usual = signal.signal(signal.SIGINT, signal.default_int_handler)
            process = stack.enter_context(subprocess.Popen(command, **pipes))
            signal.signal(signal.SIGINT, usual)
            stack.callback(process.kill)
            return process

        yield started


def says(process, words):
    return any(words in line for line in process.stderr)


def kinds(claude):
    return [call.kind for call in claude.calls]


def test_ctrl_c_keeps_the_call_in_flight_and_starts_no_other(claude, factsite, start):
    hold, run = Hold(claude, is_judging), start()
    assert hold.reached.wait(PATIENCE)
    run.send_signal(signal.SIGINT)
    assert says(run, "Ctrl-C again")
    hold.release.set()
    assert says(run, "Finished work is saved")
    assert run.wait() == 130
    assert kinds(claude) == ["extract", "search", "judge"]
    assert stored_verdicts() == ["VERIFIED"]
    assert_completes(claude, factsite)


@pytest.mark.parametrize("last", [signal.SIGKILL, signal.SIGINT], ids=["kill -9", "Ctrl-C twice"])
def test_a_killed_run_pays_again_only_for_the_call_in_flight(claude, factsite, start, last):
    hold, run = Hold(claude, is_judging), start()
    assert hold.reached.wait(PATIENCE)
    if last == signal.SIGINT:
        run.send_signal(signal.SIGINT)
        assert says(run, "Ctrl-C again")
    run.send_signal(last)
    assert run.wait() == -last
    hold.release.set()
    assert stored_verdicts() == []
    assert claude.calls.pop().kind == "judge"
    assert_completes(claude, factsite)


def test_a_run_killed_while_it_waits_for_a_batch_loses_nothing(claude, factsite, start):
    hold = Hold(claude, lambda request: request.path.endswith("msgbatch_2"))
    run = start("--batch-api")
    assert hold.reached.wait(PATIENCE)
    run.kill()
    run.wait()
    hold.release.set()
    assert_completes(claude, factsite)
    assert sum(call.batch for call in claude.calls_of("search")) == 3


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_stops_the_spending_and_keeps_finished_work(claude, factsite, start):
    hold = Hold(claude, lambda request: is_judging(request) and b"Brenwick" in request.body)
    run = start()
    assert hold.reached.wait(PATIENCE)
    paid_for = len(claude.calls)
    no_more = Path("data/factsite.db-wal").stat().st_size
    resource.prlimit(run.pid, resource.RLIMIT_FSIZE, (no_more, no_more))
    hold.release.set()
    _, errors = run.communicate()
    assert run.returncode == 4
    assert "make room on the disk" in errors
    assert "Traceback" not in errors
    assert len(claude.calls) == paid_for
    assert stored_verdicts() == ["VERIFIED"]
    claude.calls.pop()
    assert_completes(claude, factsite)


def test_a_second_run_waits_and_then_pays_for_nothing(claude, start):
    hold, first = Hold(claude, is_judging), start()
    assert hold.reached.wait(PATIENCE)
    second = start()
    assert says(second, "Another run is using")
    hold.release.set()
    reports = [json.loads(run.communicate()[0]) for run in (first, second)]
    assert reports[0]["results"] == reports[1]["results"]
    assert (first.returncode, second.returncode) == (1, 1)
    assert sorted(kinds(claude)) == ["extract", *["judge"] * 2, *["search"] * 4]
    assert len(stored_verdicts()) == 3


def test_a_failed_write_stops_the_work_that_began_before_it():
    def work(item):
        if item == "second":
            raise StorageError("the disk is full")
        with pytest.raises(RunStopped):
            run.runtime.meter.wait(PATIENCE)

    with start_run(load_settings(), "test") as run, pytest.raises(StorageError):
        run.each("Working", ["first", "second"], work)
