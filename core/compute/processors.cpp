#include "core/compute/processors.h"

#include <omp.h>
#include <sched.h>

#include <cmath>
#include <fstream>
#include <vector>

namespace alignscope {
namespace {

/// Version 2 of control groups has "QUOTA PERIOD" in one file, and version 1 a file for each. "max" or −1 is no quota.
std::optional<double> quotaOfGroup(const std::filesystem::path &group)
{
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
        std::ifstream(group / "cpu.cfs_quota_us") >> quota;
        std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    return quota > 0 && period > 0 ? std::optional(quota / period) : std::nullopt;
}

} // namespace

std::optional<double> processorQuota(const std::filesystem::path &root)
{
    std::optional<double> tightest;
    std::ifstream groups(root / "proc/self/cgroup");
    // Each line is "number:controllers:path". Version 2 names no controllers.
    for (std::string number, controllers, path;
         std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
        if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos)
            continue;
        std::filesystem::path group = root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu");
        for (const std::filesystem::path &part : std::filesystem::path(path)) {
            group /= part.relative_path();
            if (const std::optional<double> quota = quotaOfGroup(group))
                tightest = std::min(*quota, tightest.value_or(*quota));
        }
    }
    return tightest;
}

int usableProcessors()
{
    const int threads = omp_get_max_threads();
    return static_cast<int>(std::min<double>(threads, std::ceil(processorQuota().value_or(threads))));
}

void unpinThread()
{
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    for (int place = 0; place < omp_get_num_places(); ++place) {
        std::vector<int> processors(omp_get_place_num_procs(place));
        omp_get_place_proc_ids(place, processors.data());
        for (const int processor : processors)
            CPU_SET(processor, &allowed);
    }
    if (CPU_COUNT(&allowed) > 0)
        sched_setaffinity(0, sizeof(allowed), &allowed);
}

} // namespace alignscope
