// A warp's records, in chunks: built once, then read once from front to back.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "trace/chunk_queue.hpp"
#include "trace/record.hpp"

namespace warpline {

// Room for the addresses of any record.
using AddressWords = std::array<std::uint32_t, std::size_t{2} * warp_size>;

// The smallest form that holds `addresses`, one for each active lane; fills `words` to match.
AddressForm pack_addresses(std::span<const Address> addresses, AddressWords& words);

class WarpStream {
 public:
  // Holds everything in memory.
  WarpStream() = default;
  // Keeps to the store's budget, which any number of streams may share.
  explicit WarpStream(std::shared_ptr<ChunkStore> store) : store_(std::move(store)) {}

  void append(std::uint32_t instruction, LaneMask lanes) {
    append_head(instruction, lanes, AddressForm::none, 0);
  }
  void append_strided(std::uint32_t instruction, LaneMask lanes, Address base, std::int32_t stride);
  // One address for each active lane. Picks the smallest form that holds them.
  void append(std::uint32_t instruction, LaneMask lanes, std::span<const Address> addresses);
  void append(const Record& record);
  // Whole records, in at most `chunk_words` words. Only further chunks may follow.
  void append_chunk(std::span<const std::uint32_t> words);

  // Both are optional, and save memory: the first before building, the second after.
  void reserve(std::uint64_t words) { open_.reserve(std::min<std::uint64_t>(words, chunk_words)); }
  void finish();

  // How many words were appended.
  std::uint64_t size() const { return sealed_words_ + open_.size(); }

  // Whole records, valid until the next call; empty at the end. Different streams may be read on different
  // threads.
  std::span<const std::uint32_t> next_chunk();

 private:
  [[gnu::always_inline]] void append_head(std::uint32_t instruction, LaneMask lanes, AddressForm form,
                                          std::size_t address_words) {
    const std::size_t words = (lanes == lanes_ ? 1 : 2) + address_words;
    if (open_.size() + words > open_.capacity()) [[unlikely]]
      make_room(words);
    const bool new_mask = lanes != lanes_;
    const std::uint32_t head = instruction << record_index_shift | (new_mask ? record_has_mask : 0) |
                               static_cast<std::uint32_t>(form);
    open_.push_back(head);
    if (new_mask) open_.push_back(lanes_ = lanes);
  }
  void make_room(std::size_t words);
  void seal();

  Chunk open_;  // the last chunk, and a short warp's only one
  std::unique_ptr<ChunkQueue> sealed_;
  std::shared_ptr<ChunkStore> store_;
  std::uint64_t sealed_words_ = 0;
  LaneMask lanes_ = all_lanes;
  bool read_ = false;
};

// Steps through a stream, which must stay where it is meanwhile.
class WarpCursor {
 public:
  WarpCursor() = default;
  explicit WarpCursor(WarpStream& stream) : stream_(&stream) {}

  // Moves to the next record; false at the end.
  bool advance() {
    const std::uint32_t* at = record_.end();
    if (at == end_) [[unlikely]] {
      const auto chunk = stream_->next_chunk();
      if (chunk.empty()) return false;
      at = chunk.data();
      end_ = at + chunk.size();
      record_.lanes = all_lanes;
    }
    record_.read(at);
    look_ahead();
    return true;
  }
  // From a record with no addresses: moves on only if the next is of the next instruction, with the same
  // lanes. Most are, so the host can guess the instruction before it has read the record.
  bool advance_in_line() {
    const std::uint32_t* const at = record_.words;
    if (at == end_ || (*at & ~record_form_bits) != (record_.instruction + 1) << record_index_shift)
      return false;
    record_ = {record_.instruction + 1, record_.lanes, static_cast<AddressForm>(*at & record_form_bits),
               at + 1};
    look_ahead();
    return true;
  }
  const Record& record() const { return record_; }

 private:
  // Far enough to cover a list of offsets, and the head after it.
  void look_ahead() const {
    __builtin_prefetch(record_.words + 20);
    __builtin_prefetch(record_.words + 36);
  }

  Record record_;
  const std::uint32_t* end_ = nullptr;
  WarpStream* stream_ = nullptr;
};

}  // namespace warpline
