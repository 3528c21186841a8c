#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
source=${AUTOGRADER:-/autograder}/source
tools=${AUTOGRADER:-/autograder}/tools

# Add here whatever else your students' programs need.
packages=(gcc g++ make python3 rustc patchelf)
# Those of the further languages that this problem takes.
[ ! -f "$source/packages.txt" ] || mapfile -t -O "${#packages[@]}" packages <"$source/packages.txt"

export DEBIAN_FRONTEND=noninteractive
apt-get update -q

# Ubuntu's default toolchains are older than most students' (22.04 has Java 11), but it offers
# newer ones under names with a version. This prints the newest name that matches, if any.
newest() {
    { apt-cache pkgnames | grep -Ex "$1" || true; } | sort -V | tail -n 1
}
gxx=$(newest 'g\+\+-[0-9]+')
jdk=$(newest 'openjdk-[0-9]+-jdk-headless')
rustc=$(newest 'rustc-1\.[0-9]+')
python=$(newest 'python3\.[0-9]+')
# Ubuntu builds packages such as python3-numpy only for its default Python.
[[ " ${packages[*]}" != *" python3-"* ]] || python=python3
apt-get install -qy --no-install-recommends "${packages[@]}" \
    "${gxx:=g++}" "${jdk:=default-jdk-headless}" "${rustc:=rustc}" "${python:=python3}"

# run_autograder puts this folder first on the PATH.
install -d -m 755 "$tools"
prefer() {
    [ ! -x "$2" ] || ln -sf "$2" "$tools/$1"
}
prefer gcc "/usr/bin/gcc${gxx#g++}"
prefer g++ "/usr/bin/$gxx"
prefer javac /usr/lib/jvm/java-"${jdk//[^0-9]/}"-openjdk-*/bin/javac
prefer rustc "/usr/bin/$rustc"
prefer python3 "/usr/bin/$python"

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
