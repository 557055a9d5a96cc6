// An SM's end of the crossbar: routing, credits, and the path to code that the launch brought near.
#pragma once

#include "noc/crossbar_config.hpp"
#include "noc/network.hpp"
#include "noc/slice_map.hpp"
#include "noc/transactions.hpp"
#include "sm/sm_config.hpp"
#include "stats/counters.hpp"

namespace warpline {

// A packet that fills nothing needs no transaction: its token names the cache unit and the job that it is
// for.
inline constexpr unsigned direct_job_bits = 25;
inline constexpr Token first_direct_token = Token{1} << 31;
constexpr Token direct_token(unsigned unit, Token job) {
  return first_direct_token | unit << direct_job_bits | job;
}

class MemoryPort {
 public:
  // Hears probes, and the replies to messages.
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void receive(const Packet& packet, Cycle now) = 0;
  };

  MemoryPort(const SmConfig& sm, const CrossbarConfig& crossbar, const SliceMap& slices,
             std::uint32_t sm_index, Counters& counters);

  Mailbox& outbox() { return outbox_; }
  Mailbox& inbox() { return inbox_; }

  bool has_credit() const { return unanswered_ < credits_; }
  std::uint32_t unanswered() const { return unanswered_; }
  Cycle next_answer() const { return std::min(inbox_.next_time(), preloaded_.next_time()); }
  Cycle last_reply() const { return last_reply_; }

  [[gnu::always_inline]] Token open(const Transaction& transaction) {
    return transactions_.open(transaction);
  }
  // `request` holds all but the routing, and an open transaction's token or a direct one. Returns when its
  // last packet leaves.
  [[gnu::always_inline]] Cycle send(Cycle now, const Packet& request) {
    return slices_->packet_words() == segment_words ? send_whole(now, request) : send_split(now, request);
  }
  unsigned packets_for(WordMask words) const {
    if (slices_->packet_words() == segment_words) return 1;
    unsigned count = 0;
    for_each_run(words, slices_->packet_words(), [&](unsigned, WordMask) { ++count; });
    return count;
  }
  // As send, for one whole packet to a line's home, which has its flits and no transaction.
  Cycle send_message(Cycle now, Packet message);
  void set_listener(Listener& listener) { listener_ = &listener; }
  const Divisor& flit() const { return flit_; }
  // Fetches code that the launch brought near, without the crossbar. False if `segment` lies beyond that.
  bool fetch_preloaded(Cycle now, Address segment, Token transaction);

  // Shows `visit` the transactions of the first replies before `end`.
  template <class Visit>
  void preview(Cycle end, Visit visit) const {
    inbox_.preview(end, 64, [&](const Packet& reply) {
      if (reply.request <= Request::reduce && reply.token < first_direct_token)
        visit(transactions_[reply.token]);
    });
  }
  // Calls `answered(unit, what)` with each job that a reply is due for, and each transaction whose last is.
  template <class Answered>
  void receive(Cycle now, Answered answered) {
    const auto count_off = [&](Mailbox& box) {
      const Token token = box.front().token;
      box.pop();
      last_reply_ = now;
      if (token >= first_direct_token) {
        answered((token - first_direct_token) >> direct_job_bits, token & bit_run(0, direct_job_bits));
      } else if (const auto transaction = transactions_.count_reply(token)) {
        answered(transaction->unit, *transaction);
      }
    };
    while (inbox_.next_time() <= now) {
      if (inbox_.front().request > Request::reduce) [[unlikely]] {
        receive_message(now);
        continue;
      }
      count_reply();
      count_off(inbox_);
    }
    while (preloaded_.next_time() <= now) count_off(preloaded_);
  }

 private:
  [[gnu::always_inline]] Cycle send_whole(Cycle now, const Packet& request) {
    const std::uint16_t flits = request_flits(request, flit_);
    const std::uint32_t slice =
        slices_->slice_for(partition_, LineLayout::first_byte(request.segment, request.words));
    count_packet(request.token);
    Packet& sent = outbox_.post(request, now, flits);
    sent.source = sent.sm = sm_;
    sent.destination = static_cast<std::uint16_t>(slice);
    sent.flits = flits;
    count_request(sent);
    return sent.time;
  }
  Cycle send_split(Cycle now, Packet request);
  void count_packet(Token token) {
    if (token < first_direct_token) transactions_.count_request(token);
  }
  void count_reply() {
    --unanswered_;
    ++counters_->crossbar.replies;
    counters_->crossbar.reply_bytes += inbox_.front().flits * flit_.value();
  }
  void count_request(const Packet& request) {
    ++unanswered_;
    ++counters_->crossbar.requests;
    counters_->crossbar.request_bytes += request.flits * flit_.value();
  }
  void receive_message(Cycle now);

  Mailbox outbox_, inbox_, preloaded_;
  Transactions transactions_;
  const SliceMap* slices_;
  Counters* counters_;
  Listener* listener_ = nullptr;
  Divisor flit_;
  Bytes preloaded_code_;
  Cycle preload_latency_, last_reply_ = 0;
  std::uint32_t credits_, unanswered_ = 0, partition_;
  std::uint16_t sm_;
};

}  // namespace warpline
