"""Living in another program: threads, signals, forks, memory and silence."""

import os
import signal
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor

import alignscope
import numpy as np
import pytest

START = """
import os, signal, threading, time
import numpy as np
import alignscope
rng = np.random.default_rng(0)
x, y = rng.random((2, 400, 20), "f4")
pairs = [(row, row) for row in range(30)]
endless = {"method": "mmd-net", "steps": 10**7, "patience": 0}
"""


def python(script, start=START, **environment):
    """In a process of its own, which must end well and say nothing on standard error."""
    command = [sys.executable, "-c", start + textwrap.dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def test_nothing_is_printed_unless_asked_for(planted, capfd):
    x, y, pairs = planted
    found = alignscope.fit(x, y, pairs)
    for study in (alignscope.matches, alignscope.unmatched, alignscope.layout):
        study(found, x, y)
    alignscope.evaluate(found, x, y, pairs)
    alignscope.mmd(found.transform(x), y, permutations=9)
    assert capfd.readouterr() == ("", "")
    alignscope.fit(*planted, progress=True, callback=lambda _: None)
    printed = capfd.readouterr()
    assert printed.out == "" and "%" in printed.err and printed.err.endswith(" \r")


def test_the_callback_gets_each_step_on_the_calling_thread(planted):
    seen = []
    found = alignscope.fit(
        *planted, method="mmd-net", steps=30, callback=lambda step: seen.append((step, threading.get_ident()))
    )
    steps, threads = zip(*seen, strict=True)
    assert set(threads) == {threading.get_ident()}
    assert [step.step for step in steps] == list(range(1, len(steps) + 1))
    name = next(iter(found.curves))
    reported = [[step.step, (step.losses | step.scores)[name]] for step in steps if name in step.losses | step.scores]
    assert found.curves[name].tolist() == reported and len(reported) > 1


def test_the_callback_can_end_the_run(planted):
    def raising(error):
        def callback(step):
            if step.step == 5:
                raise error

        return callback

    found = alignscope.fit(*planted, method="mmd-net", callback=raising(StopIteration), test=planted[2])
    assert found.stopped and found.verdict == "uncertain" and np.isfinite(found.transform(planted[0])).all()
    with pytest.raises(ZeroDivisionError):
        alignscope.fit(*planted, method="mmd-net", callback=raising(ZeroDivisionError))


@pytest.mark.parametrize("work", ["alignscope.fit(x, y, pairs, **endless)", "alignscope.mmd(x, y, permutations=10**7)"])
def test_ctrl_c_interrupts(work):
    # The timer is Python code, so it fires only if the work lets go of the GIL.
    script = f"""
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            {work}
        except KeyboardInterrupt:
            print(alignscope.mmd(x, x, biased=True)["mmd2"] < 1e-5)
    """
    assert python(script) == "True"


def test_a_storm_of_signals_changes_nothing():
    script = """
        wide = rng.random((600, 200), "f4")
        def work():
            found = alignscope.fit(wide, wide, pairs, method="least-squares")
            return [found.transform(wide).tobytes() for _ in range(20)]
        expected = work()
        signal.signal(signal.SIGALRM, lambda *_: None)
        signal.setitimer(signal.ITIMER_REAL, 2e-4, 2e-4)
        print(work() == expected, signal.pthread_sigmask(signal.SIG_BLOCK, []))
        signal.setitimer(signal.ITIMER_REAL, 0)
    """
    assert python(script) == "True set()"


def test_two_threads_at_once(planted):
    together = threading.Barrier(2, timeout=120)

    def work(seed, callback=None):
        return alignscope.fit(*planted, method="mmd-net", steps=40, seed=seed, callback=callback).transform(planted[0])

    with ThreadPoolExecutor(2) as pool:
        both = list(pool.map(work, [1, 2], [lambda step: step.step == 3 and together.wait()] * 2))
    assert np.array_equal(both, [work(1), work(2)])


def test_after_a_fork_even_in_the_middle_of_a_run():
    script = """
        import multiprocessing, warnings
        warnings.simplefilter("ignore")
        def work(seed):
            return alignscope.fit(x, y, pairs, method="mmd-net", steps=20, seed=seed)
        expected = work(1).transform(x)
        running = threading.Event()
        keywords = endless | {"callback": lambda _: running.set()}
        threading.Thread(target=alignscope.fit, args=(x, y, pairs), kwargs=keywords, daemon=True).start()
        running.wait()
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(np.array_equal(pool.map(work, [0, 1])[1].transform(x), expected), flush=True)
        if os.fork() == 0:
            work(2)
        else:
            print(os.wait()[1])
    """
    assert python(script).split() == ["True", "0"]


def test_the_interpreter_exits_under_daemon_threads():
    script = """
        found = alignscope.fit(x, x, pairs, method="procrustes")
        def transform():
            while True:
                found.transform(x)
        for work in (transform, lambda: alignscope.fit(x, y, pairs, **endless, callback=lambda _: time.sleep(0.01))):
            threading.Thread(target=work, daemon=True).start()
        time.sleep(0.3)
        print("done")
    """
    assert python(script) == "done"


def test_the_interpreter_exits_in_silence_while_the_window_is_open():
    window = int(python("print(alignscope.show(x, y).pid)", QT_QPA_PLATFORM="offscreen", HOME=os.getcwd()))
    # It raises an error if the window has not outlived Python.
    os.kill(window, signal.SIGKILL)


def test_the_thread_stays_unpinned_and_the_environment_as_it_was():
    script = """
        import os
        before = os.sched_getaffinity(0), dict(os.environ)
        import alignscope, sys
        alignscope.mmd([[0], [1]], [[2], [3]])
        print(before == (os.sched_getaffinity(0), dict(os.environ)), {"torch", "pandas"} & set(sys.modules))
    """
    assert python(script, start="", OMP_PROC_BIND="true") == "True set()"


def test_contiguous_float32_is_not_copied():
    script = """
        def peak():
            return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
        alignscope.fit(x, y, pairs, method="procrustes")
        large = rng.random((100_000, 500), "f4")
        before = peak()
        alignscope.fit(large, y, pairs, method="least-squares", training_rows=400)
        print((peak() - before) / large.nbytes)
    """
    assert float(python(script)) < 0.5
