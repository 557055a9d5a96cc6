// How many passes over shared memory's banks an instruction takes. A bank serves one row a pass, to all the
// lanes that want it; wide accesses go in groups of lanes that together are as wide as the banks.
#pragma once

#include <algorithm>
#include <array>

#include "base/bits.hpp"
#include "sm/sm_config.hpp"
#include "trace/record.hpp"

namespace warpline {

class SharedBanks {
 public:
  explicit SharedBanks(const SharedConfig& config);

  // The record must have addresses. An atomic's lanes take turns even on one word.
  [[gnu::always_inline]] unsigned passes(const Record& record, unsigned width, Action action) {
    if (record.form == AddressForm::wide) [[unlikely]]
      return count_passes(Record(record), width, action);
    const std::uint32_t* const offsets = record.words + 2;
    const unsigned before_last = record.form == AddressForm::strided ? 0 : count_bits(record.lanes) - 1;
    const std::uint32_t last = offsets[before_last];
    const std::uint64_t shape = std::uint64_t{record.lanes} << 32 | period_.remainder(record.base()) << 12 |
                                width << 6 | static_cast<unsigned>(action) << 2 |
                                static_cast<unsigned>(record.form);
    Pattern& pattern = known_[((shape + last) * 0x9e3779b97f4a7c15) >> (64 - known_bits)];
    if (pattern.shape != shape || pattern.last != last ||
        !std::equal(offsets, offsets + before_last, pattern.others.begin())) {
      pattern.shape = shape;
      pattern.last = last;
      std::copy_n(offsets, before_last, pattern.others.begin());
      pattern.passes = count_passes(Record(record), width, action);
    }
    return pattern.passes;
  }

 private:
  // Most kernels repeat a few patterns of offsets, at different bases.
  struct Pattern {
    std::uint64_t shape = 0;  // all else that the passes depend on
    unsigned passes = 0;
    std::uint32_t last = 0;  // offset, or the stride
    std::array<std::uint32_t, warp_size> others{};
  };
  static constexpr unsigned known_bits = 4;

  unsigned count_passes(const Record& record, unsigned width, Action action) const;
  unsigned group_passes(const Record& record, unsigned first, unsigned count, bool atomic) const;

  Divisor banks_, bank_width_, row_bytes_;
  Divisor period_;  // moving a pattern by this keeps its conflicts
  std::array<Pattern, 1U << known_bits> known_;
};

}  // namespace warpline
