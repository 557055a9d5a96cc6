// One direction of a crossbar, or any other set of links with one latency.
//
//   outbox --port--\          /--port--> inbox
//   outbox --port---latency---+--port--> inbox
//
// A part touches only its own boxes, and packets change sides between windows.
#pragma once

#include <array>
#include <numeric>
#include <vector>

#include "base/fifo.hpp"
#include "base/port.hpp"
#include "noc/packet.hpp"

namespace warpline {

inline constexpr Cycle longest_window = 256;

// Packets in order of time.
class Mailbox {
 public:
  explicit Mailbox(Ticks flit_length = 0) : flit_length_(flit_length) {}

  Cycle next_time() const { return next_time_; }
  const Packet& front() const { return packets_.front(); }
  std::size_t size() const { return packets_.size(); }

  void pop() {
    packets_.pop();
    if (packets_.empty()) {
      packets_.clear();
      next_time_ = never;
    } else {
      next_time_ = packets_.front().time;
    }
  }

  // Shows `visit` the first of those before `end`, up to `most` of them.
  template <class Visit>
  void preview(Cycle end, std::size_t most, Visit visit) const {
    const auto queued = packets_.view();
    for (std::size_t i = 0; i < std::min(most, queued.size) && queued[i].time < end; ++i) visit(queued[i]);
  }
  // Pops those before `end`, and shows them to `visit`. They stay where they are until the next post.
  template <class Visit>
  void pop_before(Cycle end, Visit visit) {
    const auto queued = packets_.view();
    std::size_t count = 0;
    for (Cycle time = next_time_; time < end; time = ++count == queued.size ? never : queued[count].time)
      visit(queued[count]);
    if (count == 0) return;
    packets_.pop(count - 1);
    pop();
  }

  // Queues a packet for the port, no earlier than `earliest`. Returns the copy, which has its time.
  Packet& post(const Packet& packet, Cycle earliest) { return post(packet, earliest, packet.flits); }
  // The same, taking the port for `flits` whatever the packet's size.
  [[gnu::always_inline]] Packet& post(const Packet& packet, Cycle earliest, unsigned flits) {
    Packet& queued = packets_.push(packet);
    queued.time = port_.take(earliest, flits * flit_length_);
    next_time_ = std::min(next_time_, queued.time);
    return queued;
  }

 private:
  Cycle next_time_ = never;
  Fifo<Packet> packets_;
  Port port_;
  Ticks flit_length_;
};

class Network {
 public:
  static constexpr std::uint32_t no_part = ~0U;

  explicit Network(Cycle latency) : latency_(latency), leaving_(longest_window) {
    std::iota(last_.begin(), last_.end(), 0U);
  }

  // Inboxes are numbered in the order they are attached. `owner` is passed to deliver's callback.
  void attach(Mailbox& inbox, std::uint32_t owner) { inboxes_.push_back({&inbox, owner}); }

  // Takes what left in the window [start, end). Ties go to the outbox collected first.
  void collect(Mailbox& outbox, Cycle start, Cycle end) {
    if (outbox.next_time() >= end) return;
    if (leaving_.size() < used_ + outbox.size()) leaving_.resize(2 * (used_ + outbox.size()));
    std::uint32_t used = used_;
    outbox.pop_before(end, [&, leaving = leaving_.data()](const Packet& packet) {
      const Cycle offset = packet.time - start;
      leaving[used].packet = &packet;
      leaving[std::exchange(last_[offset], used)].next = used;
      occupied_[offset / 64] |= std::uint64_t{1} << offset % 64;
      ++used;
    });
    used_ = used;
  }

  // Posts all that was collected, oldest first, and calls `arrives(owner, time)` for each.
  template <class Arrives>
  void deliver(Arrives arrives) {
    if (used_ == longest_window) return;
    const Leaving* const leaving = leaving_.data();
    const Receiver* const inboxes = inboxes_.data();
    std::uint32_t at = join_lists();
    for (std::uint32_t left = std::exchange(used_, longest_window) - longest_window; left != 0; --left) {
      const Packet& packet = *leaving[at].packet;
      at = leaving[at].next;
      const auto [inbox, owner] = inboxes[packet.destination];
      arrives(owner, inbox->post(packet, packet.time + latency_).time);
    }
  }

 private:
  struct Receiver {
    Mailbox* inbox;
    std::uint32_t owner;
  };
  // Each cycle of the window has a list, whose head is the entry with the cycle's number.
  struct Leaving {
    const Packet* packet;
    std::uint32_t next;
  };

  // Returns the first packet's entry. The host follows one long list faster than many short ones.
  std::uint32_t join_lists() {
    std::uint32_t first = 0;
    std::uint32_t* link = &first;
    for (std::uint32_t word = 0; word < occupied_.size(); ++word) {
      for_each_bit(std::exchange(occupied_[word], 0), [&](unsigned bit) {
        const std::uint32_t offset = word * 64 + bit;
        *link = leaving_[offset].next;
        link = &leaving_[std::exchange(last_[offset], offset)].next;
      });
    }
    return first;
  }

  Cycle latency_;
  std::vector<Receiver> inboxes_;
  std::vector<Leaving> leaving_;
  std::uint32_t used_ = longest_window;
  std::array<std::uint64_t, longest_window / 64> occupied_{};
  std::array<std::uint32_t, longest_window> last_{};  // of each list
};

}  // namespace warpline
