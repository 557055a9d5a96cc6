#include "cache/replacement/optimal.hpp"

#include <deque>
#include <set>
#include <tuple>
#include <utility>

#include <boost/unordered/unordered_flat_map.hpp>

#include "base/error.hpp"
#include "base/zeroed_array.hpp"

namespace warpline {

// Each line's lookups form a chain through `following`.
struct Future::Lookups {
  struct Chain {
    Count first, cursor;  // the cursor is the last lookup while recording, and then the next
  };

  std::deque<Count> following;
  boost::unordered_flat_map<Address, Chain> chains;
};

Future::Future() : lookups_(std::make_unique<Lookups>()) {}
Future::Future(Future&&) noexcept = default;
Future& Future::operator=(Future&&) noexcept = default;
Future::~Future() = default;

void Future::advance(Address line) {
  auto& [following, chains] = *lookups_;
  if (known_) {
    Count& cursor = chains.at(line).cursor;
    cursor = following.at(cursor);
    return;
  }
  const Count now = following.size();
  following.push_back(never);
  const auto [found, added] = chains.try_emplace(line, Lookups::Chain{now, now});
  if (!added) following[std::exchange(found->second.cursor, now)] = now;
}

void Future::rewind() {
  for (auto& [line, chain] : lookups_->chains) chain.cursor = chain.first;
  known_ = true;
}

Count Future::next_use(Address line) const {
  const auto found = lookups_->chains.find(line);
  return found == lookups_->chains.end() ? never : found->second.cursor;
}

namespace {

// A line's next use changes only when it is looked up, so lines are ranked again only once they have been.
class Optimal final : public Replacement {
 public:
  Optimal(const Geometry& geometry, const Future& future)
      : geometry_(geometry), future_(&future), ways_(geometry.slot_limit()) {}

  void inserted(Slot slot) override { used(slot); }

  void used(Slot slot) override {
    if (!std::exchange(ways_[slot].unranked, true)) unranked_.push_back(slot);
  }

  Slot victim(const Candidates& candidates) override {
    for (const Slot slot : unranked_) {
      ranking_.erase(rank_of(slot));
      ways_[slot] = {.soonness = never - future_->next_use(candidates.lines[slot].address)};
      ranking_.insert(rank_of(slot));
    }
    unranked_.clear();
    return std::get<2>(*ranking_.lower_bound({candidates.set, 0, 0}));
  }

 private:
  using Rank = std::tuple<std::uint32_t, Count, Slot>;
  struct Way {
    Count soonness;
    bool unranked;
  };

  Rank rank_of(Slot slot) const { return {geometry_.set_of(slot), ways_[slot].soonness, slot}; }

  Geometry geometry_;
  const Future* future_;
  ZeroedArray<Way> ways_;
  std::vector<Slot> unranked_;
  std::set<Rank> ranking_;
};

}  // namespace

std::unique_ptr<Replacement> make_optimal(const Geometry& geometry, const Future& future) {
  return std::make_unique<Optimal>(geometry, future);
}

std::unique_ptr<Replacement> refuse_optimal(const Geometry& /*geometry*/, const CacheConfig& /*config*/) {
  throw InputError(why_optimal_is_untimed);
}

}  // namespace warpline
