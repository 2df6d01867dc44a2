"""Learns which variables of a mixed-type table depend directly on which."""

from bdmrf._commands import bootstrap, compare, example, fit, inspect, list_options, order, prepare
from bdmrf._errors import BdmrfError, BdmrfWarning, InputError
from bdmrf._results import Figure, Fit, Result, run
from bdmrf._tables import Table, from_anndata, from_matrix
from bdmrf._worker import stop_worker

__all__ = [
    "BdmrfError",
    "BdmrfWarning",
    "Figure",
    "Fit",
    "InputError",
    "Result",
    "Table",
    "bootstrap",
    "compare",
    "example",
    "fit",
    "from_anndata",
    "from_matrix",
    "inspect",
    "list_options",
    "order",
    "prepare",
    "run",
    "stop_worker",
]
