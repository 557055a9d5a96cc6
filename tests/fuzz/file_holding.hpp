// Gives a fuzzer's bytes to a reader that takes a path.
#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

#include <sys/mman.h>
#include <unistd.h>

namespace warpline {

// One file in memory, which each call overwrites.
inline std::string file_holding(std::string_view text) {
  static const int file = memfd_create("input", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, text.data(), text.size(), 0) != std::ssize(text)) std::abort();
  return "/proc/self/fd/" + std::to_string(file);
}

}  // namespace warpline
