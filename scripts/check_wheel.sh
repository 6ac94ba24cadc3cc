#!/usr/bin/env bash
# Builds the wheel, installs it in a new environment outside the checkout, and builds the sample.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"${PYTHON:-python3}" -m build --outdir "$scratch/dist" "$checkout" >/dev/null
"${PYTHON:-python3}" -m venv "$scratch/venv"
install=("$scratch/venv/bin/pip" install --quiet --no-compile -c "$checkout/constraints.txt")
wheel=$(echo "$scratch"/dist/*.whl)
mkdir "$scratch/project"
cd "$scratch/project"

# Without the local extra, everything but judging must work.
"${install[@]}" "$wheel"
"$scratch/venv/bin/factsite" init
"$scratch/venv/bin/factsite" build --no-verify

"$checkout/scripts/install_cpu_torch.sh" "$scratch/venv/bin/python"
"${install[@]}" "${wheel}[local]"
"$scratch/venv/bin/factsite" build --engine local
for verdict in VERIFIED PARTIALLY UNVERIFIED DISPUTED; do
    grep -rq "data-verdict=\"$verdict\"" site/patterns || {
        echo "The sample's site has no $verdict badge." >&2
        exit 1
    }
done
echo "The wheel builds the sample."
