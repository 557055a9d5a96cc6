#include "sm/coalescer.hpp"

#include "sm/address_space.hpp"

namespace warpline {

Coalescer::Coalescer(unsigned request_bytes, unsigned request_lanes) {
  for (unsigned shift = 0; shift < group_lanes_.size(); ++shift)
    group_lanes_[shift] = std::bit_floor(std::min(request_lanes, request_bytes >> shift));
}

void Coalescer::begin(Action action) {
  count_ = group_start_ = 0;
  stores_ = action == Action::store;
}

// The table is never cleared: an entry counts only if it leads to a piece of this instruction that hashes to
// it.
inline unsigned Coalescer::piece_for(Address segment) {
  if (count_ > group_start_ && pieces_[count_ - 1].segment == segment) return count_ - 1;
  const auto bucket_of = [](Address each) { return (each / segment_bytes * 0x9e3779b97f4a7c15) >> 56; };
  const auto bucket = bucket_of(segment);
  unsigned found = table_[bucket];
  if (found >= count_ || bucket_of(pieces_[found].segment) != bucket) {
    found = count_;
  } else if (pieces_[found].segment != segment) {
    found = count_;
    for (unsigned i = 0; i < count_; ++i) found = pieces_[i].segment == segment ? i : found;
  }
  if (found < count_ && found >= group_start_) return found;
  earlier_[count_] = found < count_ ? earlier_[found] | pieces_[found].words : 0;
  pieces_[count_] = {0, segment, 0, 0};
  table_[bucket] = static_cast<std::uint8_t>(count_);
  return count_++;
}

inline void Coalescer::add(Address address, Bytes size) {
  while (size != 0) {
    const auto first = static_cast<unsigned>(address % segment_bytes);
    const auto length = static_cast<unsigned>(std::min<Bytes>(size, segment_bytes - first));
    Piece& piece = pieces_[piece_for(address - first)];
    piece.words |= bit_run(first / word_bytes, (first + length - 1) / word_bytes - first / word_bytes + 1);
    if (stores_) piece.bytes |= byte_run(first, length);
    address += length;
    size -= length;
  }
}

[[gnu::noinline]] void Coalescer::add_lanes(const Record& record, unsigned first, unsigned end,
                                            unsigned width) {
  const WordMask lane_words = bit_run(0, std::max(1U, width / word_bytes));
  const bool stores = stores_;
  Address segment = 1;  // none yet
  Piece* piece = nullptr;
  record.for_each_address(first, end, [&](Address address) {
    if ((address & (width - 1)) != 0) [[unlikely]]
      return add(address, width);
    if (segment_of(address) != segment) {
      segment = segment_of(address);
      piece = &pieces_[piece_for(segment)];
    }
    piece->words |= lane_words << address % segment_bytes / word_bytes;
    if (stores) piece->bytes |= byte_run(address % segment_bytes, width);
  });
}

std::span<const Piece> Coalescer::global(const Record& record, unsigned width, Action action) {
  begin(action);
  const bool atomic = action == Action::atomic || action == Action::reduce;
  const unsigned group = atomic ? warp_size : group_lanes_[first_bit(width)];
  const bool strided = record.form == AddressForm::strided;
  unsigned nth = 0;
  for_each_run(record.lanes, group, [&](unsigned, LaneMask lanes) {
    const unsigned end = nth + count_bits(lanes);
    group_start_ = count_;
    if (strided && record.stride() >= 0 && record.stride() <= width) {
      add(record.address(nth), static_cast<Bytes>(record.stride()) * (end - nth - 1) + width);
      nth = end;
    }
    if (nth < end) add_lanes(record, std::exchange(nth, end), end, width);
  });
  if (atomic) count_atomic_passes(record);
  return {pieces_.data(), count_};
}

std::span<const Piece> Coalescer::local(const Record& record, unsigned width, Action action, Address base) {
  begin(action);
  const auto word_of = [&](Address offset) {
    return base + offset % generic_window / word_bytes * segment_bytes;
  };
  if (record.form == AddressForm::strided && record.stride() == 0 && width >= word_bytes &&
      record.base() % word_bytes == 0) {
    const ByteMask bytes = stores_ ? bytes_of(record.lanes) : 0;
    for (unsigned done = 0; done < width; done += word_bytes) {
      earlier_[count_] = 0;
      pieces_[count_++] = {bytes, word_of(record.base() + done), record.lanes, 1};
    }
    return {pieces_.data(), count_};
  }
  unsigned nth = 0;
  for_each_bit(record.lanes, [&](unsigned lane) {
    Address offset = record.address(nth++);
    for (Bytes left = width; left != 0;) {
      const Bytes length = std::min<Bytes>(left, word_bytes - offset % word_bytes);
      add(word_of(offset) + Address{lane} * word_bytes + offset % word_bytes, length);
      offset += length;
      left -= length;
    }
  });
  return {pieces_.data(), count_};
}

[[gnu::noinline]] void Coalescer::count_atomic_passes(const Record& record) {
  // Each round serves one lane on every word that still has some.
  std::array<std::uint8_t, warp_size> piece_of{};
  const unsigned lanes = count_bits(record.lanes);
  for (unsigned nth = 0; nth < lanes; ++nth)
    piece_of[nth] = static_cast<std::uint8_t>(piece_for(segment_of(record.address(nth))));
  std::array<WordMask, std::size_t{2} * warp_size> served{};
  for (LaneMask waiting = bit_run(0, lanes); waiting != 0;) {
    for_each_bit(waiting, [&](unsigned nth) {
      const WordMask word = WordMask{1} << (record.address(nth) % segment_bytes / word_bytes);
      if ((std::exchange(served[piece_of[nth]], served[piece_of[nth]] | word) & word) == 0)
        waiting &= ~(1U << nth);
    });
    for (unsigned i = 0; i < count_; ++i)
      pieces_[i].passes += count_bits(sectors_touched(std::exchange(served[i], 0)));
  }
}

unsigned Coalescer::sectors() const {
  unsigned distinct = 0;
  for (unsigned i = 0; i < count_; ++i)
    distinct += count_bits(sectors_touched(pieces_[i].words) & ~sectors_touched(earlier_[i]));
  return distinct;
}

}  // namespace warpline
