"""The engine's fused MMD kernel as a PyTorch loss. Only this module needs PyTorch."""

import math
from typing import Any

from alignscope import _engine
from alignscope._arrays import as_floats, require_rows
from alignscope._calls import Call, flags, with_options

try:
    import torch
except ImportError as error:
    raise ImportError("alignscope.torch needs PyTorch: pip install torch") from error

__all__ = ["mmd_loss"]


class _Mmd(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, a: torch.Tensor, b: torch.Tensor, wanted: list[bool], keywords: dict[str, str]) -> Any:
        # The engine gives the first set's gradient, or both. A scale taken from the sets does not mind their order.
        order = -1 if wanted == [False, True] else 1
        first, second = [require_rows(as_floats(a, "a"), "a"), require_rows(as_floats(b, "b"), "b")][::order]
        with Call(torch.get_num_threads()) as call:
            value, *gradients = _engine.mmd_loss(call, first, second, sum(wanted), keywords)
        if math.isnan(value):
            gradients = [gradient * math.nan for gradient in gradients]
        context.save_for_backward(*map(torch.from_numpy, gradients[::order]))
        return torch.tensor(value, dtype=torch.promote_types(a.dtype, b.dtype), device="cpu")

    @staticmethod
    def backward(context: Any, outer: torch.Tensor) -> Any:
        if torch.is_grad_enabled():
            raise RuntimeError("mmd_loss has no second derivative, so it cannot go with create_graph=True")
        return *(gradient * outer if len(gradient) else None for gradient in context.saved_tensors), None, None


@with_options
def mmd_loss(a: torch.Tensor, b: torch.Tensor, **options: Any) -> torch.Tensor:
    """MMD² between the rows of two CPU tensors, as alignscope.mmd() gives it, and differentiable once in both.

    It computes in float32, on as many threads as PyTorch uses, in memory linear in the rows. A scale that is taken from
    the data counts as a constant. Give one to keep the loss comparable from batch to batch. The unbiased estimate can
    be a little below 0. Values that are not finite make the loss and its gradients NaN.

    >>> import torch
    >>> a, b = torch.randn(100, 3, requires_grad=True), torch.randn(200, 3) + 1
    >>> alignscope.torch.mmd_loss(a, b, scale=1.0).backward()
    >>> a.grad.shape
    torch.Size([100, 3])
    """
    for name, tensor in (("a", a), ("b", b)):
        if not isinstance(tensor, torch.Tensor) or not tensor.is_floating_point():
            raise TypeError(f"{name} must be a tensor of floats, not {getattr(tensor, 'dtype', type(tensor).__name__)}")
    wanted = [torch.is_grad_enabled() and tensor.requires_grad for tensor in (a, b)]
    loss: torch.Tensor = _Mmd.apply(a, b, wanted, flags("mmd_loss", options))
    return loss
