# shellcheck shell=bash
# Sourced by the other scripts. It changes to the root of the checkout and defines the `need_*` functions,
# each of which installs something on Debian or Ubuntu if it is missing and puts it on PATH.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

readonly llvm_version=22
readonly wasm_target=wasm32-unknown-unknown
readonly other_platforms=(aarch64-apple-darwin x86_64-pc-windows-msvc)
readonly cache_dir="${XDG_CACHE_HOME:-$HOME/.cache}/carbon-analyzer"
target_dir="$(realpath -m "${CARGO_TARGET_DIR:-target}")"
# What another Rust than the user's may build is kept apart.
cross_dir="$target_dir/cross"
apt_lists_are_fresh=false

step() { printf '\n== %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 2
}

has() { command -v "$1" >/dev/null; }

is_linux() { [[ $OSTYPE == linux* ]]; }

# manifest_value KEY: the version, the repository's address and the like stand only in the root's Cargo.toml.
manifest_value() { sed -n "s/^$1 = \"\(.*\)\".*/\1/p" Cargo.toml; }

# version_at_least MINIMUM ACTUAL
version_at_least() { printf '%s\n' "$1" "$2" | sort --version-sort --check=quiet; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    fail "this needs root, and sudo is not installed: $*"
  fi
}

apt_get() { as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@"; }

refresh_apt_lists() {
  if ! $apt_lists_are_fresh; then
    apt_get update
    apt_lists_are_fresh=true
  fi
}

is_installed() { [[ "$(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null)" == installed* ]]; }

apt_offers() {
  refresh_apt_lists
  [[ "$(apt-cache show "$1" 2>/dev/null)" == *"Filename: "* ]]
}

need_packages() {
  has apt-get || fail "these scripts need Debian or Ubuntu; elsewhere, install the equivalents of: $*"
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  if ((${#missing[@]} > 0)); then
    step "Installing ${missing[*]}"
    refresh_apt_lists
    apt_get install --yes --no-install-recommends "${missing[@]}"
  fi
}

need_downloader() { need_packages ca-certificates curl; }

download() { curl --proto '=https' --tlsv1.2 --fail --silent --show-error --location "$@"; }

# Follows https://apt.llvm.org, with the key trusted for that repository alone.
add_llvm_repository() {
  local codename key signing_key=/etc/apt/keyrings/apt.llvm.org.asc
  # shellcheck source=/dev/null
  codename="$(source /etc/os-release && echo "${UBUNTU_CODENAME:-${VERSION_CODENAME:-}}")"
  need_downloader
  step "Adding apt.llvm.org, as this distribution has no LLVM $llvm_version"
  local url="https://apt.llvm.org/$codename" suite="llvm-toolchain-$codename-$llvm_version"
  # A source that doesn't exist would break every later `apt-get update`.
  download --output /dev/null "$url/dists/$suite/Release" ||
    fail "found no LLVM $llvm_version for \`$codename\` at apt.llvm.org; install llvm-$llvm_version-dev by hand"
  key="$(download https://apt.llvm.org/llvm-snapshot.gpg.key)"
  as_root install -D --mode=644 /dev/stdin "$signing_key" <<<"$key"
  as_root install --mode=644 /dev/stdin "/etc/apt/sources.list.d/llvm-$llvm_version.list" \
    <<<"deb [signed-by=$signing_key] $url/ $suite main"
  apt_lists_are_fresh=false
}

need_llvm() {
  local headers="llvm-$llvm_version-dev"
  if has apt-get && ! is_installed "$headers" && ! apt_offers "$headers"; then
    add_llvm_repository
  fi
  need_packages "$headers" "llvm-$llvm_version" "lld-$llvm_version" "libclang-$llvm_version-dev" \
    "libc++-$llvm_version-dev" "clang-$llvm_version"
}

need_rust() {
  local minimum current
  minimum="$(manifest_value rust-version)"
  has rustup || PATH="${CARGO_HOME:-$HOME/.cargo}/bin:$PATH"
  current="$(rustc --version 2>/dev/null | cut -d ' ' -f 2)" || current=0
  if has cargo && version_at_least "$minimum" "$current"; then
    return
  fi
  step "Installing Rust $minimum"
  if has rustup; then
    rustup toolchain install "$minimum" --profile minimal --no-self-update
  else
    need_downloader
    download https://sh.rustup.rs | sh -s -- -y --no-modify-path --profile minimal --default-toolchain "$minimum"
    hash -r
  fi
  # The user's default toolchain stays as it is.
  export RUSTUP_TOOLCHAIN="$minimum"
}

need_rust_linters() {
  if ! cargo fmt --version &>/dev/null || ! cargo clippy --version &>/dev/null; then
    has rustup || fail "rustfmt or clippy is missing; install both in the way that you installed Rust"
    rustup component add rustfmt clippy
  fi
}

# Its package is named by a version, and each release of a distribution offers other ones.
need_riscv_cpp_library() {
  local version
  compgen -G '/usr/lib/gcc-cross/riscv64-linux-gnu/*/libstdc++.a' >/dev/null && return
  for version in 15 14 13; do
    if has apt-get && apt_offers "libstdc++-$version-dev-riscv64-cross"; then
      need_packages "libstdc++-$version-dev-riscv64-cross"
      return
    fi
  done
  need_packages libstdc++-12-dev-riscv64-cross
}

# All that it takes to build the workspace and to run programs on the host and on RISC-V.
need_build_tools() {
  need_llvm
  # llvm-sys links with libstdc++, whose development files come with g++.
  # The RISC-V gcc brings libgcc, which has the soft-float routines.
  # C++ is read for RISC-V with the headers of its own C library.
  need_packages gcc g++ libc6-dev qemu-user gcc-riscv64-unknown-elf libc6-dev-riscv64-cross
  need_riscv_cpp_library
  need_rust
}

# build_programs PROFILE: builds the server and its LLVM worker.
build_programs() {
  step "Building"
  cargo build --locked --package carbon-analyzer --package carbon-analyzer-llvm --profile "$1"
}

# build_programs_to_ship PROFILE: sets `shipped` to their paths. On Linux there is a worker, with LLVM inside.
# shellcheck disable=SC2034 # Read by the scripts that source this file.
build_programs_to_ship() {
  local folder="$target_dir/${1/#dev/debug}" worker=()
  shipped=("$folder/carbon-analyzer")
  if is_linux; then
    need_llvm
    need_packages g++ binutils "libpolly-$llvm_version-dev" zlib1g-dev libzstd-dev libxml2-dev libz3-dev
    worker=(--package carbon-analyzer-llvm --no-default-features --features carbon-analyzer-llvm/static)
    shipped+=("$folder/carbon-analyzer-llvm")
  elif [[ $OSTYPE != darwin* ]]; then
    shipped=("$folder/carbon-analyzer.exe")
  fi
  need_rust
  step "Building"
  cargo build --locked --package carbon-analyzer "${worker[@]}" --profile "$1"
  # The profile of a run can be read only by the LLVM that Rust has.
  if [[ $1 == release ]] && is_linux && [[ "$(rustc -vV)" == *"LLVM version: $llvm_version."* ]]; then
    shipped[0]="$(scripts/build-trained "$folder")"
  fi
}

# copy_stripped PROGRAM... FOLDER. On Windows, the symbols are in a file of their own.
copy_stripped() { if is_linux || [[ $OSTYPE == darwin* ]]; then install -s "$@"; else cp "$@"; fi; }

# copy_licences FOLDER: for a package with the programs, of which the worker may have LLVM inside.
copy_licences() {
  local of_llvm="/usr/share/doc/llvm-$llvm_version-dev/copyright"
  cp LICENSE-* "$1"
  [[ ! -e $of_llvm ]] || cp "$of_llvm" "$1/LICENSE-LLVM"
}

# Follows the manual installation in micromamba's documentation, which leaves the shell's profile alone.
need_micromamba() {
  PATH="$PATH:$cache_dir/micromamba/bin"
  has micromamba && return
  need_downloader
  need_packages bzip2
  step "Installing micromamba into $cache_dir"
  mkdir -p "$cache_dir/micromamba"
  download "https://micro.mamba.pm/api/micromamba/linux-$(uname -m | sed 's/x86_64/64/')/latest" |
    tar --extract --bzip2 --directory "$cache_dir/micromamba" bin/micromamba
}

# need_conda_package NAME VERSION [ARGUMENT...]: the arguments go to micromamba. Each has a folder of its own in the cache.
need_conda_package() {
  local prefix="$cache_dir/$1-$2"
  if [[ ! -e "$prefix/.complete" ]]; then
    need_micromamba
    step "Installing $1 $2 into $prefix"
    rm -rf "$prefix"
    micromamba create --yes --quiet --root-prefix "$cache_dir/mamba" --prefix "$prefix" \
      --override-channels --channel conda-forge "$1=$2" "${@:3}"
    touch "$prefix/.complete"
  fi
  PATH="$prefix/bin:$PATH"
}

# need_rust_for TARGET...: puts a Rust that has these standard libraries on PATH: the user's own, or else conda-forge's.
# Call it in a subshell, so that native builds keep the user's.
need_rust_for() {
  has cc || need_packages gcc libc6-dev
  local target is_complete=true
  for target in "$@"; do
    [[ -d "$(rustc --print target-libdir --target "$target" 2>/dev/null)" ]] || is_complete=false
  done
  $is_complete && return
  is_linux || fail "Rust lacks a standard library; run \`rustup target add $*\`"
  # conda-forge has no standard library of 1.95 for wasm32. The dependencies would be a second gcc, of 1 GB.
  local version=1.96 libraries=()
  for target in "$(uname -m)-unknown-linux-gnu" "$wasm_target" "${other_platforms[@]}"; do
    libraries+=("rust-std-$target=$version")
  done
  need_conda_package rust "$version" --no-deps "${libraries[@]}"
}

# Builds the playground in editors/web/dist, and the engine's files in editors/web/out/engine.
build_playground() {
  (
    need_rust_for "$wasm_target"
    step "Building the engine for $wasm_target"
    # This stack is only for what has an address. Calls are on the browser's.
    cargo rustc --locked --package carbon-engine --crate-type cdylib --profile web --target "$wasm_target" \
      --target-dir "$cross_dir" -- -C link-arg=-zstack-size=$((8 << 20))
  )
  need_npm_dependencies editors/web
  node editors/web/build.ts "$cross_dir/$wasm_target/web/carbon_engine.wasm" "$(manifest_value repository)"
}

need_neovim() { need_conda_package nvim 0.12; }

need_node() {
  if ! has node || ! has npm || ! version_at_least v22.18 "$(node --version)"; then
    need_conda_package nodejs 24
  fi
}

# need_npm_dependencies FOLDER
need_npm_dependencies() {
  need_node
  local installed="$1/node_modules/.package-lock.json"
  if [[ ! -e $installed || $1/package-lock.json -nt $installed ]]; then
    step "Installing the dependencies of $1"
    npm --prefix "$1" ci --ignore-scripts --no-audit --no-fund
  fi
}

need_extension_dependencies() { need_npm_dependencies editors/vscode; }

# Exports CHROMIUM, the path of a browser for the tests, unless it is set already.
need_chromium() {
  CHROMIUM="${CHROMIUM:-$(command -v chromium || command -v google-chrome || true)}"
  if [[ -z $CHROMIUM ]] && apt_offers chromium; then
    need_packages chromium
    CHROMIUM="$(command -v chromium)"
  elif [[ -z $CHROMIUM ]]; then
    # Ubuntu has Chromium only as a snap, so take Playwright's build.
    need_extension_dependencies
    (cd editors/vscode && npx playwright-core install --with-deps --no-shell chromium)
    CHROMIUM="$(cd editors/vscode && node --print 'require("playwright-core").chromium.executablePath()')"
  fi
  export CHROMIUM
}
