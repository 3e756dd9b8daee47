"""`gistree evaluate trees`"""

import json
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from gistree.cli import options, tree_options
from gistree.cli.streams import check_output, progress, write_output
from gistree.cli.tree_options import tiling_of
from gistree.document import Document
from gistree.errors import InputError, OptionError
from gistree.formats import TREE_SUFFIXES
from gistree.tiling.settings import Method, Tiling

if TYPE_CHECKING:
    from gistree.evaluation.trees import TreeScores

_SCHEME_NAMES = {"original": "Original Parseval", "rst": "RST-Parseval"}


def evaluate_trees(
    gold: Annotated[Path, Argument(metavar="GOLD", help="A folder of tree files, or one file.")],
    predicted: Annotated[
        Path | None, Option(metavar="DIR", help="Score these trees, matched by name, in place of parsing.")
    ] = None,
    method: Annotated[Method | None, Option(help="The parser to score.", show_default="neural")] = None,
    edus: Annotated[
        Literal["gold", "predicted"], Option(help="Give the parser the gold EDUs, or the text alone.")
    ] = "gold",
    relations: Annotated[
        Literal["coarse", "fine"], Option(help="Compare classes of relations, or their full names.")
    ] = "coarse",
    grid: Annotated[bool, Option("--grid", help="Run the paper's grid of label-free settings.")] = False,
    flat: tree_options.Flat = False,
    scoring: tree_options.SplitScoring = None,
    window: tree_options.Window = None,
    alpha: tree_options.Alpha = None,
    keep_component: tree_options.KeepComponent = False,
    vectors: tree_options.Vectors = None,
    encoder: tree_options.Encoder = None,
    format: Annotated[Literal["text", "json"], Option(help="How to print the scores.")] = "text",
    output: options.Output = None,
    encoding: options.Encoding = None,
    threads: options.Threads = None,
) -> None:
    """Score a parser, or a folder of its trees, against gold trees."""
    from gistree.api.parsing import parse, parse_again, read_tree
    from gistree.network.threads import set_threads

    files = _tree_files(gold)
    others = _tree_files(predicted) if predicted else {}
    check_output(output, vectors, *files.values(), *others.values())
    set_threads(threads)
    tiling = tiling_of(
        flat=flat,
        keep_component=keep_component,
        window=window,
        scoring=scoring,
        alpha=alpha,
        vectors=vectors,
        encoder=encoder,
    )
    if predicted and (method or tiling or grid):
        raise OptionError("--predicted scores trees that exist, so it takes no parser settings")
    if grid and (method or flat or window or keep_component or edus == "predicted"):
        raise OptionError(
            "--grid sets the method, --flat, --window and --keep-component itself, on gold EDUs"
        )
    documents = {name: read_tree(path, encoding=encoding) for name, path in files.items()}
    if not any(document.tree for document in documents.values()):
        raise InputError(f"{gold}: no file has a tree of two or more EDUs")
    settings: dict[str, Any] = {"documents": len(documents)}
    if grid:
        base = replace(tiling or Tiling(), scoring=scoring or "paper")
        write_output(_grid_report(list(documents.values()), base, settings, format), output)
        return

    if predicted:
        settings["predicted"] = str(predicted)
        if gold.is_file() and predicted.is_file():
            others = dict.fromkeys(files, predicted)
        if missing := [name for name in files if name not in others]:
            raise InputError(f"{predicted}: has no tree for {missing[0]} ({len(missing)} missing in all)")
    else:
        settings |= {"method": method or "neural", "edus": edus}
        if method not in (None, "neural"):
            settings |= asdict(tiling or Tiling())

    def predict(name: str) -> Document:
        if predicted:
            return read_tree(others[name], encoding=encoding)
        if edus == "gold":
            return parse_again(documents[name], method or "neural", tiling)
        return parse(documents[name].source, method=method or "neural", tiling=tiling)

    scores = _score(documents, predict, coarse=relations == "coarse")
    write_output(_report(scores, settings | {"relations": relations}, format), output)


def _tree_files(place: Path) -> dict[str, Path]:
    """The files by name, without their endings. Of one tree in several formats, the first counts."""
    if place.is_file():
        return {place.stem: place}
    if not place.is_dir():
        raise InputError(f"{place}: no such file or folder")
    visible = [path for path in sorted(place.rglob("*")) if path.is_file() and not path.name.startswith(".")]
    files: dict[str, Path] = {}
    for suffix in TREE_SUFFIXES:
        found = [path for path in visible if path.suffix.lower() == suffix]
        if len({path.stem for path in found}) < len(found):
            raise InputError(f"{place}: two of its {suffix} files have the same name")
        files = {path.stem: path for path in found} | files
    files = files or {path.stem: path for path in visible if path.suffix.lower() == ".json"}
    if not files:
        raise InputError(f"{place}: has no {', '.join(TREE_SUFFIXES)} or .json files")
    return dict(sorted(files.items()))


def _score(gold: dict[str, Document], predict: Callable[[str], Document], *, coarse: bool) -> "TreeScores":
    from gistree.evaluation.trees import TreeScores

    scores = TreeScores(coarse=coarse)
    with progress("Scoring", len(gold)) as advance:
        for name, document in gold.items():
            try:
                scores.add(document, predict(name))
            except InputError as error:
                raise InputError(f"{name}: {error}") from None
            advance()
    return scores


def _report(scores: "TreeScores", settings: dict[str, Any], format: str) -> str:
    from gistree.evaluation.tables import markdown_table
    from gistree.evaluation.trees import AVERAGES, SCHEMES

    if format == "json":
        values = {
            scheme: {a: {m: scores.f1(scheme, a, m)._asdict() for m in scores.measures} for a in AVERAGES}
            for scheme in SCHEMES
        }
        return json.dumps(
            {"settings": settings, "edus": scores.edu_f1()._asdict(), **values}, indent=2, default=str
        )
    cell = "{:.1f} ({:.1f}-{:.1f})".format
    rows = [
        [
            f"{_SCHEME_NAMES[scheme]}, {average}",
            *(cell(*scores.f1(scheme, average, m)) for m in scores.measures),
        ]
        for scheme in SCHEMES
        for average in AVERAGES
    ]
    return (
        f"{_signature(settings)}\nF1 in percent, with 95% bootstrap intervals over documents.\n\n"
        f"{markdown_table(['', *map(str.capitalize, scores.measures)], rows)}\n\n"
        f"EDUs: {cell(*scores.edu_f1())}"
    )


def _grid_report(gold: list[Document], base: Tiling, settings: dict[str, Any], format: str) -> str:
    from gistree.evaluation.tree_grid import WINDOWS, grid_table, run_grid

    settings = settings | {name: getattr(base, name) for name in ("scoring", "alpha", "vectors", "encoder")}
    rows = []
    with progress("Tuning", 2 * len(WINDOWS) * (2 if base.encoder else 1)) as advance:
        for row in run_grid(gold, base):
            rows.append(row)
            advance()
    if format == "json":
        varied = ("encoder", "remove_component", "window")
        values = [{**{name: getattr(row.settings, name) for name in varied}, "f1": row.f1} for row in rows]
        return json.dumps({"settings": settings, "grid": values}, indent=2, default=str)
    caption = "RST-Parseval span F1, macro, gold EDUs. * is the best."
    return f"{_signature(settings)}\n{caption}\n\n{grid_table(rows)}"


def _signature(settings: dict[str, Any]) -> str:
    blank = {"window": "unlimited", "vectors": "shipped", "encoder": "none"}
    return " ".join(f"{name}={blank[name] if value is None else value}" for name, value in settings.items())
