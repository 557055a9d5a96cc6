#include "cache/warming.hpp"

namespace warpline {

std::span<const Token> Warming::warm() {
  const TagArray& tags = cache_->tags();
  const LineIndex<Line>& lines = tags.index();
  const MshrTable& mshrs = cache_->mshrs();
  const std::span items(items_.data(), count_);

  // The accesses that may evict.
  struct Claim {
    std::uint32_t set;
    Slot victim;
  };
  std::array<Claim, room> claim_room;
  std::size_t claim_count = 0;
  const bool fills_claim = cache_->config().allocate == Allocation::on_fill;

  for (const auto& [line, is_fill] : items) {
    lines.warm_bucket(line);
    mshrs.index().warm_bucket(line);
    if (is_fill == fills_claim) tags.warm_set(claim_room[claim_count++].set = tags.set_of(line));
  }
  const std::span claims(claim_room.data(), claim_count);

  for (const Item& item : items) {
    lines.warm_first(item.line);
    mshrs.index().warm_first(item.line);
  }
  for (Claim& claim : claims) warm_up(&lines[claim.victim = tags.replacement().guess_victim(claim.set)]);

  for (const auto& [line, is_fill] : items) {
    lines.warm_second(line);
    mshrs.index().warm_second(line);
    if (is_fill) mshrs.warm_waiter(line);
  }
  for (const Claim& claim : claims) {
    lines.warm_bucket(lines[claim.victim].address);
    mshrs.index().warm_bucket(lines[claim.victim].address);
    tags.replacement().warm_victim(claim.victim);
  }

  for (const Claim& claim : claims) {
    lines.warm_first(lines[claim.victim].address);
    mshrs.index().warm_first(lines[claim.victim].address);
  }
  std::size_t waiter_count = 0;
  for (const auto& [line, is_fill] : items) {
    if (!is_fill) continue;
    const Token waiter = waiters_[waiter_count] = mshrs.oldest_waiter(line);
    waiter_count += waiter != no_token ? 1 : 0;
  }
  return {waiters_.data(), waiter_count};
}

}  // namespace warpline
