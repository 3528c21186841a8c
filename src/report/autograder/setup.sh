#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
source=${AUTOGRADER:-/autograder}/source

# Add here whatever else your students' programs need.
packages=(gcc g++ python3 default-jdk-headless rustc patchelf)
export DEBIAN_FRONTEND=noninteractive
apt-get update -q
apt-get install -qy --no-install-recommends "${packages[@]}"

chmod -R go-rwx "$source"
chmod u+x "$source/grader"
# A grader built on a newer Linux than this image runs with the C library that it brought along.
if ! "$source/grader" --version 2>/dev/null; then
    loader=$(echo "$source"/lib/ld-*)
    chmod u+x "$loader"
    patchelf --set-interpreter "$loader" "$source/grader"
    patchelf --force-rpath --set-rpath "$source/lib" "$source/grader"
    "$source/grader" --version
fi
