#include "core/sweep/job_script.h"

#include "core/data/text.h"

namespace alignscope {

std::string jobArrayScript(std::string_view scheduler, const std::vector<std::string> &command, int shards, int threads,
                           const Path &logFolder)
{
    std::string script = "#!/bin/sh\n";
    if (scheduler == "slurm")
        script +=
            concat("#SBATCH --job-name=alignscope\n#SBATCH --array=1-", shards, "\n#SBATCH --cpus-per-task=", threads,
                   "\n#SBATCH --output=slurm-%A_%a.out\n\nshard=$SLURM_ARRAY_TASK_ID\n");
    else if (scheduler == "pbs")
        script += concat("#PBS -N alignscope\n#PBS -J 1-", shards, "\n#PBS -l select=1:ncpus=", threads,
                         "\n#PBS -r y\n#PBS -j oe\n\nshard=$PBS_ARRAY_INDEX\n");
    else
        script += concat("#PBS -N alignscope\n#PBS -t 1-", shards, "\n#PBS -l nodes=1:ppn=", threads,
                         "\n#PBS -j oe\n\nshard=$PBS_ARRAYID\n");

    script += "exec";
    for (const std::string &word : command)
        script += ' ' + shellWord(word);
    return concat(script, " --threads ", threads, " --shard \"$shard/", shards, "\" \\\n    >",
                  shellWord(logFolder.string()), "/\"shard-$shard.log\" 2>&1\n");
}

std::optional<std::string> arraySizeWarning(std::string_view scheduler, int shards)
{
    // A task's index must be below MaxArraySize, and ours count from 1.
    if (scheduler != "slurm" || shards <= 1000)
        return std::nullopt;
    return concat("Slurm refuses an array of ", counted(shards, "task"),
                  " unless its MaxArraySize was raised from the default of 1001: see scontrol show config, or give "
                  "--shards 1000");
}

std::string submitCommand(std::string_view scheduler, const Path &script)
{
    return (scheduler == "slurm" ? concat("sbatch --chdir=", shellWord(script.parent_path().string()), ' ') : "qsub ")
        + shellWord(script.string());
}

} // namespace alignscope
