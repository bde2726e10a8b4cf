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
                   "\n#SBATCH --output=/dev/null\n\nshard=$SLURM_ARRAY_TASK_ID\n");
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

std::string submitCommand(std::string_view scheduler, const Path &script)
{
    return (scheduler == "slurm" ? "sbatch " : "qsub ") + shellWord(script.string());
}

} // namespace alignscope
