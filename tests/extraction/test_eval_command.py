import json

ROWS = [
    {"id": "a", "sentence": "The Harlow Street Baths opened in 1924.", "label": True},
    {"id": "b", "sentence": "Plant a tree by the door.", "label": False},
    {"id": "c", "sentence": "Would you like to hear more?", "label": True},
    {"id": "d", "sentence": "Halden has 31,000 residents."},
    {"id": "e", "sentence": "", "label": False},
]


def test_every_row_is_predicted_and_the_labelled_ones_are_scored(factsite, tmp_path):
    (tmp_path / "rows.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in ROWS))
    outcome = factsite("eval", "extract", "rows.jsonl", "--engine", "local", "--output", "json")
    assert outcome.code == 0, outcome.err
    report = json.loads(outcome.out)
    predicted = {row["id"]: row["label"] for row in report["predictions"]}
    assert predicted == {"a": True, "b": False, "c": False, "d": True, "e": False}
    assert report["metrics"]["accuracy"] == 0.75
