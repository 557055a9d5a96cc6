// Whatever a cache wants one answer to. It may take several packets, since each stays within a segment, a
// line of the next level, or a DRAM row.
#pragma once

#include <optional>

#include "base/pool.hpp"
#include "base/units.hpp"

namespace warpline {

struct Transaction {
  Address line = 0;
  SectorMask fills = 0;     // sectors that the answer brings to the cache
  Token waiter = no_token;  // a request that it answers directly
  std::uint32_t packets = 0;
  std::uint8_t unit = 0;  // which of the owner's caches asked
};

class Transactions {
 public:
  [[gnu::always_inline]] Token open(const Transaction& transaction) { return open_.add(transaction); }
  const Transaction& operator[](Token token) const { return open_[token]; }
  void count_request(Token token) { ++open_[token].packets; }

  // The transaction, if this reply was its last.
  std::optional<Transaction> count_reply(Token token) {
    // Copied first, since reading it just after a write to part of it stalls the host.
    const Transaction transaction = open_[token];
    if (transaction.packets != 1) {
      --open_[token].packets;
      return std::nullopt;
    }
    open_.release(token);
    return transaction;
  }

 private:
  Pool<Transaction> open_;
};

}  // namespace warpline
