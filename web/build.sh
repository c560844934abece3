#!/usr/bin/env bash
# Writes the static site to web/dist/. With --serve, then serves it at http://localhost:8000/.
# Needs Rust with the target wasm32-unknown-unknown, Node.js 20.19 or later, and Python 3.
set -euo pipefail
cd "$(dirname "$0")"
[[ $# == 0 || $* == --serve ]] || { echo "usage: web/build.sh [--serve]" >&2 && exit 2; }

target=wasm32-unknown-unknown
if [[ ! -d $(rustc --print target-libdir --target $target) ]]; then
    command -v rustup >/dev/null || { echo "Rust lacks the target $target, and there is no rustup to add it" >&2 && exit 1; }
    rustup target add $target
fi
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund

for module in player tools; do
    cargo build --locked --profile web --target $target -p zxtower-web --no-default-features --features $module
    cargo run --locked --quiet -p zxtower-web-bindings -- "$(cargo metadata --format-version 1 --no-deps |
        node -p 'JSON.parse(fs.readFileSync(0)).target_directory')/$target/web/zxtower_web.wasm" generated/$module
done
# The page imports each module as an address, not as code.
rm generated/*/core_bg.wasm.d.ts
node scripts/bundle.mjs

[[ $# == 0 ]] || exec node scripts/serve.mjs
