// Expands the list of values that a key takes.
#include <algorithm>

#include <fmt/core.h>

#include "config/key_value.hpp"
#include "config/quantity.hpp"
#include "config/spelling.hpp"
#include "gpu/load_config.hpp"
#include "sweep/grid.hpp"

namespace warpline {
namespace {

// Commas between brackets belong to a value that is itself a list.
std::vector<std::string_view> split_values(std::string_view text) {
  std::vector<std::string_view> values;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at == text.size() || (text[at] == ',' && depth == 0)) {
      if (const auto value = trimmed(text.substr(start, at - start)); !value.empty()) values.push_back(value);
      start = at + 1;
    } else {
      depth += text[at] == '[' ? 1 : text[at] == ']' ? -1 : 0;
    }
  }
  return values;
}

VariedKey::Step step_of(const Key& key, std::string_view text) {
  try {
    assign(key, text);
    return {value_text(key), config_row({key}).front().value};
  } catch (const InputError&) {
    return {std::string(text), text};
  }
}

void append_range(VariedKey& varied, const Key& key, std::string_view text) {
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("{}: {}: the range {} {}", varied.place, key.name, in_quotes(text), cause));
  };
  const std::size_t dots = text.find(".."), colon = text.find(':', dots);
  if (colon == std::string_view::npos && key.unit == Unit::bytes)
    refuse("needs a step, such as :x2 or :16KiB");
  const std::string_view by = colon == std::string_view::npos ? "1" : trimmed(text.substr(colon + 1));
  const bool multiplies = by.find_first_of("xX*") == 0;
  const auto first = parse_quantity(text.substr(0, dots), key.unit);
  const auto last = parse_quantity(text.substr(0, colon).substr(dots + 2), key.unit);
  const auto step = multiplies ? parse_quantity(by.substr(1), Unit::none) : parse_quantity(by, key.unit);
  if (!first || !last || !step) refuse("is not FIRST..LAST, FIRST..LAST:STEP or FIRST..LAST:xFACTOR");
  if (*first > *last || *step <= (multiplies ? 1 : 0) || (multiplies && *first <= 0))
    refuse("does not rise to its end");

  // Twelve digits hide the rounding of steps such as 0.1.
  const auto tidy = [](long double value) { return fmt::format("{:.12g}", static_cast<double>(value)); };
  for (long double value = *first; value <= *last * (1 + 1e-12L);
       value = multiplies ? value * *step : value + *step) {
    if (varied.steps.size() >= most_sweep_points)
      refuse(fmt::format("passes the limit of {} points", most_sweep_points));
    varied.steps.push_back(step_of(key, tidy(value)));
  }
}

const Key& key_named(const std::vector<Key>& keys, const Setting& list) {
  std::vector<std::string_view> names;
  for (const Key& key : keys) {
    if (folded(key.name) == folded(list.key)) return key;
    names.push_back(key.name);
  }
  throw InputError(fmt::format("{}: {}", list.place, unknown_key(list.key, names)));
}

}  // namespace

VariedKey parse_varied_key(const Setting& list) {
  GpuConfig scratch;
  std::vector<Key> keys = keys_of(scratch);
  Schema(keys).text(gpu_key, scratch.name, "");
  const Key& key = key_named(keys, list);
  VariedKey varied{key.name, list.place};
  for (const std::string_view value : split_values(list.value)) {
    if (value.find("..") != std::string_view::npos && !std::holds_alternative<std::string*>(key.field)) {
      append_range(varied, key, value);
    } else {
      varied.steps.push_back(step_of(key, value));
    }
  }
  if (varied.steps.empty())
    throw InputError(fmt::format("{}: {} needs values, such as 4,8", list.place, key.name));
  return varied;
}

}  // namespace warpline
