"""The weights that score a summary, and the file that holds them."""

import json
import math
import os
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from gistree.errors import InputError, OptionError
from gistree.files import write_atomically
from gistree.summary.scoring.linear import Weights

MODEL_VERSION = 1
MODEL_FILE = "model.json"
SUMMARY_MODEL = Path(__file__).parent / "weights" / "summary"
QUERY_MODEL = Path(__file__).parent / "weights" / "query"


@dataclass(frozen=True)
class Model:
    """A weight for each named feature."""

    weights: Weights = field(repr=False)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the model into a folder, which is made if need be."""
        weights = {name: round(value, 5) for name, value in sorted(self.weights.items()) if round(value, 5)}
        content = {"format": "gistree summary model", "version": MODEL_VERSION, "weights": weights}
        Path(folder).mkdir(parents=True, exist_ok=True)
        write_atomically(Path(folder) / MODEL_FILE, json.dumps(content, indent=0) + "\n")


def load_model(model: str | os.PathLike[str] | Model | None = None) -> Model:
    """The model in a folder that `gistree train` wrote, or else the shipped one. A file is read once."""
    if isinstance(model, Model):
        return model
    if not isinstance(model, str | os.PathLike | None):
        raise OptionError(f"model must be a folder that gistree train wrote, not {model!r}")
    path = SUMMARY_MODEL if model is None else Path(model)
    path = path if path.is_file() else path / MODEL_FILE
    try:
        return _read(path.resolve(), path.stat().st_mtime_ns)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror} (a model is a folder that gistree train wrote)") from None


@lru_cache(maxsize=4)
def _read(path: Path, _modified: int) -> Model:
    try:
        content = json.loads(path.read_bytes())
        version = content["version"]
        if version != MODEL_VERSION:
            raise InputError(
                f"{path}: has format version {version!r}, and this gistree reads {MODEL_VERSION}"
            )
        weights = {name: float(value) for name, value in content["weights"].items()}
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise InputError(f"{path}: not a gistree summary model") from None
    if not all(math.isfinite(value) and abs(value) < 1e6 for value in weights.values()):
        raise InputError(f"{path}: has a weight that is out of range")
    return Model(weights)
