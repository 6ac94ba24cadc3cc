"""The user's cache of models converted for ONNX Runtime, shared by every project."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from factsite.errors import Outage
from factsite.model.hashing import digest

FORMAT = 2  # raise it when `export` writes something different
GRAPH, TOKENIZER, ABOUT = "model.onnx", "tokenizer.json", "about.json"


class ModelSource:
    """A model as the settings name it: a folder, or a name on Hugging Face."""

    def __init__(self, name: str, root: Path) -> None:
        self.name = name
        folder = root / Path(name).expanduser()
        self._location = str(folder) if folder.is_dir() else name
        files = sorted(filter(Path.is_file, folder.glob("*")))
        contents = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        self.identity = digest(FORMAT, self._location, contents, length=12)

    @property
    def folder(self) -> Path:
        from platformdirs import user_cache_path

        label = re.sub(r"[^\w.-]", "_", Path(self.name).name)[:60]
        return user_cache_path("factsite") / "models" / f"{label}-{self.identity}"

    def converted(self, notify: Callable[[str], None]) -> Path:
        """The converted model's folder. It appears whole or not at all."""
        folder = self.folder
        if not folder.is_dir():
            from filelock import FileLock

            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{folder}.lock"):
                if not folder.is_dir():
                    notify(f"Preparing the model {self.name}. This is done once, in {folder}.")
                    self._convert(folder)
        return folder

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _convert(self, folder: Path) -> None:
        partial = Path(f"{folder}.partial")
        shutil.rmtree(partial, ignore_errors=True)  # left by a run that was killed
        partial.mkdir()
        try:
            result = subprocess.run(
                [sys.executable, "-P", "-m", f"{__package__}.export", self._location, partial],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                check=False,
            )
            if result.returncode:
                lines = result.stderr.strip().splitlines() if result.returncode > 0 else []
                raise Outage(lines[-1] if lines else "its conversion was interrupted")
            partial.rename(folder)
        finally:
            shutil.rmtree(partial, ignore_errors=True)
