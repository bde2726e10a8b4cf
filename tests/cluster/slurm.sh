#!/bin/sh
# Runs a sweep's job array on a Slurm of one node, and compares the merged result with an unsharded run.
# It needs root and Debian's slurm-wlm, munge and iproute2. The daemons get a network of their own with only loopback
# in it, and processes of their own, so they end with this script.
set -eu
[ "${1:-}" = inside ] || exec unshare --net --pid --fork --mount-proc "$0" inside
root=$(cd "$(dirname "$0")/../.." && pwd)
cli=${ALIGNSCOPE_BIN:-$root/build/bin}/alignscope-cli
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"
ip link set lo up
# Slurm looks addresses up with AI_ADDRCONFIG, for which 127.0.0.1 alone does not count.
ip address add 127.0.0.2/8 dev lo

node=$(hostname -s)
cat >slurm.conf <<END
ClusterName=trial
SlurmctldHost=$node(127.0.0.1)
AuthInfo=socket=$work/munge.socket
SlurmUser=root
StateSaveLocation=$work
SlurmdSpoolDir=$work
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
SlurmdParameters=config_overrides
SelectType=select/cons_tres
NodeName=$node NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES
END
export SLURM_CONF="$work/slurm.conf"
mungekey --keyfile munge.key
munged --force --key-file "$work/munge.key" --socket "$work/munge.socket" --pid-file "$work/munge.pid" \
    --log-file "$work/munge.log" --seed-file "$work/munge.seed"
slurmctld -D >slurmctld.log 2>&1 &
slurmd -D >slurmd.log 2>&1 &

cells=$root/resources/cells
cat >spec.json <<END
{"source": "$cells/atac.csv", "target": "$cells/rna.csv", "pairs": "$cells/train.txt",
 "method": "least-squares", "grid": {"ridge": [0, 0.1, 1], "first-pairs": [100, 150]}, "rank": "validation"}
END
"$cli" sweep spec.json -o whole --quiet >/dev/null
"$cli" sweep spec.json -o "it's sharded" --jobs slurm --shards 3 --quiet >/dev/null
timeout 180 sbatch --wait --chdir="$work/it's sharded" "it's sharded/sweep.slurm" || { tail slurmctld.log slurmd.log; exit 1; }
"$cli" sweep spec.json -o "it's sharded" --merge --quiet
ls "it's sharded"/slurm-*_3.out >/dev/null
cmp whole/results.csv "it's sharded/results.csv"
echo "Slurm's shards, merged, equal the unsharded sweep."
