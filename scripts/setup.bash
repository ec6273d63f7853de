# Sourced by the other scripts: finds or installs what they need, and builds a preset.
# Everything here writes to standard error, so that standard output holds results alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034  # The scripts that source this file read both lists.
build_packages=(g++ cmake ninja-build libtbb-dev libhwy-dev libcli11-dev libfmt-dev libspdlog-dev
    nlohmann-json3-dev)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev jq python3)

say() { printf 'nqueens: %s\n' "$*" >&2; }

# Installs those of the named Debian packages that are missing. Without apt, in a conda environment
# or with NQUEENS_NO_INSTALL set it installs nothing, and the build names what it cannot find.
need_packages() {
    needed="$*"
    if [[ -n ${NQUEENS_NO_INSTALL-} || -x ${CONDA_PREFIX-/nonexistent}/bin/cmake ]] ||
        ! command -v apt-get >/dev/null; then
        return 0
    fi
    local package installed missing=() as_root=()
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null) || true
    for package; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            say "missing Debian packages: ${missing[*]}"
            say "install them as root, or build with conda-forge (see docs/install.md)"
            exit 5
        fi
        as_root=(sudo)
    fi
    say "installing Debian packages${as_root[*]:+ with sudo}: ${missing[*]}"
    "${as_root[@]}" apt-get update -qq >&2 </dev/null || say "could not refresh the package lists"
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null; then
        say "could not install them; docs/install.md has other ways to build"
        exit 5
    fi
}

configure() {
    local preset=$1 tool
    shift
    for tool in cmake ninja; do
        command -v "$tool" >/dev/null || say "$tool is missing"
    done
    if ! cmake -S "$root" --preset "$preset" --log-level=WARNING "$@" >&2 </dev/null; then
        say "could not configure the build; by their Debian names it needs: $needed"
        exit 5
    fi
}

build() {
    local directory=$root/build/$1
    [[ -f $directory/build.ninja ]] || configure "$1"
    # Ninja is silent unless there is work to do.
    if ! cmake --build "$directory" "${@:2}" </dev/null 2>&1 |
        sed -u -e '/Re-checking globbed directories/d' -e '/^ninja: no work to do/d' >&2; then
        say "the build failed"
        exit 5
    fi
}
