// What passed between the caches during a step, and the protocol's transitions.
#include <array>
#include <optional>

#include <fmt/core.h>

#include "explain/untimed/narrator.hpp"

namespace warpline::explain {
namespace {

std::string_view cargo_of(Moved::Why why) {
  if (why == Moved::store) return "write";
  if (why == Moved::update) return "update";
  if (why == Moved::write_back) return "write-back";
  if (why == Moved::exchange) return "move";
  return why == Moved::supply ? "supply" : "reply";
}

}  // namespace

std::string short_name(Place place) {
  if (place.kind == Place::l2) return "L2";
  return place.kind == Place::memory ? "memory" : fmt::format("sm{}", place.sm);
}

std::string result_of(const Looked& look) {
  constexpr std::array results{"compulsory miss",    "capacity miss",  "conflict miss", "true-sharing miss",
                               "false-sharing miss", "inclusion miss", "miss",          "hit"};
  return results.at(static_cast<std::size_t>(look.miss));
}

void Narrator::add_messages(Step& step) const {
  const Place own{Place::l1, events_->reference().sm};
  const auto name = [&](Extent bytes) { return names_->name_of(bytes.address, bytes.size); };
  const std::vector<Looked> demands = events_->demands();
  const bool atomic_in_l2 = events_->reference().operation == Verb::atomic && !demands.empty() &&
                            demands.front().place.kind == Place::l2;
  bool asked = false;  // a protocol's request also serves as the request to L2
  // L2 stores a write only once it has evicted and fetched for it, but the write arrived at the lookup.
  std::optional<std::ptrdiff_t> write_arrived;
  for (const StepEvents::Event& event : events_->in_order()) {
    if (const auto* request = std::get_if<Requested>(&event)) {
      asked = true;
      step.messages.push_back(
          {short_name({Place::l1, request->sm}), "all",
           fmt::format("{} {}", name_of(request->request), line_name(own, request->line))});
    } else if (const auto* look = std::get_if<Looked>(&event)) {
      if (look->place.kind != Place::l2) continue;
      write_arrived = look->write ? std::optional(std::ssize(step.messages)) : std::nullopt;
      if (look->write || look->prefetch || asked) continue;
      step.messages.push_back(
          {short_name(own), "L2", (atomic_in_l2 ? "atomic " : "read ") + name(look->bytes)});
    } else if (const auto* move = std::get_if<Moved>(&event)) {
      const std::string from = short_name(move->from);
      const std::string to = short_name(move->to);
      if (from == to || (atomic_in_l2 && move->why == Moved::store && move->to.kind == Place::l2)) continue;
      const bool written_to_l2 =
          move->to.kind == Place::l2 && (move->why == Moved::store || move->why == Moved::write_back);
      const auto at =
          written_to_l2 && write_arrived ? step.messages.begin() + *write_arrived : step.messages.end();
      step.messages.insert(at,
                           {from, to, fmt::format("{} {}", cargo_of(move->why), name(move->bytes)), true});
    } else if (const auto* gone = std::get_if<Removed>(&event);
               gone != nullptr && gone->why == Removed::recalled) {
      step.messages.push_back(
          {"L2", short_name(gone->place), "recall " + line_name(gone->place, gone->line)});
    }
  }
}

void Narrator::add_transitions(Step& step) const {
  for (const Transitioned& move : events_->all<Transitioned>()) {
    if (is_request(move.signal) && move.from == invalid_state) continue;
    const auto& states = hierarchy_->protocol()->states;
    step.transitions.push_back({short_name({Place::l1, move.sm}), states[move.from].name,
                                states[move.to].name, std::string(name_of(move.signal)),
                                !is_request(move.signal)});
  }
}

}  // namespace warpline::explain
