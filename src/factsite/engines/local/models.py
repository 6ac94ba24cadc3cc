"""The two questions that the local engine asks of models. Each answer is stored, and paid once."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from factsite.engines.local.model_cache import ModelSource
from factsite.errors import Outage
from factsite.services.runtime import Runtime

if TYPE_CHECKING:
    from factsite.engines.local.classifier import Classifier

INSTALL = "install the local engine with `pip install 'factsite[local]'`"


class Inference(Struct, frozen=True):
    """How likely it is that a text entails a statement, and that it contradicts it."""

    entails: float
    contradicts: float


class Models:
    def __init__(self, runtime: Runtime) -> None:
        self._entailment = _Model(runtime, "model", runtime.settings.local.model)
        reranker = runtime.settings.local.reranker
        self._reranker = _Model(runtime, "reranker", reranker) if reranker else None

    def infer(self, text: str, statement: str) -> Inference:
        [logits] = self._entailment.logits([(text, statement)])
        odds = {label[:6]: math.exp(value) for label, value in logits.items()}
        if "entail" not in odds:
            raise self._entailment.unusable(f"its labels are {', '.join(logits)}, not entailment")
        total = sum(odds.values())
        return Inference(odds["entail"] / total, odds.get("contra", 0.0) / total)

    def relevance(self, statement: str, texts: Sequence[str]) -> Sequence[float | None]:
        """Higher for texts that bear more on the statement; None with no reranker."""
        if self._reranker is None or not texts:
            return [None] * len(texts)
        rows = self._reranker.logits([(statement, text) for text in texts])
        return [list(row.values())[-1] for row in rows]


class _Model:
    """Loaded when a score is first missing from the store. A failure is reported once."""

    def __init__(self, runtime: Runtime, setting: str, name: str) -> None:
        self._runtime, self._setting = runtime, setting
        self._source = ModelSource(name, runtime.settings.root)
        self._classifier: Classifier | None = None
        self._failure = ""

    def logits(self, pairs: list[tuple[str, str]]) -> list[dict[str, float]]:
        inputs = self._source.identity, pairs
        return self._runtime.once(
            "scores", inputs, list[dict[str, float]], lambda: self._run(pairs)
        )

    def unusable(self, cause: str) -> Outage:
        with self._runtime.exclusively(self._source.identity):
            if not self._failure:
                self._failure = (
                    f"the model {self._source.name} cannot be used: {cause.rstrip('.')}. Set "
                    f"local.{self._setting} to a name on Hugging Face or to a model's folder"
                )
                self._runtime.notify(f"Claims stay unchecked, because {self._failure}.")
        return Outage(self._failure)

    def _run(self, pairs: list[tuple[str, str]]) -> list[dict[str, float]]:
        classifier = self._loaded()
        try:
            return classifier.logits(pairs)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise Outage(f"the model {self._source.name} failed: {error}") from error

    def _loaded(self) -> "Classifier":
        with self._runtime.exclusively(self._source.identity):
            if self._failure:
                raise Outage(self._failure)
            try:
                self._classifier = self._classifier or self._load()
            except ImportError as error:
                raise self.unusable(f"{error.name} is missing; {INSTALL}") from error
            except Exception as error:
                raise self.unusable(str(error)) from error
            return self._classifier

    def _load(self) -> "Classifier":
        from factsite.engines.local.classifier import Classifier

        settings = self._runtime.settings
        callers, allow_gpu = settings.concurrency, settings.local.device == "auto"
        folder = self._source.converted(self._runtime.notify)
        try:
            return Classifier(folder, callers=callers, allow_gpu=allow_gpu)
        except Exception:  # the cached copy is damaged
            self._source.discard()
        folder = self._source.converted(self._runtime.notify)
        return Classifier(folder, callers=callers, allow_gpu=allow_gpu)
