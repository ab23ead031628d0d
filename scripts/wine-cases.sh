#!/usr/bin/env bash
# What scripts/wine.sh tries, in a folder that holds a copy of the fixtures.
set -euo pipefail
failures=0

# Usage: expect EXIT_CODE PATTERN ARGUMENT...
expect() {
    local code=0
    wine tetrobench.exe "${@:3}" >printed 2>&1 </dev/null || code=$?
    if ((code == $1)) && grep -Eq "$2" printed; then
        echo "ok: ${*:3}"
    else
        echo "FAILED with exit code $code: ${*:3}"
        cat printed
        failures=$((failures + 1))
    fi
}

# Usage: compile NAME, with C++ on stdin
compile() { x86_64-w64-mingw32-g++ -O2 -static -x c++ - -o "$1"; }

right=fixtures/programs/right
wrong=fixtures/programs/wrong
mkdir '내 풀이'
compile '내 풀이/정답.exe' <"$right/unrolled.cpp"
compile typo.exe <"$wrong/table-typo.cpp"
compile spins.exe <<<'int main() { for (volatile int i = 0;; i = 1) {} }'
compile sleeps.exe <<<$'#include <windows.h>\nint main() { Sleep(600000); }'
compile crashes.exe <<<'int main() { return *(volatile int *)8; }'
compile hoards.exe <<<$'#include <cstring>\nchar *volatile p;\nint main() { for (;;) memset(p = new char[1 << 20], 1, 1 << 20); }'
cp "$wrong/no-t.py" '내 풀이/오답.py'
sed 's|readFileSync(0|readFileSync("/dev/stdin"|' "$right/pictures.js" >dev-stdin.js
grep -q /dev/stdin dev-stdin.js
# 64 MB of stack, where Windows gives 1 or 2.
cat "$right/unrolled.cpp" - >'내 풀이/깊은.cpp' <<'CPP'
int dive(int depth) { volatile char frame[1024] = {}; return depth ? dive(depth - 1) + frame[0] : 0; }
int surfaced = dive(1 << 16);
CPP

expect 0 'simd.* fastest' compare
expect 0 '[0-9]+ cases' generate --suite stress --out 시험
expect 0 '^19' solve --show fixtures/cases/sample-1.in
expect 0 '^[0-9]+' solve 시험/200-wraps-at-every-edge-500x500.in
expect 2 '없는.txt' solve 없는.txt
expect 0 '^AC' judge --cases 시험 '내 풀이/정답.exe'
expect 0 '정답.exe' compare --solver none --runs 6 --program '내 풀이/정답.exe'
expect 1 'missing-shape' judge typo.exe
expect 1 '^TLE' judge --time-limit 1 spins.exe
expect 1 '^TLE' judge --time-limit 1 sleeps.exe
expect 1 '^RE.*STATUS_ACCESS_VIOLATION' judge crashes.exe
expect 1 '^MLE' judge --memory-limit 64 hoards.exe
expect 1 'ㅗ 모양' judge --messages ko '내 풀이/오답.py'
expect 1 'opens-file' judge "$wrong/reads-own-file.py"
expect 0 '^AC' judge --cases fixtures/cases "$right/pictures.py"
expect 0 '^AC' judge dev-stdin.js
expect 0 '^AC' judge --cases fixtures/cases '내 풀이/깊은.cpp'
expect 0 '^AC' judge --cases fixtures/cases "$right/pictures.c"
for function in per-shape.c globals.cpp; do
    expect 0 "^$function +#.* #" compare --solver table --size 200 --runs 6 --function "fixtures/functions/$function"
done
expect 0 '^table.py +#' compare --solver table --size 30 --runs 6 --function fixtures/functions/table.py
((failures == 0))
