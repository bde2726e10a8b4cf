#pragma once

#include <functional>

namespace alignscope::python {

/// Runs the work on this thread, while the others of its OpenMP team of `threads`, if the process has OpenMP, sleep.
///
/// After each operation of PyTorch, its threads spin for some milliseconds, on the processors that ours need next.
void whileOpenMpSleeps(int threads, const std::function<void()> &work);

} // namespace alignscope::python
