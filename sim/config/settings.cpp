#include "config/settings.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "config/key_value.hpp"
#include "config/spelling.hpp"

namespace warpline {
namespace {

constexpr std::size_t longest_key = 200;

std::string list_text(const YamlNode& list, const std::string& source) {
  std::string text;
  for (const YamlNode& item : list.children) {
    if (item.kind != YamlNode::Kind::scalar) {
      throw InputError(fmt::format("{}:{}: the list under {} may hold only plain values", source, item.line,
                                   in_quotes(list.key)));
    }
    text += (text.empty() ? "" : ", ") + item.text;
  }
  return "[" + text + "]";
}

void flatten(const YamlNode& map, const std::string& prefix, const std::string& source,
             std::vector<Setting>& settings) {
  for (const YamlNode& entry : map.children) {
    std::string key = prefix + entry.key;
    std::string place = fmt::format("{}:{}", source, entry.line);
    if (key.size() > longest_key) throw InputError(fmt::format("{}: unknown key {}", place, in_quotes(key)));
    if (entry.kind == YamlNode::Kind::map && !entry.children.empty()) {
      flatten(entry, key + '.', source, settings);
    } else {
      settings.push_back({std::move(key),
                          entry.kind == YamlNode::Kind::list ? list_text(entry, source) : entry.text,
                          std::move(place)});
    }
  }
}

}  // namespace

std::vector<Setting> settings_in(const YamlNode& map, const std::string& source) {
  if (map.kind == YamlNode::Kind::scalar || map.kind == YamlNode::Kind::list) {
    throw InputError(fmt::format("{}:{}: expected lines of the form 'key: value'", source, map.line));
  }
  std::vector<Setting> settings;
  flatten(map, "", source, settings);
  return settings;
}

Setting parse_override(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(fmt::format("--set {}: expected KEY=VALUE, such as l1.size=48KiB", in_quotes(text)));
  }
  return {std::string(trimmed(text.substr(0, equals))), std::string(trimmed(text.substr(equals + 1))),
          "--set"};
}

Assignments::Assignments(std::vector<Key> keys) : keys_(std::move(keys)), origins_(keys_.size()) {}

void Assignments::apply(std::span<const Setting> settings) {
  const std::size_t file_start = mark();
  for (const Setting& setting : settings) {
    try {
      apply_one(setting, file_start);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", setting.place, error.what()));
    }
  }
}

void Assignments::apply_one(const Setting& setting, std::size_t file_start) {
  const std::size_t index = index_of(setting.key);
  if (index == keys_.size()) return refuse_unless_empty_section(setting);
  const Key& key = keys_[index];
  Origin& origin = origins_[index];
  if (origin.order > file_start) {
    throw InputError(fmt::format("duplicate key '{}', first set at {}", key.name, origin.place));
  }
  if (setting.value.empty()) {
    throw InputError(fmt::format("{} needs a value; it takes {}", key.name, accepted_values(key)));
  }
  assign(key, setting.value);
  origin = {++count_, setting.place};
}

// A section is left empty when all its lines are commented out.
void Assignments::refuse_unless_empty_section(const Setting& setting) const {
  const std::string section = folded(setting.key) + '.';
  std::vector<std::string_view> names{"extends"};
  for (const Key& key : keys_) {
    names.push_back(key.name);
    if (!folded(key.name).starts_with(section)) continue;
    if (setting.value.empty()) return;
    throw InputError(fmt::format("{} is a section and cannot be {}; set a key in it, such as '{}'",
                                 in_quotes(setting.key), in_quotes(setting.value), key.name));
  }
  throw InputError(unknown_key(setting.key, names));
}

bool Assignments::set_since(std::size_t mark, std::string_view name) const {
  return origins_.at(index_of(name)).order > mark;
}

void Assignments::blame(const KeyError& error) const {
  Origin latest;
  for (const std::string& name : error.keys) {
    const std::size_t index = index_of(name);
    if (index < keys_.size() && origins_[index].order > latest.order) latest = origins_[index];
  }
  throw InputError(latest.order == 0 ? error.what() : fmt::format("{}: {}", latest.place, error.what()));
}

std::size_t Assignments::index_of(std::string_view name) const {
  auto found = std::ranges::find(keys_, name, &Key::name);
  if (found == keys_.end()) {
    found = std::ranges::find(keys_, folded(name), [](const Key& key) { return folded(key.name); });
  }
  return static_cast<std::size_t>(found - keys_.begin());
}

}  // namespace warpline
