#!/bin/sh
set -e
cd "$(dirname "$0")"
mkdir -p build
zxbc primes.bas --output-format=tap --BASIC --autorun -o build/primes.tap -M build/primes.map
