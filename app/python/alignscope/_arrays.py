"""Arrays, tensors and columns, in the forms that the engine takes and gives."""

import math
import re
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def is_tensor(data: object) -> bool:
    return isinstance(data, getattr(sys.modules.get("torch"), "Tensor", ()))


def _tensor_values(tensor: Any, name: str) -> Any:
    if tensor.device.type != "cpu":
        raise TypeError(f"{name} is on the device {tensor.device}, but Alignscope computes on the CPU: use .cpu()")
    if str(tensor.layout) != "torch.strided":
        raise TypeError(f"{name} is a sparse tensor: use .to_dense()")
    tensor = tensor.detach().resolve_conj().resolve_neg()
    # NumPy lacks the narrowest types.
    return (tensor.float() if tensor.is_floating_point() and tensor.element_size() < 4 else tensor).numpy()


def is_vector(cell: Any) -> bool:
    return (isinstance(cell, list | tuple) or getattr(cell, "ndim", 0) > 0) and len(cell) > 0


def _unboxed(objects: NDArray[np.object_]) -> NDArray[Any]:
    """As pandas gives a column of vectors, or numbers from columns of several types. A missing vector becomes NaN."""
    present = [row for row, cell in enumerate(objects) if is_vector(cell)] if objects.ndim == 1 else []
    if not present:
        return np.asarray(objects.tolist())
    values = np.asarray(objects[present].tolist())
    # Decimals, or lists with a None among their numbers.
    values = values.astype(float) if values.dtype == object else values
    vectors = np.full((len(objects), *values.shape[1:]), np.nan, np.promote_types(values.dtype, np.float32))
    vectors[present] = values
    return vectors


def as_floats(data: Any, name: str) -> Floats:
    """Contiguous float32 of any shape. What is that already is not copied."""
    if type(data) is np.ndarray and data.dtype == np.float32 and data.flags.c_contiguous and data.flags.aligned:
        return data
    if hasattr(data, "toarray"):
        raise TypeError(f"{name} is a sparse matrix: use .toarray(), or reduce it first, as by PCA")
    try:
        array = np.asarray(_tensor_values(data, name) if is_tensor(data) else data)
        array = _unboxed(array) if array.dtype == object else array
    except ValueError:
        raise ValueError(f"{name}: its rows differ in length") from None
    if array.ndim == 0:
        raise TypeError(f"{name} must be an array, a tensor or a data frame, not {type(data).__name__}")
    if not np.can_cast(array.dtype, np.float32, "same_kind"):
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    # What overflows becomes infinite, and the engine warns of that row.
    with np.errstate(over="ignore"):
        floats: Floats = np.require(array, np.float32, ["C", "A"])
    return np.where(np.ma.getmaskarray(data), np.float32("nan"), floats) if hasattr(data, "filled") else floats


def require_rows(array: Floats, name: str) -> Floats:
    if array.ndim != 2 or array.shape[1] == 0:
        raise ValueError(f"{name} must have one vector a row, but its shape is {array.shape}")
    return array


def as_column(values: Any, name: str) -> NDArray[Any]:
    """One value for each row. Text is held as objects."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must have a value for each row, but it is {type(values).__name__}")
    if is_tensor(values):
        values = _tensor_values(values, name)
    if not hasattr(values, "__array__"):
        values = list(values)
        if not all(isinstance(value, int | float | np.number) for value in values):
            return np.fromiter(values, object, len(values))
    column = np.asarray(values)
    if column.ndim != 1:
        raise ValueError(f"{name} must have one value for each row, but its shape is {column.shape}")
    return column.astype(object) if column.dtype.kind in "US" else column


def text_of(value: object) -> str | None:
    """As a file would have it. None for a missing value."""
    if isinstance(value, bytes):
        return value.decode("utf-8", "surrogateescape")
    if isinstance(value, float | np.floating):
        return None if math.isnan(value) else str(value).removesuffix(".0")
    return None if value is None or type(value).__name__ in ("NAType", "NaTType") else str(value)


def typed_column(texts: list[str]) -> NDArray[Any]:
    """Numbers if all are and none would lose a digit, as the id 007 would. Missing values are NaN or None."""
    given = {text for text in texts if text} - {"NA", "NaN", "nan", "NULL", "None"}
    if given and all(re.fullmatch(r"-?(0|[1-9]\d{0,17})", text) for text in set(texts)):
        return np.array([int(text) for text in texts])
    if given and all(re.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d*)?([eE][-+]?\d+)?", text) for text in given):
        return np.array([float(text) if text in given else np.nan for text in texts])
    return np.fromiter((text or None for text in texts), object, len(texts))


def spread(values: NDArray[Any], kept: NDArray[np.int64], rows: int, missing: Any) -> NDArray[Any]:
    """The results for the rows that took part, each in its input row's place."""
    if len(kept) == rows:
        return values
    whole = np.full((rows, *values.shape[1:]), missing, np.result_type(values, np.min_scalar_type(missing)))
    whole[kept] = values
    return whole
