// Asks the host to start loading memory that will soon be needed.
#pragma once

namespace warpline {

inline void warm_up(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");  // GCC drops calls and loops that do nothing but prefetch
}

}  // namespace warpline
