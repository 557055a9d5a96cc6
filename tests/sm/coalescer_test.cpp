#include "sm/coalescer.hpp"

#include <numeric>
#include <set>

#include "base/random.hpp"
#include "sm/shared_banks.hpp"
#include "support/catch.hpp"
#include "trace/warp_stream.hpp"

namespace warpline {
namespace {

class Lanes {
 public:
  template <std::invocable<unsigned> AddressOf>
  explicit Lanes(AddressOf address_of, LaneMask mask = all_lanes) {
    for_each_bit(mask, [&](unsigned lane) { addresses.push_back(address_of(lane)); });
    record = {0, mask, pack_addresses(addresses, words_), words_.data()};
  }
  Lanes(Address base, Address stride) : Lanes([=](unsigned lane) { return base + lane * stride; }) {}

  std::vector<Address> addresses;
  Record record;

 private:
  AddressWords words_{};
};

std::size_t requests(const Lanes& lanes, unsigned width, unsigned request_lanes = 32) {
  return Coalescer(128, request_lanes).global(lanes.record, width, Action::load).size();
}

unsigned passes(const Lanes& lanes, unsigned width, Action action = Action::load,
                const SharedConfig& config = {}) {
  return SharedBanks(config).passes(lanes.record, width, action);
}

}  // namespace

TEST_CASE("a warp makes one request for each line that each group of lanes touches") {
  CHECK(requests({0, 4}, 4) == 1);
  CHECK(requests({4, 4}, 4) == 2);
  CHECK(requests({0, 0}, 4) == 1);
  CHECK(requests({0, 128}, 4) == 32);
  CHECK(requests({0, 0}, 8) == 2);
  CHECK(requests({0, 0}, 16) == 4);
  CHECK(requests({0, 4}, 4, 4) == 8);
}

TEST_CASE("8 bytes at offset 124 make two requests, neither crossing a line") {
  Coalescer coalescer(128, 32);
  const auto pieces = coalescer.global(Lanes([](unsigned) { return 124U; }, 1).record, 8, Action::store);
  REQUIRE(pieces.size() == 2);
  CHECK(pieces[0].words == 0x80000000);
  CHECK(pieces[1].segment == 128);
  CHECK(pieces[1].words == 1);
}

TEST_CASE("pieces cover exactly the bytes stored, and sectors count once however lanes are grouped") {
  Random random(1);
  Coalescer coalescer(128, 8);
  for (unsigned round = 0; round < 500; ++round) {
    const unsigned width = 1U << random.below(5);
    const Address spread = Address{1} << random.below(16);
    const bool strided = random.one_in(3);
    const Lanes lanes(
        [&](unsigned lane) { return strided ? 7 + lane * (spread % 19) : random.below(spread); },
        strided ? all_lanes : static_cast<LaneMask>(random.next() | 1));
    std::set<Address> bytes;
    std::set<Address> sectors;
    for (const Address address : lanes.addresses) {
      for (Address at = address; at < address + width; ++at) {
        bytes.insert(at);
        sectors.insert(at / 32);
      }
    }
    std::set<Address> covered;
    for (const Piece& piece : coalescer.global(lanes.record, width, Action::store)) {
      for (unsigned byte = 0; byte < segment_bytes; ++byte) {
        if ((piece.bytes >> byte & 1) != 0) covered.insert(piece.segment + byte);
      }
    }
    REQUIRE(covered == bytes);
    REQUIRE(coalescer.sectors() == sectors.size());
  }
}

TEST_CASE("each word of local memory fills one line") {
  Coalescer coalescer(128, 32);
  CHECK(coalescer.local(Lanes(0x40, 0).record, 16, Action::load, 0).size() == 4);
  CHECK(coalescer.local(Lanes(0x40, 4).record, 4, Action::load, 0).size() == 32);
  CHECK(coalescer.local(Lanes(0x41, 0).record, 1, Action::load, 0)[0].segment == 0x10 * 128);
}

TEST_CASE("a stride of s words conflicts gcd(s, 32) ways") {
  for (const Address stride : {1U, 2U, 3U, 8U, 12U, 32U, 33U})
    CHECK(passes({0, stride * 4}, 4) == std::gcd(stride, 32U));
}

TEST_CASE("lanes on one word share a pass, unless they are atomic") {
  CHECK(passes({0, 0}, 4) == 1);
  CHECK(passes({0, 0}, 4, Action::atomic) == 32);
}

TEST_CASE("scattered lanes take as many passes as the fullest bank has rows, however far apart those lie") {
  Random random(1);
  for (const std::uint32_t banks : {32U, 48U, 64U}) {
    SharedBanks remembering({.banks = banks});
    for (int round = 0; round < 300; ++round) {
      const Address rows_apart = Address{1} << random.below(7);
      const Lanes lanes(
          [&](unsigned) { return 4 * (random.below(3) + banks * rows_apart * random.below(40)); },
          static_cast<LaneMask>(random.next() | 1));
      std::array<std::set<Address>, 3> by_bank;
      for (const Address address : lanes.addresses) by_bank[address / 4 % banks].insert(address);
      REQUIRE(remembering.passes(lanes.record, 4, Action::load) ==
              std::max({by_bank[0].size(), by_bank[1].size(), by_bank[2].size()}));
    }
  }
}

TEST_CASE("wide shared accesses go in groups, which double for loads in pairs") {
  CHECK(passes({0, 8}, 8) == 2);
  CHECK(passes({0, 16}, 16) == 4);
  CHECK(passes({0, 0}, 16) == 2);
  CHECK(passes({0, 0}, 16, Action::store) == 4);
}

TEST_CASE("on Kepler, words 32 apart in one 64-word row do not conflict") {
  CHECK(passes({0, 8}, 4, Action::load, {.bank_words = 2}) == 1);
  CHECK(passes({0, 128}, 4, Action::load, {.bank_words = 2}) == 16);
}

}  // namespace warpline
