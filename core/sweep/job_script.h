#pragma once

#include "core/io/streams/files.h"

namespace alignscope {

/// A job array for Slurm, PBS Pro or TORQUE ("slurm", "pbs", "torque"), whose task I runs `command --shard I/shards`.
/// Users' text reaches only the script's body, quoted, and none of its directives.
std::string jobArrayScript(std::string_view scheduler, const std::vector<std::string> &command, int shards, int threads,
                           const Path &logFolder);

/// The command that hands such a script to its scheduler.
std::string submitCommand(std::string_view scheduler, const Path &script);

} // namespace alignscope
