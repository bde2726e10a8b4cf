"""mmd_loss against PyTorch's own derivatives, in float64."""

import alignscope
import numpy as np
import pytest

torch = pytest.importorskip("torch")


def plain_mmd(a, b, scale, biased=False, kernel="gaussian"):
    def mean_kernel(x, y):
        if kernel == "polynomial":
            values = (x @ y.T / scale**2 + 1) ** 3
        else:
            squares = ((x[:, None] - y) ** 2).sum(2)
            values = sum((-squares / (2 * sigma**2)).exp() for sigma in scale * np.logspace(-2, 2, 11))
        return (values.sum() - values.trace()) / (len(x) * (len(x) - 1)) if x is y and not biased else values.mean()

    return mean_kernel(a, a) + mean_kernel(b, b) - 2 * mean_kernel(a, b)


def sets(wanted=(True, True), dtype=torch.float64):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(257, 6)), rng.normal(0.3, 1.2, size=(140, 6))
    return [torch.tensor(one, dtype=dtype, requires_grad=want) for one, want in zip(values, wanted, strict=True)]


@pytest.mark.parametrize("wanted", [(True, True), (True, False), (False, True)])
@pytest.mark.parametrize("options", [{}, {"scale": 0.7, "biased": True}, {"kernel": "polynomial"}], ids=str)
def test_value_and_gradients(wanted, options):
    a, b = sets(wanted)
    ours = alignscope.torch.mmd_loss(a, b, **options)
    exact = plain_mmd(a, b, **options | {"scale": alignscope.mmd(a, b, **options)["scale"]})
    assert ours.dtype == torch.float64 and ours.item() == pytest.approx(exact.item(), rel=1e-4)
    moving = [tensor for tensor in (a, b) if tensor.requires_grad]
    for got, expected in zip(*(torch.autograd.grad(-3 * loss, moving) for loss in (ours, exact)), strict=True):
        assert (got - expected).norm() < 1e-4 * expected.norm()


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_views_and_narrow_types(dtype):
    a, b = sets(dtype=dtype)
    loss = alignscope.torch.mmd_loss(a[:, ::2], b.T[:3].T)
    loss.backward()
    assert loss.dtype == a.grad.dtype == dtype and a.grad[:, ::2].all() and not a.grad[:, 1::2].any()
    with torch.no_grad():
        assert alignscope.torch.mmd_loss(a[:, ::2], b[:, :3]).item() == pytest.approx(loss.item(), rel=1e-5)


def test_divergence_is_not_hidden():
    a, b = sets()
    loss = alignscope.torch.mmd_loss(a * float("inf"), b)
    loss.backward()
    assert loss.isnan() and b.grad.isnan().all()


def test_refusals():
    a, b = sets()
    for kind, message, arguments in [
        (TypeError, "tensor of floats", (a.long(), b)),
        (TypeError, "tensor of floats", (a, np.ones((4, 6)))),
        (ValueError, "one width", (a, b[:, :2])),
        (ValueError, "at least 2 rows", (a[:1], b)),
        (ValueError, "its shape is", (a[0], b)),
    ]:
        with pytest.raises(kind, match=message):
            alignscope.torch.mmd_loss(*arguments)
    with pytest.raises(RuntimeError, match="second derivative"):
        alignscope.torch.mmd_loss(a, b).backward(create_graph=True)


def test_the_thread_count_stays():
    before = torch.get_num_threads()
    try:
        torch.set_num_threads(3)
        alignscope.torch.mmd_loss(*sets()).backward()
        assert torch.get_num_threads() == 3
    finally:
        torch.set_num_threads(before)
