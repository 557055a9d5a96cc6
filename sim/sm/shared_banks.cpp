#include "sm/shared_banks.hpp"

#include <algorithm>

#include "cache/segment.hpp"

namespace warpline {
namespace {

constexpr unsigned most_banks = 64;

// Whether every lane reads what its neighbour at `distance` does, which halves the data that a wide load
// moves.
bool reads_in_pairs(const Record& record, unsigned distance) {
  if (record.form == AddressForm::strided) return record.stride() == 0;
  if (record.lanes != all_lanes) return false;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    if (record.address(lane) != record.address(lane ^ distance)) return false;
  }
  return true;
}

}  // namespace

SharedBanks::SharedBanks(const SharedConfig& config)
    : banks_(config.banks),
      bank_width_(config.bank_width),
      row_bytes_(Bytes{config.banks} * config.bank_width * config.bank_words),
      period_(config.bank_words == 1 ? bank_width_ : row_bytes_) {}

unsigned SharedBanks::count_passes(const Record& record, unsigned width, Action action) const {
  const bool atomic = action == Action::atomic || action == Action::reduce;
  auto group = static_cast<unsigned>(
      std::bit_floor(row_bytes_.value() >> lowest_bit(std::max(width, word_bytes)) | 1));
  if (group < warp_size && action == Action::load && (reads_in_pairs(record, 1) || reads_in_pairs(record, 2)))
    group *= 2;
  unsigned total = 0;
  unsigned first = 0;
  for_each_run(record.lanes, std::min(group, warp_size), [&](unsigned, LaneMask lanes) {
    total += group_passes(record, first, count_bits(lanes), atomic);
    first += count_bits(lanes);
  });
  return total;
}

unsigned SharedBanks::group_passes(const Record& record, unsigned first, unsigned count, bool atomic) const {
  // Aligned wide accesses conflict in all their banks alike, so the first word of each lane stands for it.
  // Each bank keeps its rows in a hash table, which seldom needs a second try. So the host has no branch to
  // mispredict. Only the places in `filled` mean anything, and the tables are never cleared.
  static thread_local std::array<std::array<std::uint32_t, most_banks>, warp_size> rows;
  std::array<std::uint32_t, most_banks> filled;  // NOLINT(*-member-init)
  std::fill_n(filled.begin(), banks_.value(), 0);
  unsigned deepest = 1;
  record.for_each_address(
      first, first + count,
      [&, banks = banks_, bank_width = bank_width_, row_bytes = row_bytes_](Address address) {
        const auto bank = banks.remainder(bank_width.quotient(address));
        const auto row = static_cast<std::uint32_t>(row_bytes.quotient(address));
        std::uint32_t place = row % warp_size;
        while ((filled[bank] >> place & all_if(atomic | (rows[place][bank] != row)) & 1) != 0)
          [[unlikely]] place = (place + 1) % warp_size;
        rows[place][bank] = row;
        deepest = std::max(deepest, count_bits(filled[bank] |= 1U << place));
      });
  return deepest;
}

}  // namespace warpline
