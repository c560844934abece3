#!/bin/sh
set -e
cd "$(dirname "$0")"
mkdir -p build
pasmo --alocal routines.asm build/routines.bin build/routines.sym
