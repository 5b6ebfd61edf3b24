#!/usr/bin/env bash
# Runs a command with Mesa's lavapipe, a Vulkan driver that needs no GPU, as WebGPU's only adapter. Debian 12's is too
# old for Dawn, so it comes from conda-forge, once. With SHAPEWISE_GPU=system, the command uses the machine's own GPU.
set -euo pipefail
if [ "${SHAPEWISE_GPU:-}" = system ]; then exec "$@"; fi

driver="${XDG_CACHE_HOME:-$HOME/.cache}/shapewise/lavapipe"
if [ ! -e "$driver/installed" ]; then
  if ! command -v micromamba >/dev/null; then
    echo "The software GPU is installed by micromamba, which is not on the PATH." >&2
    echo "Install micromamba, or set SHAPEWISE_GPU=system to use this machine's GPU." >&2
    exit 1
  fi
  rm -rf "$driver"
  micromamba create --quiet --yes --prefix "$driver" --channel conda-forge mesa-lavapipe libvulkan-loader
  touch "$driver/installed"
fi

VK_ICD_FILENAMES=$(echo "$driver"/share/vulkan/icd.d/lvp_icd*.json)
export VK_ICD_FILENAMES
export LD_LIBRARY_PATH="$driver/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
exec "$@"
