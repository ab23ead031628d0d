// Lets a baseline's search take turns in an interleaved race, apart from its parsing.
//
// Build with -DBASELINE='"file.cpp"'. It reads a grid, then for each number of calls that follows
// prints the answer and the nanoseconds that they took.
#include <algorithm>
#include <chrono>
#include <iostream>

#define main baseline_main
#include BASELINE
#undef main

int main() {
    baseline_main();
    std::cout.flush();
    for (long calls; std::cin >> calls;) {
        int answer = 0;
        auto start = std::chrono::steady_clock::now();
        for (long call = 0; call < calls; call++) {
            answer = solve();
            asm volatile("" : "+r"(answer) : : "memory");
        }
        std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - start;
        std::cout << answer << ' ' << elapsed.count() << std::endl;
    }
}
