"""An estimator for scikit-learn's pipelines and model selection."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import check_array, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

import bdmrf


class NetworkEstimator(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Learns a network. Its parameters are the options of ``bdmrf.fit``.

    Attributes:
        result_: The ``bdmrf.Fit``.
        edges_: Its edges.
        n_features_in_: The number of columns.
        feature_names_in_: Their names, if they have any.

    """

    def __init__(self, **options: Any) -> None:
        self._options = options

    def __getattr__(self, name: str) -> Any:
        """Return an option that was set, since scikit-learn's parameters are attributes."""
        try:
            return vars(self)["_options"][name]
        except KeyError:
            raise AttributeError(name) from None

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the options that were set."""
        return dict(self._options)

    def set_params(self, **options: Any) -> Self:
        """Set options. As scikit-learn expects, only ``fit`` validates them."""
        self._options = self._options | options
        return self

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the network of the columns of ``X``; ``y`` is ignored."""
        self.result_ = bdmrf.fit(self._validate_input(X, reset=True), **self._options)
        self.edges_ = self.result_.edges
        return self

    def predict(self, X: Any) -> pd.DataFrame:
        """Predict each variable from its own block and its parents."""
        check_is_fitted(self)
        return self.result_.predict(self._validate_input(X, reset=False))

    def transform(self, X: Any) -> Any:
        """Fill the missing values of ``X``. A data frame stays one."""
        check_is_fitted(self)
        names = self.get_feature_names_out()
        filled = self.result_.impute(self._validate_input(X, reset=False))[names]
        return (
            filled.set_axis(X.columns, axis=1) if isinstance(X, pd.DataFrame) else filled.to_numpy()
        )

    def score(self, X: Any, y: Any = None) -> float:
        """Return the log pseudo-likelihood of ``X``, averaged over its observed cells."""
        check_is_fitted(self)
        scores = self.result_.score(self._validate_input(X, reset=False))
        return float(scores["log_pseudo_likelihood"].sum() / scores["cells"].sum())

    def sample(self, n_samples: int = 1, random_state: Any = None) -> pd.DataFrame:
        """Draw independent rows from the model."""
        check_is_fitted(self)
        seed = check_random_state(random_state).randint(np.iinfo(np.int32).max)
        return self.result_.simulate(n_samples, seed=seed)

    def _validate_input(self, X: Any, *, reset: bool) -> Any:
        if not isinstance(X, pd.DataFrame):
            X = check_array(X, accept_sparse=True, ensure_all_finite="allow-nan")
        validate_data(self, X, reset=reset, skip_check_array=True)
        names = getattr(self, "feature_names_in_", [f"x{i}" for i in range(X.shape[1])])
        if isinstance(X, pd.DataFrame):
            return X.set_axis(names, axis="columns")
        return bdmrf.from_matrix(X, names)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = tags.input_tags.categorical = True
        return tags
