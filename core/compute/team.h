#pragma once

#include <functional>

namespace alignscope {

/// Calls work(0) on this thread, and work(1) to work(threads − 1) on those helper threads that are free to begin
/// before that returns. `work` must not throw. One caller at a time.
///
/// An OpenMP region waits for every thread of its team, even one that is not being run and would find nothing to do.
/// Beside software OpenGL or any other busy program, that made runs of many short loops several times slower.
void runWithHelpers(int threads, const std::function<void(int worker)> &work);

} // namespace alignscope
