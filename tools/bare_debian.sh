#!/bin/sh
# usage: bare_debian.sh        (as root, in a git checkout; needs debootstrap)
# Proves the README's two commands on the last commit, in a minimal Debian that has only make.
# The mirror and the release are those that this machine's apt uses.
set -eu
# shellcheck disable=SC2016 # apt expands these
source=$(apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Label: Debian' | sort | head -n 1)
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

# The tests use pipes by name and terminals, which need /proc and /dev/pts. The mounts are private
# to the command, and go when it ends.
inside() {
    env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin unshare --mount chroot "$root" sh -ec \
        'mount -t proc proc /proc; mount -t devpts devpts /dev/pts; exec "$@"' sh "$@"
}

debootstrap --variant=minbase --include=make "${source#* }" "$root" "${source% *}"
cp /etc/hosts "$root/etc/hosts"
git archive --prefix=ptxdiff/ HEAD | tar -xC "$root"

if inside make -C ptxdiff; then
    echo "Plain make should have stopped for want of packages." >&2
    exit 1
fi
inside make -C ptxdiff -j"$(nproc)" demo
inside make -C ptxdiff -j"$(nproc)" test
