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


class _Function(torch.autograd.Function):
    """torch.func needs setup_context() apart from forward(). PyTorch 1 knows only the two in one."""

    def __init_subclass__(cls) -> None:
        if hasattr(torch.autograd.Function, "setup_context"):
            return
        compute = cls.forward

        def forward(context: Any, *inputs: Any) -> Any:
            output = compute(*inputs)
            cls.setup_context(context, inputs, output)
            return output

        cls.forward = staticmethod(forward)


class _Undifferentiable(_Function):
    """Passes a gradient on, and raises an error if that is differentiated. PyTorch would take it for a constant."""

    generate_vmap_rule = True

    @staticmethod
    def forward(gradient: torch.Tensor) -> torch.Tensor:
        return gradient.view_as(gradient)

    @staticmethod
    def setup_context(context: Any, inputs: Any, output: Any) -> None:
        pass

    @staticmethod
    def backward(context: Any, *_: Any) -> Any:
        raise RuntimeError("mmd_loss has no second derivative")

    jvp = backward


class _Mmd(_Function):
    """Of two float32 sets: MMD² in float64, and its gradient in each. One that is not `wanted` has no rows."""

    @staticmethod
    def forward(a: torch.Tensor, b: torch.Tensor, wanted: tuple[bool, bool], keywords: dict[str, str]) -> Any:
        # The engine gives the first set's gradient, or both. A scale taken from the sets does not mind their order.
        order = -1 if wanted == (False, True) else 1
        first, second = [require_rows(as_floats(a, "a"), "a"), require_rows(as_floats(b, "b"), "b")][::order]
        with Call(threads := torch.get_num_threads()) as call:
            value, *gradients = _engine.mmd_loss(call, first, second, sum(wanted), keywords, threads)
        if math.isnan(value):
            gradients = [gradient * math.nan for gradient in gradients]
        return torch.tensor(value, dtype=torch.float64, device="cpu"), *map(torch.from_numpy, gradients[::order])

    @staticmethod
    def setup_context(context: Any, inputs: Any, output: Any) -> None:
        context.set_materialize_grads(False)
        context.save_for_backward(*output[1:])
        context.save_for_forward(*output[1:])

    @staticmethod
    def backward(context: Any, outer: torch.Tensor | None, *_: Any) -> Any:
        gradients = [
            _Undifferentiable.apply(gradient) * outer if needed and outer is not None else None
            for gradient, needed in zip(context.saved_tensors, context.needs_input_grad, strict=False)
        ]
        return *gradients, None, None

    @staticmethod
    def jvp(context: Any, *tangents: torch.Tensor | None) -> Any:
        gradients = context.saved_tensors
        slope = sum(
            (_Undifferentiable.apply(gradient) * tangent).sum(dtype=torch.float64)
            for gradient, tangent in zip(gradients, tangents, strict=False)
            if tangent is not None
        )
        # The gradients' own tangents only make _Undifferentiable refuse them.
        return slope, *map(torch.zeros_like, gradients)

    @staticmethod
    def vmap(info: Any, axes: Any, a: torch.Tensor, b: torch.Tensor, *others: Any) -> Any:
        batches = [
            [sets] * info.batch_size if axis is None else sets.unbind(axis)
            for sets, axis in zip((a, b), axes, strict=False)
        ]
        outputs = [_Mmd.apply(*sets, *others) for sets in zip(*batches, strict=True)]
        return tuple(map(torch.stack, zip(*outputs, strict=True))), (0, 0, 0)


def _may_be_differentiated(tensor: torch.Tensor) -> bool:
    # A transform of torch.func hides from the tensor what those around it need.
    if getattr(torch._C, "_are_functorch_transforms_active", bool)():
        return True
    has_tangent = torch.autograd.forward_ad.unpack_dual(tensor).tangent is not None
    return has_tangent or (torch.is_grad_enabled() and tensor.requires_grad)


def _is_autocast_enabled() -> bool:
    """That of a GPU counts too, as the tensors may just have come from there."""
    on_cpu = torch.is_autocast_enabled("cpu") if torch.__version__ >= "2.4" else torch.is_autocast_cpu_enabled()
    return bool(on_cpu or torch.is_autocast_enabled())


@with_options
def mmd_loss(a: torch.Tensor, b: torch.Tensor, **options: Any) -> torch.Tensor:
    """MMD² between the rows of two CPU tensors, as alignscope.mmd() gives it, and differentiable once in both.

    It computes in float32, on as many threads as PyTorch uses, in memory linear in the rows. Like PyTorch's own losses,
    it has the tensors' type, but under autocast at least float32, and it goes with the transforms of torch.func.

    A scale that is taken from the data counts as a constant. Give one to keep the loss comparable from batch to batch.
    The unbiased estimate can be a little below 0. Values that are not finite make the loss and its gradients NaN.

    >>> import torch
    >>> a, b = torch.randn(100, 3, requires_grad=True), torch.randn(200, 3) + 1
    >>> alignscope.torch.mmd_loss(a, b, scale=1.0).backward()
    >>> a.grad.shape
    torch.Size([100, 3])
    """
    for name, tensor in (("a", a), ("b", b)):
        if not isinstance(tensor, torch.Tensor) or not tensor.is_floating_point():
            raise TypeError(f"{name} must be a tensor of floats, not {getattr(tensor, 'dtype', type(tensor).__name__)}")
    precision = torch.promote_types(a.dtype, b.dtype)
    if _is_autocast_enabled():
        precision = torch.promote_types(precision, torch.float32)
    wanted = _may_be_differentiated(a), _may_be_differentiated(b)
    loss: torch.Tensor = _Mmd.apply(a.float(), b.float(), wanted, flags("mmd_loss", options))[0]
    return loss.to(precision)
