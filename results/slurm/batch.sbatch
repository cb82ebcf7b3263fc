#!/bin/bash
# Runs one shard of "oja batch" in each task of a job array. The arguments are a folder for the shards' results, then
# those of the batch. The array must count from 1 without gaps. Submitted again, it does only what is missing.
#
#   job=$(sbatch --parsable --array=1-8 batch.sbatch shards experiment.json)
#   sbatch --dependency=afterany:$job --wrap 'oja merge shards/*.csv --out results.csv'
#
#SBATCH --job-name=oja
#SBATCH --array=1-4
#SBATCH --cpus-per-task=1
#SBATCH --time=1:00:00
#SBATCH --requeue
set -euo pipefail

folder=${1:?name a folder for the shards, then the arguments of oja batch}
shift
mkdir -p "$folder"
exec oja batch "$@" \
  --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
  --out "$folder/shard-$SLURM_ARRAY_TASK_ID.csv"
