// One execution of an instruction by a warp, packed into 32-bit words:
//
//   head     instruction index << 3 | mask follows << 2 | address form
//   [mask]   only when it differs from the previous record's; a chunk starts from all lanes
//   strided: base (low, high), signed stride from one active lane to the next
//   offsets: base (low, high), a signed offset from it for each active lane; the first is 0
//   wide:    (low, high) for each active lane
//
// A record with an empty mask has no addresses.
#pragma once

#include <cstdint>

#include "base/bits.hpp"
#include "base/units.hpp"

namespace warpline {

enum class AddressForm : std::uint8_t { none, strided, offsets, wide };

inline constexpr std::uint32_t record_form_bits = 3;
inline constexpr std::uint32_t record_has_mask = 4;
inline constexpr unsigned record_index_shift = 3;

inline void put_address(std::uint32_t* words, Address address) {
  words[0] = static_cast<std::uint32_t>(address);
  words[1] = static_cast<std::uint32_t>(address >> 32);
}

struct Record {
  std::uint32_t instruction = 0;
  LaneMask lanes = all_lanes;
  AddressForm form = AddressForm::none;
  const std::uint32_t* words = nullptr;  // the addresses, inside the chunk

  Address base() const { return pair(0); }
  std::int64_t stride() const { return static_cast<std::int32_t>(words[2]); }

  // The address of the nth active lane.
  Address address(unsigned nth) const {
    if (form == AddressForm::strided) return base() + static_cast<Address>(stride() * nth);
    if (form == AddressForm::wide) return pair(2 * nth);
    return base() + static_cast<Address>(std::int64_t{static_cast<std::int32_t>(words[2 + nth])});
  }

  unsigned address_words() const {
    if (form == AddressForm::none) return 0;
    if (form == AddressForm::strided) return 3;
    return form == AddressForm::offsets ? 2 + count_bits(lanes) : 2 * count_bits(lanes);
  }

  // Calls `visit` with the addresses of active lanes [first, end), deciding on the form only once.
  template <class Visit>
  [[gnu::always_inline]] void for_each_address(unsigned first, unsigned end, Visit visit) const {
    const Address from = base();
    if (form == AddressForm::offsets) {
      for (unsigned nth = first; nth < end; ++nth)
        visit(from + static_cast<Address>(static_cast<std::int32_t>(words[2 + nth])));
    } else {
      for (unsigned nth = first; nth < end; ++nth) visit(address(nth));
    }
  }

  // Becomes the record at `at`, which follows this one in its chunk.
  void read(const std::uint32_t* at) {
    const std::uint32_t head = *at;
    const std::uint32_t masks = (head & record_has_mask) / record_has_mask;
    instruction = head >> record_index_shift;
    form = static_cast<AddressForm>(head & record_form_bits);
    lanes ^= (lanes ^ at[masks]) & -masks;
    words = at + 1 + masks;
  }
  // Where the next record starts.
  const std::uint32_t* end() const { return words + address_words(); }

 private:
  Address pair(unsigned at) const { return words[at] | Address{words[at + 1]} << 32; }
};

}  // namespace warpline
