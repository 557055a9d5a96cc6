#include "cli/heap.hpp"

#include <cstdint>
#include <cstdlib>

#include <malloc.h>
#include <sys/mman.h>

#include "base/units.hpp"

namespace warpline {

void use_huge_pages() {
  constexpr Bytes huge_page = 2 * MiB;
  constexpr int reserve = 128 * MiB;
  // NOLINTBEGIN(concurrency-mt-unsafe)
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, 32 * MiB);
  mallopt(M_TOP_PAD, reserve);
  mallopt(M_TRIM_THRESHOLD, 2 * reserve);
  // NOLINTEND(concurrency-mt-unsafe)

  // Two blocks that are never touched. The first makes the heap grow, and the second fills it up to a
  // boundary beyond which nothing has been written: a range that has one small page cannot become a huge one.
  constexpr Bytes spare = 256 * KiB;
  static char* const first = static_cast<char*>(std::malloc(spare));
  if (first == nullptr) return;
  const auto address = reinterpret_cast<std::uintptr_t>(first);
  const Bytes to_boundary = round_up(address + 2 * spare, huge_page) - address;
  madvise(first + to_boundary, reserve - 2 * huge_page, MADV_HUGEPAGE);
  [[maybe_unused]] static void* volatile const second = std::malloc(to_boundary - spare);
}

}  // namespace warpline
