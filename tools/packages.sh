#!/bin/sh
# usage: packages.sh check|install GROUP...
# Finds what the groups need and this system lacks. `check` names it and fails; `install` gets it
# with apt. Each need is tried rather than looked up, so a copy from any source will do.
# shellcheck disable=SC2317 # the table calls the tests by name
set -eu

# Group, Debian package, and the test that it is there.
NEEDS="
build   gcc                 compiler
build   libc6-dev           header stdio.h
build   libyaml-dev         header yaml.h
build   libyajl-dev         header yajl/yajl_gen.h
build   libiberty-dev       header libiberty/demangle.h
build   libzstd-dev         header zstd.h
build   liblz4-dev          header lz4.h
grammar flex                program flex
grammar bison               program bison
test    check               header check.h
test    pkg-config          program pkg-config
test    git                 program git
test    jq                  program jq
test    python3             python sys
test    python3-yaml        python yaml
test    python3-jsonschema  python jsonschema
lint    clang-format        program clang-format
lint    clang-tidy          program clang-tidy
lint    shellcheck          program shellcheck
lint    flake8              program flake8
lint    mypy                program mypy
lint    python3-typeshed    debian python3-typeshed
lint    eslint              program eslint
lint    mandoc              program mandoc
bench   git                 program git
bench   python3             python sys
bench   time                program /usr/bin/time
windows gcc-mingw-w64-x86-64-win32 program x86_64-w64-mingw32-gcc
windows dpkg-dev            program dpkg-source
windows zip                 program zip
wine    wine64              program /usr/lib/wine/wine64
wine    wine64-preloader    program /usr/lib/wine/wine64-preloader
web     emscripten          program emcc
web     dpkg-dev            program dpkg-source
web     python3             python sys
ci      git                 program git
ci      clang               program clang
ci      cmake               program cmake
ci      ninja-build         program ninja
ci      meson               program meson
ci      bear                program bear
ci      git-lfs             program git-lfs
ci      chromium            program chromium
ci      firefox-esr         program firefox-esr
ci      dpkg-dev            program dpkg-shlibdeps
ci      python3-venv        python ensurepip
ci      python3-nbclient    python nbclient
ci      python3-ipykernel   python ipykernel
"

program() { command -v "$1"; }
compiler() { ${CC:-cc} --version; }
python() { "${PYTHON:-/usr/bin/python3}" -c "import $1"; }
debian() { ! program dpkg-query || dpkg-query -Wf '${Status}' "$1" | grep 'ok installed'; }
# shellcheck disable=SC2086 # the flags are lists of words
header() { echo "#include <$1>" | ${CC:-cc} ${CPPFLAGS:-} ${CFLAGS:-} -E -; }

missing_from() {
    echo "$NEEDS" | while read -r group package test subject; do
        case " $* " in
        *" ${group:-none} "*) "$test" "$subject" </dev/null >/dev/null 2>&1 || echo "$package" ;;
        esac
    done | sort -u | xargs
}

install_with_apt() {
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    echo "Installing missing packages with ${as_root:+sudo }apt-get: $*"
    $as_root apt-get -qq update || echo "Going on with the package lists at hand."
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "$@"
}

can_install() {
    program apt-get && { [ "$(id -u)" = 0 ] || program sudo; }
}

action=$1
shift
missing=$(missing_from "$@")
if [ -n "$missing" ] && [ "$action" = install ] && can_install >/dev/null; then
    # shellcheck disable=SC2086 # one word for each package
    install_with_apt $missing
    missing=$(missing_from "$@")
fi
[ -n "$missing" ] || exit 0
if program apt-get >/dev/null; then
    echo "Packages are missing. As root, run: apt-get install $missing" >&2
else
    echo "Packages are missing. Install your system's equivalents of Debian's: $missing" >&2
fi
exit 1
