"""join() and fit() as transformers of scikit-learn."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from alignscope._arrays import Floats
from alignscope._fit import fit
from alignscope._frames import is_frame
from alignscope._join import join

__all__ = ["Aligner", "BatchCorrector"]


class BatchCorrector(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Removes batch effects, by alignscope.join(). The result has the input's features and units.

    Give each row's batch as `batch`, to fit() and to transform(). In a Pipeline, that takes scikit-learn's metadata
    routing, under which it asks for `batch` by itself. Or name a column of the input as `batch_column`, by its name in
    a frame or its place in an array: it is then taken out. Without batches, rows stay as they are. `y` never trains.

    After fit(), `space_` is the SharedSpace with its verdict, or None without batches.
    """

    __metadata_request__fit = {"batch": True}  # noqa: RUF012
    __metadata_request__transform = {"batch": True}  # noqa: RUF012

    def __init__(
        self, batch_column: str | int | None = None, reference: Any = None, seed: int = 0, threads: int | None = None
    ) -> None:
        self.batch_column = batch_column
        self.reference = reference
        self.seed = seed
        self.threads = threads

    def _split(self, X: Any, batch: Any, reset: bool) -> tuple[Floats, Any]:
        if self.batch_column is not None and is_frame(X):
            name = X.columns[self.batch_column] if isinstance(self.batch_column, int) else self.batch_column
            X, batch = X.drop(columns=name), X[name]
        elif self.batch_column is not None:
            if not isinstance(self.batch_column, int):
                raise TypeError("an array's batch_column is its place, and not a name")
            X = np.asarray(X)
            X, batch = np.delete(X, self.batch_column, axis=1), X[:, self.batch_column]
        return validate_data(self, X, dtype=np.float32, reset=reset), batch

    def fit(
        self, X: Any, y: Any = None, batch: Any = None, controls: Any = None, groups: Any = None
    ) -> "BatchCorrector":
        """`controls` and `groups` have a value for each row, as join() takes them."""
        rows, batch = self._split(X, batch, reset=True)
        self.space_ = None
        if batch is not None:
            options = {"reference": self.reference, "seed": self.seed, "threads": self.threads}
            self.space_ = join(rows, batch, controls=controls, groups=groups, **options)
            self.space_.aligned = None
        return self

    def transform(self, X: Any, batch: Any = None) -> Floats:
        """The batches must be among those that it was fitted on."""
        check_is_fitted(self)
        rows, batch = self._split(X, batch, reset=False)
        if (batch is None) != (self.space_ is None):
            raise ValueError("give the rows' batches to both fit() and transform(), or to neither")
        return rows.copy() if self.space_ is None else self.space_.transform(rows, batch, threads=self.threads)

    def fit_transform(self, X: Any, y: Any = None, batch: Any = None, **options: Any) -> Floats:
        return self.fit(X, y, batch, **options).transform(X, batch)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags


class Aligner(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Maps rows into another space, by alignscope.fit().

    fit(X, Y) takes row i of Y as the partner of row i of X. For sides that are not paired so, give the other side
    as `target`, here or to fit(), with any known `pairs`: `y` is then passed over, as a Pipeline needs it to be.
    `options` is a dict of further keywords for alignscope.fit().

    After fit(), `map_` is the Map with its verdict.
    """

    def __init__(
        self, target: Any = None, method: str = "auto", seed: int = 0, options: dict[str, Any] | None = None
    ) -> None:
        self.target = target
        self.method = method
        self.seed = seed
        self.options = options

    def fit(self, X: Any, y: Any = None, target: Any = None, pairs: Any = None) -> "Aligner":
        rows = validate_data(self, X, dtype=np.float32, ensure_min_samples=2)
        target = self.target if target is None else target
        if target is None:
            if y is None:
                raise ValueError("Aligner requires y to be passed, but the target y is None, and there is no `target`")
            target = check_array(y, dtype=np.float32, ensure_2d=False)
            target = target.reshape(len(target), -1)
            if pairs is None and len(target) == len(rows):
                pairs = np.repeat(np.arange(len(rows)), 2).reshape(-1, 2)
        self.map_ = fit(rows, target, pairs, method=self.method, seed=self.seed, **(self.options or {}))
        return self

    def transform(self, X: Any) -> Floats:
        """Into the target's own space."""
        check_is_fitted(self)
        return self.map_.transform(validate_data(self, X, dtype=np.float32, reset=False))

    def inverse_transform(self, X: Any) -> Floats:
        check_is_fitted(self)
        return self.map_.transform(check_array(X, dtype=np.float32), reverse=True)

    def get_feature_names_out(self, input_features: Any = None) -> Any:
        check_is_fitted(self)
        return np.array([f"aligner{place}" for place in range(self.map_.target_dimensions)], dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float32"]
        tags.target_tags.required = self.target is None
        return tags
