// The `key = value` lines of a kernel file, read with no regard to case or spacing.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/line_reader.hpp"
#include "trace/kernel.hpp"

namespace warpline {

// Whether `text` is `key`, which is in lower case and has no blanks.
bool spells(std::string_view text, std::string_view key);
// Skips blank lines and comments, and returns the first character of the line that is then next; null at
// the end. #BEGIN_TB and #END_TB are not comments.
const char* peek_content(LineReader& lines);

// Hexadecimal after 0x, else decimal unless `base` says otherwise.
std::uint64_t parse_setting_number(std::string_view text, const char* what, int base = 10);

struct TraceSetting {
  explicit TraceSetting(std::string_view line);

  bool is(std::string_view name) const { return spells(key, name); }
  std::uint32_t count() const;
  // x,y,z, in brackets or not.
  Dim3 triple() const;

  std::string_view key, value;  // a line with no equals sign is all key
};

}  // namespace warpline
