#include <algorithm>
#include <bit>
#include <utility>

#include "trace/wlt/chunk_coding.hpp"

namespace warpline {
namespace {

std::uint64_t sign_extended(std::uint32_t word) {
  return static_cast<std::uint64_t>(std::int64_t{static_cast<std::int32_t>(word)});
}

// Values as the least of them, plus multiples of a power of two.
struct Spread {
  explicit Spread(std::span<const std::uint32_t> values) {
    std::int32_t lowest = INT32_MAX;
    for (const std::uint32_t value : values) lowest = std::min(lowest, static_cast<std::int32_t>(value));
    least = static_cast<std::uint32_t>(lowest);
    std::uint32_t used_bits = 0;
    for (const std::uint32_t value : values) used_bits |= value - least;
    shift = used_bits == 0 ? 0 : lowest_bit(used_bits);
    bits = static_cast<unsigned>(std::bit_width(used_bits >> shift));
  }

  std::uint32_t least;
  unsigned shift, bits;
};

// Scattered addresses are best stored as they are, and rising ones by their steps.
void pack_offsets(std::span<const std::uint32_t> offsets, ColumnWriter& column) {
  LaneWords room;
  const std::span<const std::uint32_t> direct = offsets.subspan(1);
  const std::span<std::uint32_t> steps = std::span(room).first(direct.size());
  for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = offsets[i + 1] - offsets[i];

  const Spread of_direct(direct), of_steps(steps);
  const bool chained = of_steps.bits < of_direct.bits;
  const Spread& spread = chained ? of_steps : of_direct;
  const auto planes = static_cast<unsigned>(std::max<std::uint64_t>(1, divide_up(spread.bits, 8)));
  column.byte(spread.shift | (planes - 1) << list_planes_shift | (chained ? list_is_chained : 0));
  column.difference(sign_extended(spread.least));
  for (unsigned plane = 0; plane < planes; ++plane) {
    for (const std::uint32_t value : chained ? steps : direct) {
      column.byte((value - spread.least) >> spread.shift >> 8 * plane);
    }
  }
}

StoredAddresses pack_record_addresses(const Record& record, AddressHistory::Last& last,
                                      Columns<ColumnWriter>& columns) {
  columns.bases.difference(record.base() - std::exchange(last.base, record.base()));
  const unsigned count = count_bits(record.lanes);
  if (record.form == AddressForm::strided) {
    if (std::exchange(last.stride, record.words[2]) == record.words[2]) return StoredAddresses::same_stride;
    columns.bases.difference(sign_extended(last.stride));
    return StoredAddresses::new_stride;
  }
  if (record.form == AddressForm::wide) {
    for (unsigned i = 1; i < count; ++i)
      columns.offsets.difference(record.address(i) - record.address(i - 1));
    return StoredAddresses::wide;
  }
  const std::span offsets(record.words + 2, count);
  if (count <= last.offset_count && std::equal(offsets.begin(), offsets.end(), last.offsets.begin())) {
    return StoredAddresses::same_offsets;
  }
  std::ranges::copy(offsets, last.offsets.begin());
  last.offset_count = count;
  pack_offsets(offsets, columns.offsets);
  return StoredAddresses::new_offsets;
}

}  // namespace

void pack_chunk(std::span<const std::uint32_t> chunk, std::span<const Instruction> table,
                AddressHistory& history, Columns<ColumnWriter>& columns) {
  Record record;
  LaneMask last_with_lanes = all_lanes;
  std::uint32_t expected = 0;
  unsigned run = 0;
  for (const std::uint32_t* at = chunk.data(); at != chunk.data() + chunk.size();
       expected = record.instruction + 1) {
    const LaneMask lanes_before = record.lanes;
    record.read(at);
    at = record.end();
    check_limits(record, table);
    const bool jumps = record.instruction != expected;
    if (!jumps && record.lanes == lanes_before && !table[record.instruction].has_addresses &&
        run < longest_run) {
      ++run;
      continue;
    }
    const StoredMask mask = record.lanes == lanes_before      ? StoredMask::same
                            : record.lanes == 0               ? StoredMask::empty
                            : record.lanes == last_with_lanes ? StoredMask::last_with_lanes
                                                              : StoredMask::other;
    if (mask == StoredMask::other) columns.masks.word(last_with_lanes = record.lanes);
    const StoredAddresses addresses =
        record.form == AddressForm::none
            ? StoredAddresses::none
            : pack_record_addresses(record, history.of(record.instruction), columns);
    columns.steps.byte(std::exchange(run, 0));
    columns.steps.byte(static_cast<unsigned>(addresses) | static_cast<unsigned>(mask) << step_mask_shift |
                       (jumps ? step_jumps : 0));
    if (jumps) columns.steps.difference(std::uint64_t{record.instruction} - expected);
  }
  columns.steps.byte(run);
  columns.steps.byte(step_ends_chunk);
}

}  // namespace warpline
