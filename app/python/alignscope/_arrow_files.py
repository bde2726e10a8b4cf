"""Parquet and Arrow's own formats, through pyarrow. The package has no Arrow of its own."""

import os
from typing import Any

from alignscope import _engine
from alignscope._calls import FilePath, path_bytes, warn
from alignscope._embeddings import Embeddings
from alignscope._frames import split_arrow

_PARQUET, _FILE, _STREAM = b"PAR1\x15", b"ARROW1\0", b"\xff\xff\xff\xff"


def signature(path: FilePath) -> bytes:
    # Looking into a pipe would use it up.
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return b""
    with open(path, "rb") as file:
        return file.read(8)


def arrow_files(path: FilePath) -> list[str]:
    """The file, or the shards in the folder, if pyarrow is needed for them."""
    files = _engine.shards(path_bytes(path)) or [os.fspath(path)]
    return files if signature(files[0]).startswith((_PARQUET, _FILE, _STREAM)) else []


def _read_table(name: str) -> Any:
    import pyarrow.ipc
    import pyarrow.parquet

    start = signature(name)
    if not start.startswith(_PARQUET):
        with (pyarrow.ipc.open_file if start.startswith(_FILE) else pyarrow.ipc.open_stream)(name) as reader:
            table = reader.read_all()
        table.validate(full=True)
        return table
    footer = pyarrow.parquet.read_metadata(name)
    if footer.num_columns > _engine.most_arrow_columns:
        limit = f"beyond the limit of {_engine.most_arrow_columns:,} columns"
        raise ValueError(f"{name}: has {footer.num_columns} columns, {limit}: save the vectors as one column of lists")
    # Text that repeats is then held once.
    texts = [field.name for field in footer.schema.to_arrow_schema() if pyarrow.types.is_string(field.type)]
    with pyarrow.parquet.ParquetFile(name, metadata=footer, read_dictionary=texts) as file:
        return file.read()


def read_arrow(name: str, files: list[str], choices: dict[str, Any]) -> Embeddings:
    kind = "Parquet" if signature(files[0]).startswith(_PARQUET) else "Arrow"
    try:
        import pyarrow.parquet
    except ImportError:
        raise ValueError(f"{name}: is {kind}, which needs pyarrow: pip install pyarrow") from None
    for choice in ("labels", "metadata"):
        if choice in choices:
            raise ValueError(f"{name}: is {kind}, for which {choice} cannot be a file: join the tables in pandas")
    try:
        table = pyarrow.concat_tables(map(_read_table, files), promote_options="permissive")
    except (pyarrow.ArrowException, OSError) as error:
        raise ValueError(f"{name}: cannot be read as {kind}, and may be damaged or cut off: {error}") from None
    label_column = choices.get("label_column")
    vectors, others, likely, names = split_arrow(
        table, choices.get("vector_column"), name, label_column, is_frame=False
    )
    rows = min(len(vectors), choices.get("max_rows", len(vectors)))
    if names and len(files) == 1 and "max_rows" not in choices and (totals := _engine.summary_rows(name, vectors)):
        rows -= totals
        warn(f"{name}: from row {rows + 1} on it holds the totals or the means of the rows above, which were left out")
    others = {column: values[:rows] for column, values in others.items()}
    side = Embeddings(vectors[:rows], columns=others, name=name, label_column=label_column or likely)
    side.dimension_names = names
    return side
