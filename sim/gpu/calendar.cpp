#include "gpu/calendar.hpp"

#include <algorithm>

namespace warpline {
namespace {

// With fewer parts due, waking the other threads costs more than it saves.
constexpr std::size_t fewest_to_share = 6;

}  // namespace

Calendar::Calendar(unsigned threads, bool polls)
    : polls_(polls), crew_(threads, [this, threads](unsigned thread) { run_share(thread, threads); }) {}

void Calendar::begin_stage(Cycle latency, Cycle round_trip) {
  const Cycle distance = stages_.empty() ? 0 : stages_.back().distance + latency;
  stages_.push_back({size(), size(), distance, polls_ ? 1 : std::min(round_trip, longest_window)});
}

void Calendar::add(Part& part, std::vector<Route> routes) {
  Stage& stage = stages_.back();
  for (const Route& route : routes) {
    if (std::ranges::count(stage.networks, route.network) == 0) stage.networks.push_back(route.network);
  }
  ++stage.end;
  parts_.push_back({&part, std::move(routes)});
  due_.push_back(never);
  awake_.resize(divide_up(parts_.size(), 64));
}

bool Calendar::run_window() {
  const Stage* const stage = open_window();
  if (stage == nullptr) return false;
  find_due_parts(*stage);
  running_.size() < fewest_to_share ? run_share(0, 1) : crew_.work();
  exchange(*stage);
  return true;
}

template <class Visit>
void Calendar::for_each_awake(const Stage& stage, Visit visit) const {
  for (std::uint32_t from = stage.first; from < stage.end; from = (from | 63) + 1) {
    const std::uint64_t in_stage = ~std::uint64_t{0} >> (64 - std::min(stage.end - from, 64U));
    for_each_bit(awake_[from / 64] >> from % 64 & in_stage, [&](unsigned bit) { visit(from + bit); });
  }
}

const Calendar::Stage* Calendar::open_window() {
  for (Stage& stage : stages_) {
    Cycle due = never;
    for_each_awake(stage, [&](std::uint32_t part) { due = std::min(due, due_[part]); });
    stage.due = due;
  }
  // The first stage has the most state to bring into the host's cache, so it waits until no other can go on.
  for (std::size_t turn = 1; turn <= stages_.size(); ++turn) {
    const Stage& stage = stages_[turn == stages_.size() ? 0 : turn];
    const Cycle known_until = first_unknown_arrival(stage);
    if (stage.due >= known_until) continue;
    start_ = polls_ ? std::min(stage.due, end_) : stage.due;
    end_ = std::min(start_ + stage.round_trip, known_until);
    return &stage;
  }
  return nullptr;
}

// From the other stages.
Cycle Calendar::first_unknown_arrival(const Stage& stage) const {
  Cycle first = never;
  for (const Stage& other : stages_) {
    const auto [nearer, further] = std::minmax(other.distance, stage.distance);
    if (&other != &stage && other.due != never) first = std::min(first, other.due + (further - nearer));
  }
  return first;
}

void Calendar::find_due_parts(const Stage& stage) {
  if (polls_) {
    for (std::uint32_t part = 0; part < size(); ++part) wake(part, start_);
  }
  running_.resize(stage.end - stage.first);
  std::size_t count = 0;
  for_each_awake(stage, [&](std::uint32_t part) {
    running_[count] = part;
    count += due_[part] < end_ ? 1 : 0;
  });
  running_.resize(count);
}

void Calendar::run_share(unsigned thread, unsigned threads) {
  for (const std::uint32_t part : running_) {
    if (threads == 1 || part % threads == thread)
      parts_[part].next = parts_[part].part->run(due_[part], end_);
  }
}

void Calendar::exchange(const Stage& stage) {
  for (const std::uint32_t part : running_) {
    Cycle due = parts_[part].next;
    for (const auto& [outbox, network] : parts_[part].routes) {
      network->collect(*outbox, start_, end_);
      due = std::min(due, outbox->next_time());
    }
    due_[part] = due;
    if (due == never) awake_[part / 64] &= ~(std::uint64_t{1} << part % 64);
  }
  Cycle last = last_arrival_;
  for (Network* network : stage.networks) {
    network->deliver([&](std::uint32_t part, Cycle arrives) {
      last = std::max(last, arrives);
      if (part != Network::no_part) wake(part, arrives);
    });
  }
  last_arrival_ = last;
}

std::string Calendar::unfinished() const {
  std::string text;
  for (const Entry& entry : parts_) text += entry.part->unfinished();
  return text;
}

}  // namespace warpline
