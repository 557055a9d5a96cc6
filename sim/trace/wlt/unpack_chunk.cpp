// Columns are checked for overrun once a chunk, not once a byte: a chunk's size bounds what it can read.
#include "trace/wlt/chunk_coding.hpp"
#include "trace/wlt/container.hpp"

namespace warpline {
namespace {

static_assert(chunk_words == 1022, "version 1 of the format fixes a chunk's size");
static_assert(column_overrun >= 32 * chunk_words);

using Words = std::uint32_t __attribute__((vector_size(16)));

[[noreturn]] void refuse_record() { throw TraceFault("a warp's records are damaged"); }

// Writes heads eight at a time, so up to eight too many.
void write_run(std::uint32_t* out, std::size_t first, unsigned length) {
  constexpr std::uint32_t one = 1 << record_index_shift;
  Words heads = Words{0, one, 2 * one, 3 * one} + static_cast<std::uint32_t>(first) * one;
  const std::uint32_t* const end = out + length;
  do {
    store_unaligned(out, heads);
    store_unaligned(out + 4, heads + 4 * one);
    heads += 8 * one;
    out += 8;
  } while (out < end);
}

// Works on every lane, active or not, since loops of a fixed length become vector instructions.
void unpack_offsets(ColumnReader& column, unsigned count, LaneWords& offsets) {
  const unsigned layout = column.byte();
  const auto least = static_cast<std::uint32_t>(column.difference());
  const unsigned planes = (layout >> list_planes_shift & 3) + 1;
  const auto next_plane = [&] {
    column.at += count - 1;
    return load_unaligned<std::array<std::uint8_t, warp_size>>(column.at - count);
  };
  LaneWords values;
  std::ranges::copy(next_plane(), values.begin());
  for (unsigned plane = 1; plane < planes; ++plane) {
    const auto bytes = next_plane();
    for (unsigned lane = 0; lane < warp_size; ++lane) values[lane] |= std::uint32_t{bytes[lane]} << 8 * plane;
  }
  // Chained values are summed, four at a time.
  const auto if_chained = static_cast<std::uint32_t>(all_if((layout & list_is_chained) != 0));
  Words sum{};
  Words wanted{0, ~0U, ~0U, ~0U};
  for (unsigned lane = 0; lane < warp_size; lane += 4, wanted = ~Words{}) {
    Words four = (least + (load_unaligned<Words>(&values[lane]) << (layout & 31))) & wanted;
    four += __builtin_shufflevector(Words{}, four, 3, 4, 5, 6) & if_chained;
    four += __builtin_shufflevector(Words{}, four, 2, 3, 4, 5) & if_chained;
    four += sum;
    sum = __builtin_shufflevector(four, four, 3, 3, 3, 3) & if_chained;
    store_unaligned(&offsets[lane], four);
  }
}

// Finishes the record whose head is at `head`, and returns its end.
std::uint32_t* unpack_addresses(StoredAddresses stored, LaneMask lanes, AddressHistory::Last& last,
                                Columns<ColumnReader>& columns, std::uint32_t* head, std::uint32_t* out) {
  using enum StoredAddresses;
  put_address(out, last.base += columns.bases.difference());
  if (stored <= new_stride) {
    if (stored == new_stride) last.stride = static_cast<std::uint32_t>(columns.bases.difference());
    *head |= static_cast<std::uint32_t>(AddressForm::strided);
    out[2] = last.stride;
    return out + 3;
  }
  const unsigned count = count_bits(lanes);
  if (stored <= new_offsets) {
    if (stored == new_offsets) unpack_offsets(columns.offsets, last.offset_count = count, last.offsets);
    if (count > last.offset_count) refuse_record();
    *head |= static_cast<std::uint32_t>(AddressForm::offsets);
    store_unaligned(out + 2, last.offsets);
    return out + 2 + count;
  }
  if (stored != wide) refuse_record();
  *head |= static_cast<std::uint32_t>(AddressForm::wide);
  Address address = last.base;
  for (unsigned lane = 1; lane < count; ++lane)
    put_address(out += 2, address += columns.offsets.difference());
  return out + 2;
}

}  // namespace

void unpack_chunk(Columns<ColumnReader>& stored_columns, AddressHistory& history, WarpStream& warp) {
  Columns<ColumnReader> columns = stored_columns;  // a copy can live in registers
  const std::span<const std::uint32_t> ranks = history.ranks();
  std::array<std::uint32_t, chunk_words + longest_run + 2 + sizeof(AddressWords)> words;
  std::uint32_t* out = words.data();
  LaneMask lanes = all_lanes, last_with_lanes = all_lanes;
  for (std::size_t index = 0;; ++index) {
    const unsigned run = columns.steps.byte();
    const unsigned flags = columns.steps.byte();
    write_run(out, index, run);
    out += run;
    if (index + run >= ranks.size() || ranks[index + run] != ranks[index]) refuse_record();
    if (out > words.data() + chunk_words) refuse_record();
    if (flags >= step_ends_chunk) break;

    index += run;
    if ((flags & step_jumps) != 0) index += columns.steps.difference();
    if (index >= ranks.size() - 1) refuse_record();
    std::uint32_t* const head = out++;
    *head = static_cast<std::uint32_t>(index) << record_index_shift;
    if (const auto mask = static_cast<StoredMask>(flags >> step_mask_shift & 3); mask != StoredMask::same) {
      if (mask == StoredMask::other) last_with_lanes = columns.masks.word();
      *out++ = lanes = mask == StoredMask::empty ? 0 : last_with_lanes;
      *head |= record_has_mask;
    }
    const auto addresses = static_cast<StoredAddresses>(flags & step_address_bits);
    const bool due = ranks[index + 1] != ranks[index] && lanes != 0;
    if (due != (addresses != StoredAddresses::none)) refuse_record();
    if (due) out = unpack_addresses(addresses, lanes, history.of(index), columns, head, out);
  }
  stored_columns = columns;
  for (const ColumnReader* const column : stored_columns.of_chunks()) column->check();
  if (out == words.data()) refuse_record();
  warp.append_chunk({words.data(), out});
}

}  // namespace warpline
