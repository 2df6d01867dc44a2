"""Running a command, and its results, which hold only plain data and so can be pickled."""

import os
import secrets
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from bdmrf._errors import BdmrfWarning
from bdmrf._protocol import Message, Strings
from bdmrf._tables import (
    convert_numerals,
    create_table,
    decode_table,
    drop_unmodeled_categories,
    format_value,
    is_table,
    restore_dtypes,
)
from bdmrf._worker import send_request

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True)
class Figure:
    """An SVG image, which a notebook displays."""

    svg: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the SVG to a file."""
        Path(path).write_text(self.svg, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class _MemoryOutput:
    """An output whose file name selects its format."""

    name: str


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """What a command wrote and printed.

    Attributes:
        tables: The CSV files as data frames, by name without the extension. A single table is
            named after its option, such as ``"out"``.
        files: The text of the other files, such as ``"report.html"``.
        summary: What the command line prints.
        notes: The ``kind`` and ``message`` of each warning.

    """

    tables: dict[str, pd.DataFrame]
    files: dict[str, str]
    summary: str
    notes: pd.DataFrame
    _inherited_options: dict[str, Sequence[str]]
    _dtypes: dict[str, Any]

    @classmethod
    def _run_command(
        cls, command: str, parameters: Sequence[Any], options: Mapping[str, Any]
    ) -> Self:
        parameters = [create_table(value) if is_table(value) else value for value in parameters]
        dtypes: dict[str, Any] = {}
        for value in reversed(parameters):
            if isinstance(value, Result):
                options = {**value._inherited_options, **options}
                dtypes |= value._dtypes
            elif is_table(value):
                dtypes |= value.dtypes
        response = send_request(
            {
                "command": command,
                "parameters": [_encode_argument(value) for value in parameters],
                "options": {
                    name: _encode_argument(value)
                    for name, value in options.items()
                    if value is not None
                },
            }
        )
        tables, files = {}, {}
        for name, content in response["files"].items():
            if isinstance(content, Strings):
                files[name] = content[0]
            else:
                tables[name.removesuffix(".csv")] = decode_table(content)
        notes = [(note["kind"][0], note["message"][0]) for note in response["notes"]]
        for _, message in notes:
            warnings.warn(message, BdmrfWarning, skip_file_prefixes=(os.path.dirname(__file__),))
        return cls(
            tables,
            files,
            "\n".join(response["summary"]),
            pd.DataFrame(notes, columns=["kind", "message"]),
            {name: list(values) for name, values in response["inherited"].items()},
            drop_unmodeled_categories(dtypes, files.get("model.json", "")),
        )

    def plot(self, **options: Any) -> Figure:
        """Return the figure, which the command ``plot`` redraws if there are options."""
        result = (
            run("plot", self, **{"out": _MemoryOutput("plot.svg"), **options}) if options else self
        )
        if (svg := result._repr_svg_()) is None:
            raise LookupError("This result has no figure.")
        return Figure(svg)

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """Write the interactive report, which is one HTML file."""
        Path(path).write_text(self.files["report.html"], encoding="utf-8")

    def __repr__(self) -> str:
        return f"{self.summary}\nTables: {', '.join(self.tables) or 'none'}".strip()

    def _repr_svg_(self) -> str | None:
        figures = (text for name, text in self.files.items() if name.endswith(".svg"))
        return self.files.get("network.svg") or next(figures, None)


class Fit(Result):
    """A learned network and its joint model."""

    @property
    def edges(self) -> pd.DataFrame:
        """The selected edges, strongest first."""
        return self.tables["edges"]

    @property
    def nodes(self) -> pd.DataFrame:
        """Each variable's family, block, predictability and centralities."""
        return self.tables["nodes"]

    @property
    def pairs(self) -> pd.DataFrame:
        """The evidence for every possible edge."""
        return self.tables["pairs"]

    def to_networkx(self) -> "nx.Graph[str]":
        """Return a ``Graph`` or, if any edge is directed, a ``DiGraph``.

        A ``DiGraph`` holds an undirected edge in both directions. As in the GraphML export,
        ``weight`` is the absolute strength, and ``coefficient`` is the model's weight.
        """
        import networkx as nx

        graph: nx.Graph[str] = nx.DiGraph() if self.edges["directed"].any() else nx.Graph()
        graph.add_nodes_from((node.pop("name"), node) for node in _list_records(self.nodes))
        for edge in _list_records(self.edges):
            source, target = edge.pop("from"), edge.pop("to")
            edge |= {"coefficient": edge["weight"], "weight": abs(edge["strength"])}
            graph.add_edge(source, target, **edge)
            if not edge["directed"]:
                graph.add_edge(target, source, **edge)
        return graph

    def predict(self, data: Any, **options: Any) -> pd.DataFrame:
        """Predict each variable from its own block and its parents."""
        return self._predict_rows("out", data, options)

    def impute(self, data: Any, **options: Any) -> pd.DataFrame:
        """Return the data with their missing values filled."""
        return self._predict_rows("out", data, {**options, "impute": True})

    def predict_pointers(self, data: Any, **options: Any) -> pd.DataFrame:
        """Return each row's likeliest target of each pointer, and the probabilities."""
        return self._predict_rows("pointers", data, {**options, "pointers": True})

    def score(self, data: Any, **options: Any) -> pd.DataFrame:
        """Return each variable's predictability and log pseudo-likelihood on the data."""
        return self._query_model("predict", [data], {**options, "scores": True}).tables["scores"]

    def simulate(self, rows: int, *, seed: int | None = None, **options: Any) -> pd.DataFrame:
        """Draw independent rows. Without a ``seed``, each call draws different ones."""
        seed = secrets.randbits(31) if seed is None else seed
        result = self._query_model("simulate", [], {**options, "rows": rows, "seed": seed})
        frame = convert_numerals(_get_table(result, "out"), self._dtypes)
        return restore_dtypes(frame, self._dtypes)

    def infer(self, **options: Any) -> pd.DataFrame:
        """Return each variable's distribution, given the options ``set`` and ``do``."""
        return _get_table(self._query_model("infer", [], options), "out")

    def power(self, rows: Iterable[int], **options: Any) -> Result:
        """Simulate the sensitivity and the false discovery rate at each number of rows."""
        return self._query_model("power", [], {**options, "rows": rows})

    def _predict_rows(self, name: str, data: Any, options: Mapping[str, Any]) -> pd.DataFrame:
        table = create_table(data) if is_table(data) else data
        result = self._query_model("predict", [table], options)
        frame = _get_table(result, name)
        if name == "out":
            frame = restore_dtypes(frame, getattr(table, "dtypes", {}) | self._dtypes)
        index = getattr(table, "row_index", None)
        return frame if index is None or len(index) != len(frame) else frame.set_axis(index)

    def _query_model(self, command: str, data: list[Any], options: Mapping[str, Any]) -> Result:
        """Run a command on the model alone, so that the tables and the report are not sent."""
        files = {"model.json": self.files["model.json"]}
        model = Result({}, files, "", self.notes, self._inherited_options, self._dtypes)
        return Result._run_command(command, [model, *data], options)


def run(command: str, /, *parameters: Any, **options: Any) -> Result:
    """Run any command. A parameter is a table, an earlier result or a path.

    An option ``--held-out 5`` is ``held_out=5``; ``list_options`` lists them. A list repeats an
    option, a dict gives ``KEY=VALUE`` pairs, and ``True`` requests an output in memory.
    """
    return Result._run_command(command, parameters, options)


def _get_table(result: Result, name: str) -> pd.DataFrame:
    """Return the table of an option. One that was also written to disk has its file's name."""
    return result.tables[name if name in result.tables else next(iter(result.tables))]


def _list_records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    return [{str(key): value for key, value in row.items()} for row in frame.to_dict("records")]


def _encode_argument(value: Any) -> Message | list[Any] | str:
    if isinstance(value, Result):
        tables = {f"{name}.csv": _encode_argument(table) for name, table in value.tables.items()}
        return {"files": tables | value.files}
    if isinstance(value, _MemoryOutput):
        return {"output": value.name}
    if is_table(value):
        return create_table(value).encode()
    if isinstance(value, Mapping):
        return {"entries": {str(key): _encode_argument(item) for key, item in value.items()}}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_encode_argument(item) for item in value]
    return "" if value is None else format_value(value)
