// Timed requests name words within an aligned 128-byte segment, the width of a GPU's data path. Caches have
// lines and sectors of any size. This converts between the two.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "base/bits.hpp"
#include "base/units.hpp"
#include "cache/cache_config.hpp"

namespace warpline {

inline constexpr unsigned segment_bytes = 128, word_bytes = 4, segment_words = segment_bytes / word_bytes;
inline constexpr unsigned sector_bytes = 32;  // the unit of NVIDIA's counters and of the crossbar's payload

using WordMask = std::uint32_t;
__extension__ using ByteMask = unsigned __int128;

constexpr Address segment_of(Address address) { return address & ~Address{segment_bytes - 1}; }

// A table, since compilers branch on a 128-bit shift.
inline constexpr auto bytes_below = [] {
  std::array<ByteMask, segment_bytes + 1> below{};
  for (unsigned end = 0; end < segment_bytes; ++end) below[end + 1] = below[end] << 1 | 1;
  return below;
}();

// `count` bytes from `first`; 0 < count <= 128 - first.
constexpr ByteMask byte_run(unsigned first, unsigned count) {
  return bytes_below[first + count] ^ bytes_below[first];
}

constexpr unsigned count_bytes(ByteMask bytes) {
  return count_bits(static_cast<std::uint64_t>(bytes)) + count_bits(static_cast<std::uint64_t>(bytes >> 64));
}

// One bit for each 32-byte sector that `words` touches.
constexpr std::uint32_t sectors_touched(WordMask words) {
  const std::uint32_t tops = (((words & 0x7f7f7f7f) + 0x7f7f7f7f) | words) & 0x80808080;
  return tops * 0x00204081 >> 28;
}

constexpr WordMask words_of_sectors(std::uint32_t sectors) {
  return (sectors * 0x00204081 & 0x01010101) * 0xff;
}

// Calls `visit(n, its words)` for each aligned run of `run_words` (a power of two) that `words` touches.
template <class Visit>
constexpr void for_each_run(WordMask words, unsigned run_words, Visit visit) {
  while (words != 0) {
    const unsigned first = first_bit(words) & ~(run_words - 1);
    const WordMask run = bit_run(first, run_words);
    visit(first >> first_bit(run_words), words & run);
    words &= ~run;
  }
}

constexpr ByteMask bytes_of(WordMask words) {
  const auto spread = [](std::uint64_t half) {
    half = (half | half << 24) & 0x000000ff000000ff;
    half = (half | half << 12) & 0x000f000f000f000f;
    half = (half | half << 6) & 0x0303030303030303;
    return ((half | half << 3) & 0x1111111111111111) * 0xf;
  };
  return ByteMask{spread(words >> 16)} << 64 | spread(words & 0xffff);
}

// Those of `bytes` that lie between the lowest and the highest of `words`.
constexpr ByteMask clip(ByteMask bytes, WordMask words) {
  const unsigned first = first_bit(words);
  return bytes &
         byte_run(first * word_bytes, (static_cast<unsigned>(std::bit_width(words)) - first) * word_bytes);
}

class LineLayout {
 public:
  explicit LineLayout(const CacheConfig& config)
      : line_(config.line),
        sector_shift_(lowest_bit(config.sector_bytes())),
        line_words_(std::min(config.line, segment_bytes) / word_bytes),
        sector_words_(std::min(config.sector_bytes(), segment_bytes) / word_bytes),
        usual_(config.line == segment_bytes && config.sector_bytes() == sector_bytes) {}

  // Those of `words` that share a line with the lowest.
  WordMask first_line(WordMask words) const {
    return words & bit_run(first_bit(words) & ~(line_words_ - 1), line_words_);
  }
  Address line_of(Address segment, WordMask words) const {
    return first_byte(segment, words) & ~Address{line_ - 1};
  }

  // `words` must lie in one line.
  SectorMask sectors(Address segment, WordMask words) const {
    if (usual_) return sectors_touched(words);
    SectorMask touched = 0;
    for_each_run(words, sector_words_, [&](unsigned, WordMask run) { touched |= sector_bit(segment, run); });
    return touched;
  }

  // The sectors, among those of `words`, that `bytes` covers entirely.
  SectorMask whole_sectors(Address segment, WordMask words, ByteMask bytes) const {
    if ((1U << sector_shift_) > segment_bytes) return 0;
    if (bytes == ~ByteMask{0}) return sectors(segment, words);
    SectorMask whole = 0;
    const unsigned size = sector_words_ * word_bytes;
    for_each_run(words, sector_words_, [&](unsigned n, WordMask run) {
      if ((byte_run(n * size, size) & ~bytes) == 0) whole |= sector_bit(segment, run);
    });
    return whole;
  }

  // Calls `visit(segment, words)` for each segment that holds some of a line's `sectors`.
  template <class Visit>
  void for_each_segment(Address line, SectorMask sectors, Visit visit) const {
    if (usual_) return sectors == 0 ? void() : visit(line, words_of_sectors(sectors));
    Address segment = 0;
    WordMask words = 0;
    for_each_bit(sectors, [&](unsigned sector) {
      for (Address offset = 0; offset >> sector_shift_ == 0; offset += segment_bytes) {
        const Address at = line + (Address{sector} << sector_shift_) + offset;
        if (words != 0 && segment_of(at) != segment) visit(segment, std::exchange(words, 0));
        segment = segment_of(at);
        words |= bit_run(at % segment_bytes / word_bytes, sector_words_);
      }
    });
    if (words != 0) visit(segment, words);
  }

  Bytes bytes_in(SectorMask sectors) const { return Bytes{count_bits(sectors)} << sector_shift_; }

  static Address first_byte(Address segment, WordMask words) {
    return segment + Address{first_bit(words)} * word_bytes;
  }

  SectorMask sector_bit(Address segment, WordMask words) const {
    return SectorMask{1} << ((first_byte(segment, words) & (line_ - 1)) >> sector_shift_);
  }

 private:
  std::uint32_t line_;
  unsigned sector_shift_, line_words_, sector_words_;  // the word counts stop at a segment's
  bool usual_;                                         // four 32-byte sectors, which have quick answers
};

}  // namespace warpline
