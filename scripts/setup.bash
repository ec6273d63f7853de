# Sourced by the other scripts: finds or installs what they need, and builds a preset.
# Everything here writes to standard error, so that standard output holds results alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034  # The scripts that source this file read these.
build_packages=(g++ cmake ninja-build libtbb-dev libhwy-dev libcli11-dev libfmt-dev libspdlog-dev
    nlohmann-json3-dev opencl-clhpp-headers)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev jq python3 ocl-icd-libopencl1 pocl-opencl-icd)

# shellcheck disable=SC2034
python_packages=(python3-dev pybind11-dev python3-numpy python3-pytest mypy flake8)

say() { printf 'nqueens: %s\n' "$*" >&2; }

# Ends the script if this version of CMake is too old for the presets. Empty means not known.
require_cmake() {
    local least=3.25 version=$1 whose=$2
    [[ -n $version ]] || return 0
    printf '%s\n' "$least" "$version" | sort --version-sort --check=quiet && return 0
    say "the build needs CMake $least or later, and $whose $version; nothing was installed"
    say "on Ubuntu 22.04 and other older systems, build with conda-forge:"
    say "  micromamba create -f scripts/environment.yml && micromamba activate nqueens"
    say "docs/install.md has the details"
    exit 5
}

cmake_on_path() { { cmake --version 2>/dev/null || true; } | sed -n 's/^cmake version //p'; }

cmake_from_apt() { LC_ALL=C apt-cache policy cmake | sed -n 's/^ *Candidate: \([0-9.]\+\).*/\1/p'; }

is_in_conda() { [[ -x ${CONDA_PREFIX-/nonexistent}/bin/cmake ]]; }

# The Python that sees the packages above, which the first on PATH may not.
python_of_packages() { if is_in_conda; then echo "$CONDA_PREFIX/bin/python3"; else echo /usr/bin/python3; fi; }

# Installs those of the named Debian packages that are missing. Without apt, in a conda environment
# or with NQUEENS_NO_INSTALL set it installs nothing, and the build names what it cannot find.
need_packages() {
    needed="$*"
    require_cmake "$(cmake_on_path)" "this is"
    if [[ -n ${NQUEENS_NO_INSTALL-} ]] || is_in_conda || ! command -v apt-get >/dev/null; then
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
    command -v cmake >/dev/null || require_cmake "$(cmake_from_apt)" "apt offers"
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
