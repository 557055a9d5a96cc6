// Small structs named by number, so that a request can carry the number as its token.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace warpline {

using Token = std::uint32_t;
inline constexpr Token no_token = ~Token{0};

template <class T>
class Pool {
 public:
  // May move the items: hold tokens across this call, not references.
  [[gnu::always_inline]] Token add(const T& item) {
    if (in_use_ == tokens_.size()) [[unlikely]]
      grow();
    const Token token = tokens_[in_use_++];
    items_[token] = item;
    return token;
  }
  // What add() will return next.
  Token next_token() const {
    return in_use_ == tokens_.size() ? static_cast<Token>(in_use_) : tokens_[in_use_];
  }
  void release(Token token) { tokens_[--in_use_] = token; }

  T& operator[](Token token) { return items_[token]; }
  const T& operator[](Token token) const { return items_[token]; }
  std::size_t size() const { return in_use_; }
  std::size_t capacity() const { return tokens_.size(); }  // a power of two, or 0
  bool empty() const { return in_use_ == 0; }

 private:
  [[gnu::noinline]] void grow() {
    items_.resize(std::max<std::size_t>(16, 2 * in_use_));
    tokens_.resize(items_.size());
    std::iota(&tokens_[in_use_], tokens_.data() + tokens_.size(), static_cast<Token>(in_use_));
  }

  std::vector<T> items_;
  std::vector<Token> tokens_;  // those from in_use_ on are free, the latest to be released first
  std::size_t in_use_ = 0;
};

}  // namespace warpline
