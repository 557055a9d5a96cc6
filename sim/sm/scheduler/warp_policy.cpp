#include "sm/scheduler/warp_policy.hpp"

#include <array>

#include "base/registry.hpp"

namespace warpline {

constexpr std::array warp_policies{
    Named<WarpPolicy>{"gto", nullptr},  // built in: greedy_then_oldest.hpp
    WARPLINE_POLICY(WarpPolicy, "lrr", loose_round_robin),
    WARPLINE_POLICY(WarpPolicy, "two-level", two_level),
};

WarpPolicy* find_warp_policy(std::string_view name) { return find_in(warp_policies, name); }

std::vector<std::string_view> warp_policy_names() { return names_in(warp_policies); }

}  // namespace warpline
