// Where the chunks of long warps wait: in memory up to a budget, and past it in a temporary file.
// Any thread may use a store.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "base/units.hpp"

namespace warpline {

using Chunk = std::vector<std::uint32_t>;

// With two words of bookkeeping, a chunk fills one page of the file.
inline constexpr std::size_t chunk_words = 1022;

class ChunkStore {
 public:
  using Page = std::uint32_t;

  explicit ChunkStore(Bytes budget = 16 * MiB) : room_(static_cast<std::int64_t>(budget)) {}
  ChunkStore(const ChunkStore&) = delete;
  ChunkStore& operator=(const ChunkStore&) = delete;
  ~ChunkStore();

  // Takes a chunk's share of the budget, if there is room.
  bool admit(const Chunk& chunk);
  void release(const Chunk& chunk) { room_ += cost(chunk); }

  // Each page names the next, so a stream of any length needs to remember only its two ends.
  Page new_page();
  void write(Page page, std::span<const std::uint32_t> words, Page next) const;
  // Frees the page and returns the next.
  Page take(Page page, Chunk& words);
  void free_page(Page page);

 private:
  static std::int64_t cost(const Chunk& chunk);

  std::atomic<std::int64_t> room_;
  std::mutex mutex_;
  int file_ = -1;
  Page pages_ = 0;
  std::vector<Page> free_;
};

}  // namespace warpline
