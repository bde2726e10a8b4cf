"""The HTML report, for the functions that write one."""

import os
from collections.abc import Mapping, Sequence

from alignscope import _engine
from alignscope._calls import FilePath, path_bytes


def _argument_text(value: object, name: str) -> str:
    """Data in memory, which may hold labels, goes by its parameter's name."""
    if isinstance(value, str | os.PathLike):
        return repr(os.fspath(value))
    return repr(value) if isinstance(value, bool | int | float) else name


def report_order(
    path: FilePath | None,
    with_labels: bool,
    function: str,
    positional: Sequence[tuple[str, object]],
    keywords: Mapping[str, object],
) -> _engine.ReportOrder | None:
    """Raises an error at once if the report cannot be written, or would replace a file that the call names."""
    if path is None:
        return None
    given = {name: value for name, value in keywords.items() if value is not None}
    arguments = [_argument_text(value, name) for name, value in positional]
    arguments += [f"{name}={_argument_text(value, name)}" for name, value in given.items()]
    values = [*(value for _, value in positional), *given.values()]
    files = [path_bytes(value) for value in values if isinstance(value, str | os.PathLike) and os.path.exists(value)]
    command = f"alignscope.{function}({', '.join(arguments)})"
    return _engine.ReportOrder(path_bytes(path), bool(with_labels), command, files)
