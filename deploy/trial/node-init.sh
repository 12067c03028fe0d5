#!/usr/bin/env bash
# What node.sh runs inside its namespaces.
set -euo pipefail

if ((PPID != 1)) || [[ $(ip -oneline link show up) ]]; then
    echo "Run node.sh, which gives this script namespaces of its own." >&2
    exit 1
fi

work=$1 hierarchies=$2 images=$3
shift 3
config=$(dirname "$(realpath "$0")")/node
address=10.244.0.1

mount_own_folders() {
    for folder in /var/lib /var/log /run; do
        mkdir -p "$work$folder"
        mount --bind "$work$folder" "$folder"
    done
    mount -t sysfs -o ro sysfs /sys
    mount -t tmpfs tmpfs /sys/fs/cgroup
    for hierarchy in $hierarchies; do
        mount --mkdir -t cgroup -o "${hierarchy/#name=/none,name=}" cgroup "/sys/fs/cgroup/${hierarchy#name=}"
    done
}

# Only the network's settings belong to a namespace. The kubelet either writes six of the others or insists on their values,
# so it is shown plain files in their place.
protect_kernel_settings() {
    mount --bind /proc/sys/net /proc/sys/net
    mount --rbind /proc/sys /proc/sys
    mount -o remount,bind,ro /proc/sys
    for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
        kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
        echo "${setting#*=}" > "/run/${setting//\//.}"
        mount --bind "/run/${setting//\//.}" "/proc/sys/${setting%=*}"
    done
}

make_network() {
    hostname node
    ip link set lo up
    # A bridge would otherwise change its address as pods come and go.
    ip link add cni0 address 02:00:00:00:00:01 type bridge
    ip address add "$address/24" dev cni0
    ip link set cni0 up
}

make_credentials() {
    openssl req -x509 -newkey rsa:2048 -noenc -days 2 -subj /CN=node -addext "subjectAltName=IP:$address,IP:10.96.0.1" \
        -keyout /run/node.key -out /run/node.crt 2> /dev/null
    token=$(openssl rand -hex 24)
    echo "$token,admin,admin,system:masters" > /run/tokens.csv
    export KUBECONFIG=/run/kubeconfig KUBECACHEDIR=/run/kube-cache
    kubectl config set-cluster node --server="https://$address:6443" --certificate-authority=/run/node.crt
    kubectl config set-credentials admin --token="$token"
    kubectl config set-context node --cluster=node --user=admin
    kubectl config use-context node
} > /dev/null

start() {
    "$@" &> "/var/log/$1.log" &
}

wait_for() {
    for _ in {1..180}; do
        "$@" &> /var/log/waiting.log && return
        sleep 1
    done
    tail --lines=15 /var/log/*.log >&2
    echo "The node did not start: \`$*\` keeps failing." >&2
    exit 1
}

add_volumes() {
    kubectl create --filename="$config/storage-class.yaml"
    for number in {1..6}; do
        mkdir -p "/var/lib/volumes/$number"
        sed "s/NUMBER/$number/" "$config/volume.yaml"
    done | kubectl create --filename=-
} > /dev/null

mount_own_folders
protect_kernel_settings
mount --make-rshared /
make_network
make_credentials
cp -r "$config/cni" /run/cni-config

start containerd --config="$config/containerd.toml"
start etcd --data-dir=/var/lib/etcd --unsafe-no-fsync
start kube-apiserver --etcd-servers=http://127.0.0.1:2379 --advertise-address=$address --token-auth-file=/run/tokens.csv \
    --tls-cert-file=/run/node.crt --tls-private-key-file=/run/node.key --service-cluster-ip-range=10.96.0.0/16 \
    --service-account-issuer=https://$address --service-account-key-file=/run/node.key \
    --service-account-signing-key-file=/run/node.key --kubelet-preferred-address-types=InternalIP
wait_for ctr version
for archive in "$images"/*.tar; do
    ctr --namespace=k8s.io images import "$archive" > /dev/null
done
wait_for kubectl get --raw=/readyz

start kube-controller-manager --kubeconfig=$KUBECONFIG --leader-elect=false --secure-port=0 \
    --flex-volume-plugin-dir=/var/lib/kubelet/volume-plugins
start kube-scheduler --kubeconfig=$KUBECONFIG --leader-elect=false --secure-port=0
# Zeros leave the kernel's connection tracking as it is.
start kube-proxy --kubeconfig=$KUBECONFIG --cluster-cidr=10.244.0.0/24 --oom-score-adj=0 --conntrack-max-per-core=0 \
    --conntrack-tcp-timeout-established=0 --conntrack-tcp-timeout-close-wait=0
start kubelet --kubeconfig=$KUBECONFIG --config="$config/kubelet.yaml" --node-ip=$address
start coredns -conf "$config/Corefile"
wait_for kubectl wait --for=condition=Ready node/node --timeout=5s
wait_for kubectl get serviceaccount default
add_volumes

"$@"
