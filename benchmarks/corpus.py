"""Checks a whole corpus against a simulated Claude API, beside a one-call-a-claim baseline.

    python -m benchmarks.corpus [speed] [batch] [budget] [faults] [scale] [--size N] [--pages N]

Every figure is simulated. It needs Linux, for a process's peak memory.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import anthropic

from benchmarks.corpus_service import FIELDS, Corpus, Service
from tests.fakes.anthropic import KEY
from tests.fakes.anthropic_model import claim

CONCURRENCY = 32
BASELINE_SAMPLE, BASELINE_PAUSE = 8, 2
MOST_RUNS = 12


@dataclass
class Result:
    seconds: float
    cpu: float
    megabytes: float
    estimate: float
    verdicts: dict  # by claim id; empty if the run was killed


class Project:
    """A folder with the corpus in it, and the real command line to run there."""

    def __init__(self, folder, corpus, service):
        self.folder, self.service, self.claims = folder, service, len(corpus.claims)
        (folder / "patterns.json").write_text(json.dumps(corpus.patterns))
        (folder / "factsite.toml").write_text('[fetch]\nallow_hosts = ["127.0.0.1"]\n')

    def verify(self, *flags, budget=10_000, kill_after=float("inf")):
        """One run, killed once the service has had `kill_after` calls in all."""
        report, log = self.folder / "report.json", self.folder / "log.txt"
        report.unlink(missing_ok=True)
        command = [sys.executable, "-m", "factsite", "verify", "--batch", "patterns.json", *flags]
        command += ["--depth", "quick", "--sources", "web", "--budget", str(budget)]
        command += ["--concurrency", str(CONCURRENCY), "--output", "json", "--output-file", report]
        environment = {"PATH": os.environ["PATH"], **self.service.environment}
        started, before, peak = time.monotonic(), os.times(), 0.0
        with (
            log.open("w") as errors,
            subprocess.Popen(command, cwd=self.folder, env=environment, stderr=errors) as process,
        ):
            while process.poll() is None:
                peak = max(peak, _peak_megabytes(process.pid))
                if len(self.service.calls) >= kill_after:
                    process.kill()
                time.sleep(0.05)
        seconds, cpu = time.monotonic() - started, sum(os.times()[2:4]) - sum(before[2:4])
        if process.returncode not in (0, 1, 4, -9) or "Traceback" in log.read_text():
            sys.exit(log.read_text())
        patterns = json.loads(report.read_text())["results"] if report.exists() else []
        verdicts = {r["claim"]["id"]: r["verdict"] for p in patterns for r in p["results"]}
        estimate = re.search(r"Estimated cost: \$([\d,.]+)", log.read_text())
        dollars = float(estimate[1].replace(",", "")) if estimate else 0.0
        return Result(seconds, cpu, peak, dollars, verdicts)


def _peak_megabytes(pid):
    with suppress(OSError, TypeError):
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    return 0.0


@contextmanager
def project(options, *, latency, failing=0.0, times=1):
    corpus = Corpus(options.shared / "corpus/language-a/patterns.json", options.size * times)
    service = Service(corpus, latency, failing, options.pages)
    with tempfile.TemporaryDirectory() as folder, service:
        yield Project(Path(folder), corpus, service)


def baseline(options):
    """Seconds and dollars for one extraction a pattern, then one search-and-verdict call a claim.

    The calls run in sequence, two seconds apart, with the prompts of the original specification.
    """
    spec = (options.shared / "specs/1-claim-verification.md").read_text(encoding="utf-8")
    extracting, verifying = re.findall(r"return `(You are a fact.*?)`;", spec, re.DOTALL)
    corpus = Corpus(options.shared / "corpus/language-a/patterns.json", options.size)
    with Service(corpus, latency=1) as service:
        client = anthropic.Anthropic(api_key=KEY, base_url=service.url)

        def timed(system, prompts, pause, **more):
            started, billed = time.monotonic(), service.dollars
            for prompt in prompts:
                messages = [{"role": "user", "content": prompt}]
                client.messages.create(
                    model="claude-sonnet-5-6",
                    max_tokens=4096,
                    system=system,
                    messages=messages,
                    **more,
                )
                time.sleep(pause)
            count = len(prompts)
            return (time.monotonic() - started) / count, (service.dollars - billed) / count

        service.answer = lambda call: [claim(p.text, p.statement) for p in corpus.claims[:6]]
        texts = ["\n\n".join(p[f] for f in FIELDS) for p in corpus.patterns[:BASELINE_SAMPLE]]
        a_pattern = timed(extracting, texts, 0)
        asked = [f"{p.statement}\n{p.text}" for p in corpus.claims[:BASELINE_SAMPLE]]
        tools = [{"type": "web_search_20250305", "name": "web_search"}]
        a_claim = timed(verifying, asked, BASELINE_PAUSE, tools=tools)
    patterns, claims = len(corpus.patterns), len(corpus.claims)
    pauses_saved = patterns * BASELINE_PAUSE  # none follows a pattern's last claim
    seconds = a_pattern[0] * patterns + a_claim[0] * claims - pauses_saved
    return seconds, a_pattern[1] * patterns + a_claim[1] * claims


def describe(name, work, result):
    service = work.service
    calls = dict(Counter(call.kind for call in service.calls))
    print(
        f"{name}: {len(result.verdicts):,} claims {dict(Counter(result.verdicts.values()))}\n"
        f"  calls {calls}; {result.seconds:.1f} s, {result.cpu:.1f} s of CPU, "
        f"{result.megabytes:.0f} MB\n"
        f"  ${service.dollars:.2f}, ${service.dollars / len(result.verdicts):.4f} a claim; "
        f"the estimate was ${result.estimate:.2f} ({result.estimate / service.dollars - 1:+.0%})"
    )


def speed(options):
    with project(options, latency=1) as work:
        result = work.verify()
        describe("direct", work, result)
        ideal = len(work.service.calls) / CONCURRENCY
        print(f"  {ideal / result.seconds:.0%} of the ideal {ideal:.1f} s")
    seconds, dollars = baseline(options)
    print(
        f"baseline: {seconds:,.0f} s, ${dollars:.2f}, ${dollars / work.claims:.4f} a claim\n"
        f"  factsite is {seconds / result.seconds:.1f} times as fast, "
        f"at {work.service.dollars / dollars:.0%} of the cost"
    )


def batch(options):
    with project(options, latency=1) as work:
        describe("--batch-api", work, work.verify("--batch-api"))
        print(f"  {len(work.service.batches)} batches")


def budget(options):
    ceiling = round(options.size / 50, 2)
    for flag in ("--no-batch-api", "--batch-api"):
        with project(options, latency=0.05) as work:
            bills = []
            while len(bills) < MOST_RUNS:
                before = work.service.dollars
                verdicts = work.verify(flag, budget=ceiling).verdicts
                bills.append(work.service.dollars - before)
                if len(verdicts) >= work.claims * 0.99 and all(verdicts.values()):
                    break
            print(
                f"budget ${ceiling} {flag}: {len(bills)} runs, the dearest ${max(bills):.3f}; "
                f"{sum(map(bool, verdicts.values())):,} claims checked; "
                f"{work.service.paid_again} calls paid again"
            )


def faults(options):
    with project(options, latency=0.05) as work:
        clean, calls = work.verify().verdicts, len(work.service.calls)
    for flag in ("--no-batch-api", "--batch-api"):
        with project(options, latency=0.05, failing=0.2) as work:
            for share in (0.04, 0.4, 0.8):
                assert not work.verify(flag, kill_after=calls * share).verdicts, "it was not killed"
            runs, verdicts = 0, {}
            while verdicts != clean and runs < MOST_RUNS:
                runs, verdicts = runs + 1, work.verify(flag).verdicts
            same = sum(verdicts.get(id_) == verdict for id_, verdict in clean.items())
            print(
                f"faults {flag}: after 3 kills and {runs} more runs, {same:,} of {len(clean):,} "
                f"verdicts equal a clean run's; {work.service.paid_again} calls paid again, "
                f"of at most {3 * CONCURRENCY} in flight"
            )


def scale(options):
    """With no latency, so that waiting cannot hide work that grows too fast."""
    results = []
    for times in (1, 10):
        with project(options, latency=0, times=times) as work:
            results.append(work.verify())
            describe(f"{options.size * times:,} patterns", work, results[-1])
    one, ten = results
    print(
        f"  ten times the corpus takes {ten.seconds / one.seconds:.1f} times the time, "
        f"{ten.cpu / one.cpu:.1f} the CPU and {ten.megabytes / one.megabytes:.1f} the memory"
    )


PARTS = {part.__name__: part for part in (speed, batch, budget, faults, scale)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--size", type=int, default=254, help="how many patterns")
    parser.add_argument("--pages", type=int, default=5, help="how many pages a search finds")
    parser.add_argument("--shared", type=Path, default=Path(__file__).parents[2] / "shared")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    if not options.shared.is_dir():
        print(f"Skipped: there is no reference corpus at {options.shared}.")
        return
    for name in options.parts or PARTS:
        PARTS[name](options)


if __name__ == "__main__":
    main()
