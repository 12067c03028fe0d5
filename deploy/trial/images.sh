#!/usr/bin/env bash
# Builds the trial's images as archives in a folder, from Debian's and PyPI's packages and with no image registry:
#
#   deploy/trial/images.sh IMAGES [CHECKOUT_OF_AN_EARLIER_RELEASE]
#
# It needs root, on Debian 12. Run again, it builds only evisift's own.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
images=$(realpath --canonicalize-missing "$1") earlier=${2:-}
authorities=/etc/ssl/certs/ca-certificates.crt
work=$(mktemp --directory --tmpdir evisift-images-XXXXXX)
trap 'rm -rf --one-file-system "$work"' EXIT

# Its mounts end with each command.
store() {
    unshare --mount buildah --root="$work/store" --runroot="$work/run" --storage-driver=overlay "$@"
}

build() {
    store build --isolation=chroot --pull-never --tag="localhost/$1" "${@:2}"
}

save() {
    build "$@"
    store push --quiet "localhost/$1" "docker-archive:$work/image.tar:localhost/$1"
    mv "$work/image.tar" "$images/${1/:/-}.tar"
}

# The host's authorities let pip reach an index that has a private one.
save_evisift() {
    save "evisift:$1" --build-arg=BASE=localhost/base --volume="$authorities:$authorities:ro" --file="$2/deploy/Dockerfile" "$2"
}

mkdir -p "$images/parts"
cp "$(realpath "$(command -v catatonit)")" "$images/parts/pause"
if [[ ! -e $images/parts/debian.tar ]]; then
    unshare --mount mmdebstrap --variant=apt --include=python3,python3-venv,python3-pip,passwd bookworm "$work/debian.tar"
    mv "$work/debian.tar" "$images/parts"
fi
build base --target=base --file="$here/Dockerfile" "$images/parts"
for name in pause postgres; do
    [[ -e $images/$name-trial.tar ]] || save "$name:trial" --target="$name" --file="$here/Dockerfile" "$images/parts"
done
[[ -z $earlier ]] || save_evisift earlier "$(realpath "$earlier")"
save_evisift trial "$(realpath "$here/../..")"
