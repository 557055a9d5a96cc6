// Turns one warp instruction's addresses into requests: one for each segment that each group of lanes
// touches.
#pragma once

#include <array>
#include <span>

#include "cache/segment.hpp"
#include "trace/opcode.hpp"
#include "trace/record.hpp"

namespace warpline {

struct Piece {
  ByteMask bytes;  // of a store
  Address segment;
  WordMask words;
  std::uint32_t passes;  // of an atomic: for each sector, the most lanes on one word
};

class Coalescer {
 public:
  // Lanes coalesce in groups of at most `request_lanes`, that move at most `request_bytes`.
  Coalescer(unsigned request_bytes, unsigned request_lanes);

  // Both return pieces that are valid until the next call. The record must have addresses.
  std::span<const Piece> global(const Record& record, unsigned width, Action action);
  // `base` is the warp's local_base.
  std::span<const Piece> local(const Record& record, unsigned width, Action action, Address base);

  // The distinct 32-byte sectors of the last instruction, however its lanes were grouped.
  unsigned sectors() const;

 private:
  // A lane of 16 bytes of local memory, unaligned, touches five segments.
  static constexpr unsigned most_pieces = 5 * warp_size;

  void begin(Action action);
  unsigned piece_for(Address segment);
  void add(Address address, Bytes size);
  void add_lanes(const Record& record, unsigned first, unsigned end, unsigned width);
  void count_atomic_passes(const Record& record);

  std::array<unsigned, 8> group_lanes_{};  // by the logarithm of the width
  unsigned count_ = 0, group_start_ = 0;
  bool stores_ = false;
  std::array<std::uint8_t, 256> table_{};        // a hash of the segment -> its latest piece
  std::array<WordMask, most_pieces> earlier_{};  // words of each piece's segment that earlier groups touched
  std::array<Piece, most_pieces> pieces_{};
};

}  // namespace warpline
