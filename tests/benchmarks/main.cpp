// usage: woodgrain_benchmarks [Google Benchmark's flags] [ROM...]
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <fstream>
#include <iterator>
#include <span>

#include "tests/benchmarks/benchmarks.h"

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    woodgrain::emu::register_built_in_frame_benchmarks();
    for (const char* path : std::span(argv + 1, argv + argc)) {
        std::ifstream file(path, std::ios::binary);
        if (!file) {
            fmt::print(stderr, "{}: error: cannot read this ROM\n", path);
            return 1;
        }
        woodgrain::emu::register_frame_benchmarks(path, {std::istreambuf_iterator<char>(file), {}});
    }
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
