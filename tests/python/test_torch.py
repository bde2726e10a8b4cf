"""mmd_loss against PyTorch's own derivatives, in float64."""

import subprocess
import sys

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
        return (
            (values.sum() - values.diagonal().sum()) / (len(x) * (len(x) - 1))
            if x is y and not biased
            else values.mean()
        )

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


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.float16])
def test_views_and_narrow_types(dtype):
    a, b = sets(dtype=dtype)
    loss = alignscope.torch.mmd_loss(a[:, ::2], b.T[:3].T)
    loss.backward()
    assert loss.dtype == a.grad.dtype == dtype and a.grad[:, ::2].any(1).all() and not a.grad[:, 1::2].any()
    with torch.no_grad():
        assert alignscope.torch.mmd_loss(a[:, ::2], b[:, :3]).item() == pytest.approx(loss.item(), rel=1e-5)


def assert_near(got, expected, within=1e-4):
    assert got.shape == expected.shape and (got - expected).norm() < within * expected.norm()


def fused(a, b):
    return alignscope.torch.mmd_loss(a, b, scale=2.0)


def plain(a, b):
    return plain_mmd(a, b, 2.0)


def test_gradcheck():
    a, b = (one[:5, :3].detach().requires_grad_() for one in sets())
    # The step suits float32, in which the loss is computed.
    checks = {"check_forward_ad": True, "check_batched_grad": True, "check_undefined_grad": True}
    assert torch.autograd.gradcheck(fused, (a, b), eps=1e-2, atol=3e-4, rtol=1e-2, **checks)


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_autocast_gives_float32_which_bears_a_scaled_loss(dtype):
    a, b = sets(dtype=dtype)
    with torch.autocast("cpu"):
        loss = fused(a, b)
    assert loss.dtype == torch.float32
    # GradScaler's first factor is beyond float16.
    (2.0**16 * loss).backward()
    wide = a.detach().double().requires_grad_()
    exact = plain(wide, b.detach().double())
    assert_near(loss, exact)
    assert_near(a.grad.double() / 2**16, *torch.autograd.grad(exact, wide), within=torch.finfo(dtype).eps)


def test_the_loss_and_a_constant_set_may_be_changed_in_place():
    a, b = sets((True, False))
    (expected,) = torch.autograd.grad(2 * plain(a, b), a)
    loss = fused(a, b)
    loss *= 2
    b += 1
    assert_near(*torch.autograd.grad(loss, a), expected)


with_transforms = pytest.mark.skipif(not hasattr(torch, "func"), reason="torch.func came with PyTorch 2")
TRANSFORMS = {
    "grad": lambda f, loss, a, b: f.grad(loss)(a[0], b),
    "grad of the second": lambda f, loss, a, b: f.grad(loss, 1)(a[0], b),
    "jacrev": lambda f, loss, a, b: f.jacrev(lambda x: torch.stack([loss(x, b), loss(2 * x, b)]))(a[0]),
    "jacfwd": lambda f, loss, a, b: f.jacfwd(loss, 1)(a[0], b),
    "jvp": lambda f, loss, a, b: f.jvp(loss, (a[0], b), (a[1], b.flip(0)))[1],
    "vmap": lambda f, loss, a, b: f.vmap(loss, (None, 2))(b, a.permute(1, 2, 0)),
    "vmap of vmap": lambda f, loss, a, b: f.vmap(lambda x: f.vmap(lambda y: loss(x, 2 * y))(a))(a),
    "vmap of grad": lambda f, loss, a, b: f.vmap(f.grad(loss), (0, None))(a, b),
    "grad of vmap": lambda f, loss, a, b: f.grad(lambda y: f.vmap(loss, (0, None))(a, y).square().sum())(b),
    "backward through vmap": lambda f, loss, a, b: torch.autograd.grad(
        f.vmap(loss, (0, None))(a.requires_grad_(), b).sum(), a
    )[0],
}


@with_transforms
@pytest.mark.parametrize("name", TRANSFORMS)
def test_transforms(name):
    a, b = sets((False, False))
    got, expected = (TRANSFORMS[name](torch.func, loss, a[:60].view(3, 20, 6), b[:9]) for loss in (fused, plain))
    assert got.dtype == expected.dtype
    assert_near(got, expected)


@with_transforms
@pytest.mark.parametrize("outer", ["jacrev", "jacfwd"])
@pytest.mark.parametrize("inner", ["jacrev", "jacfwd"])
def test_no_second_derivative_passes_for_zero(outer, inner):
    a, b = sets((False, False))
    with pytest.raises(RuntimeError, match="second derivative"):
        getattr(torch.func, outer)(getattr(torch.func, inner)(fused))(a[:4], b[:4])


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
    (gradient,) = torch.autograd.grad(alignscope.torch.mmd_loss(a, b), a, create_graph=True)
    with pytest.raises(RuntimeError, match="second derivative"):
        (gradient.square().sum() + a.sum()).backward()


def test_threads_change_no_bit_where_all_tiles_add_to_one_block():
    def gradients(threads):
        torch.set_num_threads(threads)
        return torch.cat(torch.autograd.grad(fused(a, b), (a, b)))

    a, b = (torch.tensor(np.random.default_rng(rows).normal(size=(rows, 6)), requires_grad=True) for rows in (90, 2000))
    before = torch.get_num_threads()
    try:
        alone = gradients(1)
        assert all(gradients(2).equal(alone) for _ in range(10))
    finally:
        torch.set_num_threads(before)


def test_the_thread_count_stays():
    before = torch.get_num_threads()
    try:
        torch.set_num_threads(3)
        alignscope.torch.mmd_loss(*sets()).backward()
        assert torch.get_num_threads() == 3
    finally:
        torch.set_num_threads(before)


@pytest.mark.parametrize("parent", ["", "use()"], ids=["imported in the child", "used in the parent"])
def test_a_forked_child_does_not_wait_for_its_parents_threads(parent):
    script = f"""
import os, signal, torch
def use():
    import alignscope
    return alignscope.torch.mmd_loss(torch.eye(5), torch.ones(5, 5)).item()
torch.set_num_threads(2)
torch.ones(10**6).exp()
{parent}
if os.fork() == 0:
    signal.alarm(300)
    os._exit(0 if use() > 0 else 1)
assert os.wait()[1] == 0
"""
    subprocess.run([sys.executable, "-c", script], check=True)
