// A banked SRAM. Each bank serves one access a pass; accesses join the latest pass until two need the same
// bank.
#pragma once

#include <vector>

#include "base/port.hpp"
#include "cache/segment.hpp"

namespace warpline {

class DataArray {
 public:
  DataArray(const CacheConfig& config, Ticks pass_length)
      : bank_words_(config.bank_width / word_bytes),
        row_words_(std::min(std::bit_floor(config.banks) * bank_words_, segment_words)),
        below_tops_(~(~WordMask{0} / bit_run(0, bank_words_) << (bank_words_ - 1))),
        groups_(std::max(1U, config.banks * config.bank_width / segment_bytes)),
        busy_(groups_.value()),
        pass_length_(pass_length) {}

  // Returns the cycle of the pass that serves the last of `words`.
  [[gnu::always_inline]] Cycle access(Cycle now, Address segment, WordMask words) {
    Busy& busy = busy_[groups_.remainder(segment / segment_bytes)];
    row_words_ == segment_words ? join_pass(now, busy, whole_banks(words)) : access_rows(now, busy, words);
    return pass_start_;
  }

  // Takes every bank, as shared memory does where it is the same SRAM. Returns the cycle in which that
  // starts.
  Cycle occupy(Cycle now, Ticks length) {
    open_until_ = 0;
    return port_.take(now, length);
  }

 private:
  struct Busy {
    std::uint64_t pass = 0;
    WordMask banks = 0;
  };

  // Adding ones below each bank's top word carries into it if any of the bank's words is set.
  WordMask whole_banks(WordMask words) const {
    const WordMask tops = (((words & below_tops_) + below_tops_) | words) & ~below_tops_;
    return tops | (tops - (tops >> (bank_words_ - 1)));
  }

  [[gnu::noinline]] void access_rows(Cycle now, Busy& busy, WordMask words) {
    for_each_run(whole_banks(words), row_words_,
                 [&](unsigned row, WordMask run) { join_pass(now, busy, run >> (row * row_words_)); });
  }

  // The host could not predict a branch on whether a new pass is needed.
  void join_pass(Cycle now, Busy& busy, WordMask banks) {
    const WordMask taken = busy.banks & static_cast<WordMask>(all_if(busy.pass == pass_));
    const std::uint64_t if_new = all_if((open_until_ <= now) | ((taken & banks) != 0));
    pass_start_ ^= (pass_start_ ^ port_.take(now & if_new, pass_length_ & if_new)) & if_new;
    open_until_ = pass_start_ + 1;
    pass_ -= if_new;
    busy = {pass_, (taken & ~static_cast<WordMask>(if_new)) | banks};
  }

  unsigned bank_words_, row_words_;
  WordMask below_tops_;
  Divisor groups_;  // of banks, each as wide as a segment
  std::vector<Busy> busy_;
  Port port_;
  Ticks pass_length_;
  Cycle pass_start_ = 0, open_until_ = 0;  // of the latest pass, and to accesses that would join it
  std::uint64_t pass_ = 0;
};

}  // namespace warpline
