#pragma once

#include <filesystem>
#include <optional>

/// How much of the machine this process may use.
namespace alignscope {

/// OMP_NUM_THREADS, or else the processors that the process may run on; and no more than its CPU quota pays for.
int usableProcessors();

/// The tightest CPU quota of the process's control group and those above it, in processors. Containers and cluster
/// schedulers set one. `root` stands for "/".
std::optional<double> processorQuota(const std::filesystem::path &root = "/");

/// Lets the calling thread, and those that it starts, run on all of OpenMP's places. With OMP_PROC_BIND or OMP_PLACES
/// set, the OpenMP library that oneDNN loads pins the main thread to the first place before main() begins.
void unpinThread();

} // namespace alignscope
