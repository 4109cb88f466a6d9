#!/bin/bash
# Runs each scorer, and fails if any misses a target. Says which it skips for want of a CUDA tool.
# usage: scores.sh PTXDIFF
set -u
program=$(realpath "$1")
cd "$(dirname "$0")" || exit 2
passed=0 failed=() skipped=()

# usage: score NAME "TOOL..." SCORER [ARGUMENT...]
score() {
    local name=$1 tools=$2 scorer=$3 tool
    shift 3
    for tool in $tools; do
        if ! command -v "$tool" >/dev/null; then
            skipped+=("$name, which needs $tool")
            return
        fi
    done
    echo "-- $name"
    if "${PYTHON:-python3}" -B "$scorer" "$program" "$@"; then
        passed=$((passed + 1))
    else
        failed+=("$name")
    fi
}

score pairs "" ../tools/score.py pairs/cases
score faults ptxas score_faults.py
score slowdowns ptxas score_slowdowns.py
for truth in tuned/*/truth.json; do
    score "${truth%/*}" ptxas score_tuned.py "${truth%/*}"
done
score edits nvcc score_edits.py
for cases in trials/*.yaml; do
    area=$(basename "$cases" .yaml) tools="nvcc git cmake"
    [ "$area" != machine ] || tools+=" nvdisasm cuobjdump"
    score "trials/$area" "$tools" score_trials.py trials "$area"
done

for name in "${skipped[@]}"; do echo "Skipped $name."; done
for name in "${failed[@]}"; do echo "Failed: $name."; done
echo "Scores: $passed passed, ${#failed[@]} failed, ${#skipped[@]} skipped."
[ ${#failed[@]} -eq 0 ]
