"""The commands that start from data. Each takes its options as ``run`` describes."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from bdmrf._results import Fit, Result, _get_table, run
from bdmrf._tables import convert_numerals, decode_table
from bdmrf._worker import send_request


def fit(data: Any, **options: Any) -> Fit:
    """Learn which variables depend directly on which, and their joint model.

    Args:
        data: A data frame, a NumPy array, a SciPy sparse matrix, an AnnData object, the result of
            ``prepare``, or the path of a file.
        **options: Those of ``list_options("fit")``, such as
            ``blocks={"mutation": "mut_*", "expression": "rna_*"}`` or ``fdr=0.1``.

    """
    return Fit._run_command("fit", [data], options)


def bootstrap(data: Any, **options: Any) -> Fit:
    """Fit, and resample for intervals and the stability of centralities."""
    return Fit._run_command("bootstrap", [data], options)


def order(data: Any, **options: Any) -> Fit:
    """Rank the orders of the ``blocks``, test each direction, and fit the best order."""
    return Fit._run_command("order", [data], options)


def compare(data: Any, by: str, **options: Any) -> Result:
    """Test whether the groups of rows in the column ``by`` have different networks."""
    return run("compare", data, by=by, **options)


def prepare(tables: Mapping[str, Any], **options: Any) -> Result:
    """Join tables on their row ids, and normalize counts. Each key prefixes its table's columns.

    Pass the result itself to ``fit``, so that the model records the normalization.
    """
    return run("prepare", tables, **options)


def inspect(data: Any, **options: Any) -> pd.DataFrame:
    """Return each column's family and problems, as a table to edit and pass as ``columns``."""
    return _get_table(run("inspect", data, **options), "out")


def example(**options: Any) -> pd.DataFrame:
    """Return a synthetic table of mutations, read counts and clinical variables."""
    return convert_numerals(_get_table(run("example", **options), "out"), {})


def list_options(command: str = "fit") -> pd.DataFrame:
    """Return the name, the form and the description of each option of a command."""
    (table,) = send_request({"command": command, "describe": "true"})["files"].values()
    return decode_table(table)
