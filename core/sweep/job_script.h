#pragma once

#include "core/io/streams/files.h"

namespace alignscope {

/// A job array for Slurm, PBS Pro or TORQUE ("slurm", "pbs", "torque"), whose task I runs `command --shard I/shards`.
/// Users' text reaches only the script's body, quoted, and none of its directives.
std::string jobArrayScript(std::string_view scheduler, const std::vector<std::string> &command, int shards, int threads,
                           const Path &logFolder);

/// If the scheduler, as it is set up by default, refuses so large an array.
std::optional<std::string> arraySizeWarning(std::string_view scheduler, int shards);

/// The command that hands such a script to its scheduler. Slurm's own messages, such as of a time limit, then go to
/// slurm-JOB_TASK.out beside the script.
std::string submitCommand(std::string_view scheduler, const Path &script);

} // namespace alignscope
