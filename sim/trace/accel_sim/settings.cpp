#include "trace/accel_sim/settings.hpp"

#include <charconv>

#include <fmt/core.h>

#include "config/spelling.hpp"
#include "trace/accel_sim/fields.hpp"
#include "trace/limits.hpp"

namespace warpline {
namespace {

bool is_blank(char each) { return each == ' ' || each == '\t'; }
char lower_case(char each) { return each >= 'A' && each <= 'Z' ? static_cast<char>(each | ' ') : each; }

std::uint32_t parse_count(std::string_view text) {
  const std::uint64_t value = parse_setting_number(text, "a whole number");
  if (value > ~std::uint32_t{0}) throw TraceFault(fmt::format("{} is too large", value));
  return static_cast<std::uint32_t>(value);
}

}  // namespace

bool spells(std::string_view text, std::string_view key) {
  for (const char each : text) {
    if (is_blank(each)) continue;
    if (!key.starts_with(lower_case(each))) return false;
    key.remove_prefix(1);
  }
  return key.empty();
}

const char* peek_content(LineReader& lines) {
  while (const char* const line = lines.peek()) {
    Fields fields(line);
    const char first = fields.peek();
    const char* const start = fields.position();
    if (first == '#') {
      const std::string_view word = fields.word("a comment");
      if (spells(word, "#begin_tb") || spells(word, "#end_tb")) return start;
      fields.skip_rest();
    } else if (first != '\n') {
      return start;
    }
    lines.skip_to(fields.position() + 1);
  }
  return nullptr;
}

std::uint64_t parse_setting_number(std::string_view text, const char* what, int base) {
  std::string_view digits = trimmed(text);
  if (digits.starts_with("0x") || digits.starts_with("0X")) {
    digits.remove_prefix(2);
    base = 16;
  }
  std::uint64_t value = 0;
  const char* const end = digits.data() + digits.size();
  const auto result = std::from_chars(digits.data(), end, value, base);
  if (result.ec != std::errc{} || result.ptr != end) {
    throw TraceFault(fmt::format("expected {}, found {}", what, in_quotes(text)));
  }
  return value;
}

TraceSetting::TraceSetting(std::string_view line) {
  const std::size_t equals = line.find('=');
  key = trimmed(line.substr(0, equals));
  if (equals != std::string_view::npos) value = trimmed(line.substr(equals + 1));
}

std::uint32_t TraceSetting::count() const { return parse_count(value); }

Dim3 TraceSetting::triple() const {
  const bool bracketed = value.starts_with('(') && value.ends_with(')');
  const std::string_view sides = bracketed ? value.substr(1, value.size() - 2) : value;
  const std::size_t first = sides.find(',');
  const std::size_t last = sides.rfind(',');
  if (first == last) throw TraceFault(fmt::format("expected x,y,z, found {}", in_quotes(value)));
  return {parse_count(sides.substr(0, first)), parse_count(sides.substr(first + 1, last - first - 1)),
          parse_count(sides.substr(last + 1))};
}

}  // namespace warpline
