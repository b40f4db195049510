"""A linear model over characters and character pairs, stored without its near-zero weights."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file, save_file
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from assistant.domain.errors import ModelError


def _letters(text: str) -> str:
    """Digits count alike, and so do spaces and punctuation: people type one for the other."""
    return re.sub(r"\d+", "0", re.sub(r"[\W_]+", " ", text.lower().replace("×", "")))


def vectoriser(**options: Any) -> TfidfVectorizer:
    return TfidfVectorizer(
        analyzer="char", ngram_range=(1, 2), preprocessor=_letters, sublinear_tf=True, dtype=np.float32, **options
    )


def product_with(counter: TfidfVectorizer, text: str, matrix: csr_matrix) -> NDArray[np.float32]:
    """`counter.transform([text]) @ matrix`, for sublinear counts. The checks in that call take half its time."""
    counts = Counter(map(counter.vocabulary_.get, counter.build_analyzer()(text)))
    del counts[None]
    rows = np.array(list(counts), dtype=np.int64)
    values = ((1 + np.log(list(counts.values()))) * counter.idf_[rows]).astype(np.float32)
    return np.asarray(matrix[rows].T @ (values / (np.linalg.norm(values) or 1)), dtype=np.float32)


def balanced(labels: Sequence[str], balance: float) -> NDArray[np.float64]:
    """Weights with a mean of 1. `balance` runs from 0, where every text counts alike, to 1, where every label does."""
    _, classes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    weights = sizes[classes].astype(float) ** -balance
    return np.asarray(weights / weights.mean())


@dataclass(frozen=True)
class NgramModel:
    labels: list[str]
    vectoriser: TfidfVectorizer
    weights: csr_matrix
    """A row for each n-gram, a column for each label."""
    bias: NDArray[np.float32]

    @classmethod
    def fit(
        cls, texts: Sequence[str], labels: Sequence[str], *, cost: float, emphasis: NDArray[np.float64], prune: float
    ) -> "NgramModel":
        """An SVM, in which each text counts as much as its `emphasis`."""
        counter = vectoriser(min_df=2)
        names, classes = np.unique(labels, return_inverse=True)
        svm = LinearSVC(C=cost, tol=1e-2, dual=True, random_state=0)
        svm.fit(counter.fit_transform(texts), classes, sample_weight=emphasis)
        weights = csr_matrix((svm.coef_ * (np.abs(svm.coef_) >= prune)).T.astype(np.float32))
        return cls(names.tolist(), counter, weights, svm.intercept_.astype(np.float32))

    def margins(self, texts: Sequence[str]) -> NDArray[np.float32]:
        if len(texts) == 1:
            return np.asarray([product_with(self.vectoriser, texts[0], self.weights) + self.bias])
        return np.asarray((self.vectoriser.transform(texts) @ self.weights).toarray() + self.bias)

    def credit(self, text: str, labels: Sequence[int]) -> NDArray[np.float32]:
        """How much each character of the text adds to each of these labels' margins: a row for each character."""
        vector, known = self.vectoriser.transform([text]), self.vectoriser.vocabulary_
        shares = self.weights[vector.indices][:, labels].toarray() * vector.data[:, np.newaxis]
        rows = dict(zip(vector.indices, shares, strict=True))
        places: dict[int, list[slice]] = {}
        for start, length in product(range(len(text)), (1, 2)):
            gram = _letters(text[start : start + length])
            if len(gram) == length and known.get(gram) in rows:
                places.setdefault(known[gram], []).append(slice(start, start + length))
        credit = np.zeros((len(text), len(labels)), dtype=np.float32)
        for row, found in places.items():
            for place in found:
                credit[place] += rows[row] / len(found) / (place.stop - place.start)
        return credit

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        arrays = {
            "ngrams": np.frombuffer("\n".join(self.vectoriser.get_feature_names_out()).encode(), dtype=np.uint8),
            "idf": self.vectoriser.idf_.astype(np.float16),
            "values": self.weights.data.astype(np.float16),
            "columns": self.weights.indices.astype(np.int16),
            "rows": self.weights.indptr,
            "bias": self.bias,
        }
        save_file(arrays, path, metadata={"labels": json.dumps(self.labels)})

    @classmethod
    def load(cls, path: Path) -> "NgramModel":
        if not path.is_file():
            raise ModelError(f"缺少 {path}，可用 mingfa train {path.parent.name} 训练。")
        with safe_open(path, "numpy") as file:
            labels = json.loads(file.metadata()["labels"])
        arrays = load_file(path)
        counter = vectoriser(vocabulary=arrays["ngrams"].tobytes().decode().split("\n"))
        counter.idf_ = arrays["idf"].astype(np.float32)
        parts = (arrays["values"].astype(np.float32), arrays["columns"].astype(np.int32), arrays["rows"])
        return cls(labels, counter, csr_matrix(parts, shape=(len(arrays["idf"]), len(labels))), arrays["bias"])
