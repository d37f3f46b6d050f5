#!/bin/sh
# Builds the strict provider in the given folder. Needs gcc and Debian's libfabric-dev.
# It is not linked against libfabric, so one build loads under any version.
set -eu
mkdir -p "${1:?usage: build.sh FOLDER}"
gcc -std=gnu11 -O2 -g -Wall -Werror -shared -fPIC -fvisibility=hidden -pthread -Wl,-z,defs \
	-o "$1/libstrict-fi.so" "$(dirname "$0")"/testdata/provider/*.c
