#!/usr/bin/env bash
# Installs the pinned CPU build of PyTorch for the given Python. On Linux, PyPI's build is the
# CUDA one, of several gigabytes; on other systems it is already small, and this does nothing.
set -euo pipefail

pip=("$1" -m pip --quiet --disable-pip-version-check)
wanted="$(grep '^torch==' "$(dirname "$0")/../constraints.txt")+cpu"

[ "$(uname -s)" = Linux ] || exit 0
"${pip[@]}" show torch 2>/dev/null ||
    "${pip[@]}" install --no-deps "$wanted" 2>/dev/null ||
    "${pip[@]}" install --no-deps "$wanted" --index-url https://download.pytorch.org/whl/cpu
