// Names as people type them: in any case, with any spacing, and sometimes misspelt.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace warpline {

std::string_view trimmed(std::string_view text);

// Lower case, without spaces, hyphens and underscores. Two names that fold alike are the same name.
std::string folded(std::string_view name);

// "did you mean 'x'?" if `name` is a plausible misspelling of a candidate, or else `otherwise`.
std::string suggestion(std::string_view name, const std::vector<std::string_view>& candidates,
                       std::string_view otherwise);

// The message for a configuration key that is none of `keys`.
std::string unknown_key(std::string_view name, const std::vector<std::string_view>& keys);

// "a, b or c"
std::string alternatives(const std::vector<std::string_view>& names);

// The text in quotes, cut short and without control characters, for a message.
std::string in_quotes(std::string_view text);

}  // namespace warpline
