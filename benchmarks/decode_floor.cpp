// Reads a trace to its last record and simulates nothing: the least time that `warpline run` could take.
#include <cstdio>
#include <exception>
#include <span>

#include "trace/trace_reader.hpp"

int main(int argc, char** argv) try {
  const std::span arguments(argv, static_cast<std::size_t>(argc));
  if (arguments.size() != 2) {
    std::fputs("usage: decode_floor TRACE\n", stderr);
    return 2;
  }
  const auto trace = warpline::open_trace(arguments[1]);
  unsigned long long words = 0;
  while (trace->next_command()) {
    while (auto block = trace->next_block()) {
      for (warpline::WarpStream& warp : block->warps) {
        for (auto chunk = warp.next_chunk(); !chunk.empty(); chunk = warp.next_chunk()) words += chunk.size();
      }
    }
  }
  std::printf("%llu\n", words);
} catch (const std::exception& error) {
  std::fprintf(stderr, "decode_floor: %s\n", error.what());
  return 1;
}
