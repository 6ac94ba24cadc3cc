from pathlib import Path

import pytest

from factsite.errors import FactsiteError
from factsite.settings.loading import load_settings

TOML = 'Depth = "Deep"\r\nsite-dir = \'out\\café\'\r\nsources = "library, web"\r\nbudget\xa0= 2\r\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_as_people_save_them(tmp_path, encoding):
    Path("factsite.toml").write_bytes(TOML.encode(encoding))
    settings = load_settings()
    assert (settings.depth, settings.budget) == ("deep", 2)
    assert settings.site_dir == tmp_path / "out/café"
    assert settings.active_sources == ("library", "web")


def test_flags_win_and_each_path_is_relative_to_where_it_was_given(tmp_path):
    config = tmp_path / "project/other.toml"
    config.parent.mkdir()
    config.write_text('library = "notes"\ndb = "a.db"')
    settings = load_settings(config, {"db": Path("b.db"), "budget": None})
    assert (settings.library, settings.db) == (config.parent / "notes", tmp_path / "b.db")
    assert settings.budget == 5


def test_a_key_in_dotenv_chooses_claude_and_its_sources():
    assert (load_settings().engine_name, load_settings().active_sources) == ("local", ("library",))
    Path(".env").write_text("ANTHROPIC_API_KEY='made-up'\r\n", encoding="utf-8-sig")
    settings = load_settings()
    assert settings.engine_name == "claude"
    assert {"library", "web", "wikipedia", "crossref"} <= set(settings.active_sources)
    assert "made-up" not in repr(settings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('libary = "x"', "did you mean `library`"),
        ('api_key = "x"', "keys belong in the environment"),
        ('engine = "gpt"', "one of auto, claude, local"),
        ("[gate]\ntimeout = inf", "not a finite number"),
        ("concurrency = 0", "concurrency"),
        ('db = "C:\\Users\\a.db"', "single quotes"),
        ("engine = “local”", "straight quotes"),
        ('[services.wikipedia]\nbase_url = "ftp://x"', "http://"),
        ("a = " + "[" * 5000, "nested too deeply"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(text, cause):
    Path("factsite.toml").write_text(text)
    with pytest.raises(FactsiteError, match=r"factsite\.toml") as error:
        load_settings()
    assert cause in str(error.value)


def test_sources_may_be_in_any_case_and_the_ledger_false():
    Path("factsite.toml").write_text('sources = ["Library", "DOI"]\nledger = false')
    settings = load_settings()
    assert (settings.active_sources, settings.ledger) == (("library", "doi"), None)
