#!/usr/bin/env bash
# Rewrites constraints.txt from the versions installed in .venv.
set -euo pipefail
cd "$(dirname "$0")/.."

{
    echo "# The versions that make installs. Written by scripts/pin.sh."
    # A local label such as +cpu exists for one platform only.
    .venv/bin/python -m pip freeze --exclude-editable | sed 's/+.*//'
} >constraints.txt
