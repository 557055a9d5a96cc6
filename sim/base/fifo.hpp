// A first-in, first-out ring that grows to its peak size and then never allocates.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

namespace warpline {

template <class T>
class Fifo {
 public:
  // The items, in a form that can stay in registers. Valid until the next push.
  struct View {
    const T* ring;
    std::size_t mask, head, size;

    const T& operator[](std::size_t i) const { return ring[(head + i) & mask]; }
  };

  bool empty() const { return head_ == tail_; }
  std::size_t size() const { return tail_ - head_; }
  View view() const { return {ring_.get(), mask_, head_, size()}; }

  T& operator[](std::size_t i) { return ring_[(head_ + i) & mask_]; }
  const T& operator[](std::size_t i) const { return view()[i]; }
  T& front() { return (*this)[0]; }
  const T& front() const { return (*this)[0]; }
  T& back() { return (*this)[size() - 1]; }

  T& push(const T& item) { return place() = item; }
  T& push(T&& item) { return place() = std::move(item); }
  void pop(std::size_t count = 1) { head_ += count; }
  // Also goes back to the ring's start, which the host's cache is likeliest to hold.
  void clear() { head_ = tail_ = 0; }

 private:
  T& place() {
    if (size() == mask_ + 1) [[unlikely]]
      grow();
    return ring_[tail_++ & mask_];
  }

  [[gnu::noinline]] void grow() {
    const std::size_t capacity = std::max<std::size_t>(16, 2 * size());
    auto larger = std::make_unique<T[]>(capacity);
    for (std::size_t i = 0; i < size(); ++i) larger[i] = std::move((*this)[i]);
    tail_ = size();
    head_ = 0;
    ring_ = std::move(larger);
    mask_ = capacity - 1;
  }

  std::unique_ptr<T[]> ring_;
  std::size_t mask_ = ~std::size_t{0};  // the capacity less one
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
};

}  // namespace warpline
