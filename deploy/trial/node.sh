#!/usr/bin/env bash
# Makes a one-node cluster, runs a command with its KUBECONFIG, and removes the cluster:
#
#   deploy/trial/node.sh IMAGES COMMAND...
#
# IMAGES is the folder that images.sh filled. It needs root and cgroup v1. The node has namespaces of its own, with no link
# to any network, and its cgroups lie under the caller's, whose limits therefore hold.
set -euo pipefail

if [[ ! -e /sys/fs/cgroup/memory/memory.limit_in_bytes ]]; then
    echo "This node needs cgroup v1. Use kind instead: see docs/deployment.md." >&2
    exit 1
fi

work=$(mktemp --directory --tmpdir evisift-node-XXXXXX)
cgroups=()
remove() {
    trap '' INT TERM
    # The kernel ends every process of a PID namespace with its first, and the mounts and networks go with them.
    [[ -z ${node:-} ]] || { kill -KILL "$node" && wait "$node"; } 2> /dev/null || true
    for cgroup in "${cgroups[@]}"; do
        for _ in {1..60}; do
            find "$cgroup" -depth -type d -delete 2> /dev/null && break
            sleep 1
        done
        [[ ! -e $cgroup ]] || echo "Could not remove $cgroup." >&2
    done
    rm -rf --one-file-system "$work"
}
trap remove EXIT
trap 'exit 130' INT TERM

hierarchies=()
while IFS=: read -r _ hierarchy own; do
    [[ -n $hierarchy ]] || continue
    parent=/sys/fs/cgroup/${hierarchy#name=}$own
    cgroup=$parent/${work##*/}
    mkdir "$cgroup"
    cgroups+=("$cgroup") hierarchies+=("$hierarchy")
    if [[ $hierarchy == cpuset ]]; then
        for file in cpuset.cpus cpuset.mems; do cat "$parent/$file" > "$cgroup/$file"; done
    fi
done < /proc/self/cgroup

(
    for cgroup in "${cgroups[@]}"; do echo "$BASHPID" > "$cgroup/cgroup.procs"; done
    exec unshare --mount --net --uts --ipc --cgroup --pid --mount-proc --kill-child \
        catatonit -- "$(dirname "$0")/node-init.sh" "$work" "${hierarchies[*]}" "$@"
) <&0 &
node=$!
status=0
wait "$node" || status=$?
node=
exit "$status"
