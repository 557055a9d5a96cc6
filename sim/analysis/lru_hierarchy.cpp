#include "analysis/lru_hierarchy.hpp"

#include "sm/route.hpp"

namespace warpline {
namespace {

// Every SM has a stack of its own, so the L1's reach is what bounds memory.
constexpr Bytes l1_reach = 2 * MiB, l2_reach = 1 * GiB;

bool allocates_stores(const CacheConfig& config, bool local) {
  return local ? config.local_write_allocate : config.write_allocate;
}

}  // namespace

LruHierarchy::LruHierarchy(const GpuConfig& config, std::function<void(const LruLookup&)> on_lookup)
    : config_(&config),
      on_lookup_(std::move(on_lookup)),
      l1_{Level::l1, 0, LineLayout(config.sm.l1),
          CurveBuilder(config.sm.l1, config.sm.count, std::max(l1_reach, l1_beside(config.sm, 0).size))},
      readonly_{Level::readonly, config.sm.readonly.size, LineLayout(config.sm.readonly),
                CurveBuilder(config.sm.readonly, config.sm.count, config.sm.readonly.size)},
      l2_{Level::l2, config.l2.size, LineLayout(config.l2), CurveBuilder(config.l2, 1, l2_reach)} {}

void LruHierarchy::begin_kernel(std::uint64_t number, Bytes l1_size, bool cold) {
  kernel_ = number;
  l1_.size = l1_size;
  l1_.curves.empty_caches();
  readonly_.curves.empty_caches();
  if (cold) l2_.curves.empty_caches();
}

// Calls `missed(line, sectors)` for each line that a read misses at the configured size.
template <class Missed>
void LruHierarchy::look_up(Tier& tier, std::uint32_t sm, bool write, Address segment, WordMask words,
                           Missed missed) {
  const unsigned copy = tier.level == Level::l2 ? 0 : sm;
  for (WordMask in_line = 0; words != 0; words &= ~in_line) {
    in_line = tier.layout.first_line(words);
    const Address line = tier.layout.line_of(segment, in_line);
    const SectorMask sectors = tier.layout.sectors(segment, in_line);
    if (on_lookup_ && tier.level != Level::readonly)
      on_lookup_({kernel_, tier.level, sm, write, line, sectors});
    if (write) {
      tier.curves.write(copy, line, sectors);
    } else if (const SectorMask lacking = tier.curves.read(copy, line, sectors, tier.size); lacking != 0) {
      missed(line, lacking);
    }
  }
}

LruHierarchy::Misses LruHierarchy::access(std::uint32_t sm, const Opcode& opcode, Space space,
                                          Address segment, WordMask words) {
  if (opcode.action == Action::store) {
    store(sm, space == Space::local, segment, words);
    return {};
  }
  const Route route = route_of(config_->sm, opcode, space);
  if (opcode.is_atomic() || (route.bypasses && opcode.hint == CacheHint::bypass_l1)) {
    return {.l2 = read_l2(sm, segment, words)};
  }
  Tier& tier = route.level == Level::readonly && config_->sm.readonly.enabled() ? readonly_ : l1_;
  const bool served = tier.size != 0 && !route.bypasses;
  Misses misses{.l2 = served ? 0 : read_l2(sm, segment, words)};
  look_up(tier, sm, false, segment, words, [&](Address line, SectorMask sectors) {
    misses.l1 += count_bits(sectors);
    if (!served) return;
    tier.layout.for_each_segment(
        line, tier.curves.fetched_with(sectors),
        [&](Address from, WordMask fetched) { misses.l2 += read_l2(sm, from, fetched); });
  });
  return misses;
}

Count LruHierarchy::read_l2(std::uint32_t sm, Address segment, WordMask words) {
  Count misses = 0;
  look_up(l2_, sm, false, segment, words,
          [&](Address, SectorMask sectors) { misses += count_bits(sectors); });
  return misses;
}

void LruHierarchy::store(std::uint32_t sm, bool local, Address segment, WordMask words) {
  const auto never_misses = [](Address, SectorMask) {};
  if (allocates_stores(config_->sm.l1, local)) look_up(l1_, sm, true, segment, words, never_misses);
  if (allocates_stores(config_->l2, local)) look_up(l2_, sm, true, segment, words, never_misses);
}

}  // namespace warpline
