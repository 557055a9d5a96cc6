#include "config/spelling.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <limits>
#include <numeric>

namespace warpline {
namespace {

constexpr std::size_t longest_shown = 80;
constexpr std::size_t shortest_clue = 3;  // fewer letters resemble nearly anything
constexpr std::size_t unrelated = std::numeric_limits<std::size_t>::max();

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> two_back(b.size() + 1), previous(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_back.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_back[j - 2] + 1);
      }
    }
  }
  return row.back();
}

bool abbreviates(std::string_view part, std::string_view whole) {
  auto next = part.begin();
  for (const char c : whole) {
    if (next != part.end() && *next == c) ++next;
  }
  return next == part.end();
}

// In tenths of an edit. Leaving parts out ("l1.policy", "gtx480") or adding some ("l1.line_size") is a
// smaller mistake than the letters involved suggest.
std::size_t unlikeness(std::string_view typed, std::string_view candidate) {
  // A section that is spelt right says nothing of the name in it.
  const std::size_t letters = typed.size() - (typed.rfind('.') + 1);
  const std::size_t edits = edit_distance(typed, candidate);
  if (edits <= 1 && candidate.size() >= shortest_clue) return edits * 10;
  if (letters >= shortest_clue) {
    const bool extends = candidate.size() >= shortest_clue && typed.starts_with(candidate);
    if (extends || candidate.find(typed) != std::string_view::npos) return 10 + edits;
    if (edits < typed.size() && abbreviates(typed, candidate)) return 10 + 3 * edits;
  }
  return edits <= letters / 3 ? edits * 10 : unrelated;
}

// Replaces another tool's word for a key, an option or a command, which no spelling distance would find.
std::string with_our_word(const std::string& typed) {
  constexpr auto synonyms = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"assoc", "ways"},
      {"associativity", "ways"},
      {"sets", "ways"},
      {"capacity", "size"},
      {"block", "line"},
      {"blocksize", "line"},
      {"policy", "replacement"},
      {"eviction", "replacement"},
      {"frequency", "clock"},
      {"sms", "sm.count"},
      {"numsms", "sm.count"},
      {"cores", "sm.count"},
      {"base", "extends"},
      {"config", "gpu"},
      {"preset", "gpu"},
      {"machine", "gpu"},
      {"vary", "set"},
      {"simulate", "run"},
  });
  const std::size_t leaf = typed.rfind('.') + 1;
  for (const auto& [theirs, ours] : synonyms) {
    if (typed.substr(leaf) == theirs) return typed.substr(0, leaf) + std::string(ours);
  }
  return typed;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
  return text.substr(0, text.find_last_not_of(spaces) + 1);
}

std::string folded(std::string_view name) {
  std::string result;
  for (const char c : name) {
    if (c == ' ' || c == '\t' || c == '-' || c == '_') continue;
    result += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return result;
}

std::string suggestion(std::string_view name, const std::vector<std::string_view>& candidates,
                       std::string_view otherwise) {
  const std::string typed = folded(name.substr(0, longest_shown));
  const std::string translated = with_our_word(typed);
  std::string_view best;
  std::size_t least = unrelated;
  for (const std::string_view candidate : candidates) {
    const std::string ours = folded(candidate);
    const std::size_t score = std::min(unlikeness(typed, ours), unlikeness(translated, ours));
    if (score >= least) continue;
    least = score;
    best = candidate;
  }
  return least == unrelated ? std::string(otherwise) : "did you mean '" + std::string(best) + "'?";
}

std::string unknown_key(std::string_view name, const std::vector<std::string_view>& keys) {
  return "unknown key " + in_quotes(name) + "; " +
         suggestion(name, keys, "'warpline reference keys' lists the keys");
}

std::string alternatives(const std::vector<std::string_view>& names) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i + 1 == names.size() ? " or " : ", ";
    text += names[i];
  }
  return text;
}

std::string in_quotes(std::string_view text) {
  std::string shown(text.substr(0, longest_shown));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return std::iscntrl(c) != 0; }, '?');
  return "'" + shown + (text.size() > longest_shown ? "...'" : "'");
}

}  // namespace warpline
