from concurrent.futures import ThreadPoolExecutor

import pytest

from factsite.engines.local.batching import Batcher


def test_items_of_like_length_share_a_batch_that_fits():
    batches = []

    def run(batch):
        batches.append(batch)
        return [item.upper() for item in batch]

    batcher = Batcher(run, lanes=1, capacity=6, padding=1)
    items = ["aa", "long one", "bbb", "cc"]
    assert batcher.map(items) == [item.upper() for item in items]
    assert batches == [["aa", "bbb"], ["long one"], ["cc"]]


def test_each_thread_gets_its_own_results():
    batcher = Batcher(lambda batch: [item[::-1] for item in batch], lanes=2, capacity=20, padding=2)
    jobs = [[f"{job}-{item}" for item in range(5)] for job in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(batcher.map, jobs)) == [[item[::-1] for item in job] for job in jobs]


def test_a_failed_batch_fails_its_callers_and_no_later_ones():
    batcher = Batcher(lambda batch: list(map(int, batch)), lanes=1, capacity=9, padding=0)
    with pytest.raises(ValueError, match="invalid literal"):
        batcher.map(["x"])
    assert batcher.map(["1"]) == [1]
