// Maps an address to one of `count` sets or slices.
//
// A block's number is split as high * count + low, and a function permutes `low` by a hash of `high`. So for
// any count, a linear sweep loads every set alike, and `high` names the block within its set or slice.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/bits.hpp"
#include "base/units.hpp"
#include "cache/cache_config.hpp"

namespace warpline {

class IndexFunction {
 public:
  explicit IndexFunction(std::uint32_t count) : count_(count) {}
  virtual ~IndexFunction() = default;

  // `number` counts blocks (lines, or interleave units); `address` is the block's byte address.
  virtual std::uint32_t operator()(std::uint64_t number, Address address) const = 0;

 protected:
  // XOR as hardware does where the count allows it, and a rotation otherwise.
  std::uint32_t permute(std::uint64_t number, std::uint64_t hash) const {
    return static_cast<std::uint32_t>(
        count_.remainder(count_.power_of_two() ? number ^ hash : number + (hash & 0xffffffff)));
  }

  Divisor count_;
};

using IndexFactory = std::unique_ptr<IndexFunction>(const IndexConfig& config, std::uint32_t count);

IndexFactory make_index_function;
std::vector<std::string_view> index_function_names();

}  // namespace warpline
