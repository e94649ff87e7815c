# shellcheck shell=bash
# Finds or installs the tools that the scripts need. What is already on PATH comes first; whatever
# is installed goes to the user's cache folder, where other clones find it.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/chancelab
# A tool in the cache is there because the one on PATH was missing or would not do.
export PATH=$cache/conda/bin:$cache/cargo/bin:$PATH

WASM=wasm32-unknown-unknown
RUST_VERSION=1.96.0
TRUNK_VERSION=0.21.14

have() { command -v "$1" >/dev/null; }

say() { printf '\n== %s\n' "$*" >&2; }

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# conda_install PACKAGE...
conda_install() {
  local verb=create
  [[ ! -d $cache/conda/conda-meta ]] || verb=install
  say "Installing $* in $cache/conda"
  micromamba "$verb" --yes --quiet --prefix "$cache/conda" --channel conda-forge "$@"
  hash -r
}

have_wasm_target() {
  have rustc && [[ -d $(rustc --print target-libdir --target "$WASM" 2>/dev/null) ]]
}

need_rust() {
  if have_wasm_target && have trunk; then
    return
  elif have micromamba; then
    conda_install "rust=$RUST_VERSION" "rust-std-$WASM=$RUST_VERSION" "trunk=$TRUNK_VERSION"
  elif have rustup; then
    say "Adding the $WASM target and Trunk"
    have_wasm_target || rustup target add "$WASM"
    # Trunk's locked libdeflate names AVX-512 options that GCC 16 has dropped; these leave them out.
    local without=-DLIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT
    have trunk || CFLAGS="${CFLAGS:-} ${without}_AVX512VNNI ${without}_VPCLMULQDQ" \
      cargo install trunk --version "$TRUNK_VERSION" --locked --root "$cache/cargo"
  else
    fail "Chance Lab is built with Rust 1.95 or later, its $WASM target, and Trunk." \
      "Install rustup (https://rustup.rs) or micromamba, then run this again: it adds the rest."
  fi
}

# The command must be the very version of the crate.
need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version"* ]] || return 0
  say "Installing wasm-bindgen $version in $cache/cargo"
  # Only the crates that go through the wasm need be quick; optimising the others takes minutes.
  local crate settings=(--config profile.dev.debug=false)
  for crate in walrus wasmparser wasm-encoder; do
    settings+=(--config "profile.dev.package.$crate.opt-level=1")
  done
  cargo install wasm-bindgen-cli --version "$version" --bin wasm-bindgen --root "$cache/cargo" \
    --force --debug "${settings[@]}"
  hash -r
}

need_build_tools() {
  need_rust
  need_wasm_bindgen
}

# run_trunk COMMAND ARGUMENT...
run_trunk() {
  # Without micromamba, Trunk downloads wasm-opt itself.
  have wasm-opt || ! have micromamba || conda_install binaryen
  # With wasm-opt at hand Trunk has nothing to download, but its --offline holds for Cargo too.
  if have wasm-opt; then
    cargo fetch --locked
    set -- "$@" --offline
  fi
  # Trunk reads NO_COLOR as true or false, and refuses the usual 1.
  NO_COLOR=$([[ -n ${NO_COLOR:-} ]] && echo true || echo false) exec trunk "$@" --skip-version-check
}
