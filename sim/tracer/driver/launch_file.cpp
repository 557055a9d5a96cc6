#include "tracer/driver/launch_file.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/error.hpp"
#include "config/quantity.hpp"
#include "config/spelling.hpp"
#include "config/yaml.hpp"
#include "tracer/exec/device_memory.hpp"

namespace warpline::tracer {
namespace {

constexpr Count values_on_a_line = 16;

const std::map<std::string_view, Type> element_types{
    {"char", {'s', 8}},  {"uchar", {'u', 8}}, {"short", {'s', 16}}, {"ushort", {'u', 16}},
    {"int", s32_type},   {"uint", u32_type},  {"long", {'s', 64}},  {"ulong", u64_type},
    {"float", f32_type}, {"double", f64_type}};

class LaunchReader {
 public:
  explicit LaunchReader(std::filesystem::path path) : path_(std::move(path)) {}

  LaunchFile read() const {
    const YamlNode root = read_yaml(path_);
    const auto keys = entries(root, {"source", "kernel", "grid", "block", "shared", "buffers", "arguments"},
                              {"source", "grid", "block"});
    LaunchFile launch{.path = path_,
                      .source = path_.parent_path() / scalar(*keys.at("source")),
                      .grid = dimensions(*keys.at("grid")),
                      .block = dimensions(*keys.at("block"))};
    if (keys.contains("kernel")) launch.kernel = scalar(*keys.at("kernel"));
    if (keys.contains("shared")) launch.shared_bytes = size(*keys.at("shared"));
    if (keys.contains("buffers")) {
      for (const YamlNode& node : children(*keys.at("buffers"), YamlNode::Kind::map))
        launch.buffers.push_back(buffer(node));
    }
    if (keys.contains("arguments")) {
      for (const YamlNode& node : children(*keys.at("arguments"), YamlNode::Kind::list))
        launch.arguments.push_back(argument(node));
    }
    return launch;
  }

 private:
  std::string place(const YamlNode& node) const {
    return fmt::format("{}:{}", path_.string(), std::max(node.line, 1U));
  }
  [[noreturn]] void fail(const YamlNode& node, std::string_view cause) const {
    throw InputError(fmt::format("{}: {}", place(node), cause));
  }

  const std::vector<YamlNode>& children(const YamlNode& node, YamlNode::Kind kind) const {
    if (node.kind != kind && node.kind != YamlNode::Kind::null) {
      fail(node, kind == YamlNode::Kind::map ? "expected keys with values" : "expected a list");
    }
    return node.children;
  }

  std::map<std::string, const YamlNode*> entries(const YamlNode& node,
                                                 const std::vector<std::string_view>& known,
                                                 const std::vector<std::string>& required) const {
    std::map<std::string, const YamlNode*> found;
    for (const YamlNode& child : children(node, YamlNode::Kind::map)) {
      if (std::ranges::count(known, folded(child.key)) == 0) {
        fail(child, fmt::format("unknown key {}; {}", in_quotes(child.key),
                                suggestion(child.key, known, "expected " + alternatives(known))));
      }
      if (!found.emplace(folded(child.key), &child).second)
        fail(child, in_quotes(child.key) + " is given twice");
    }
    for (const std::string& key : required) {
      if (!found.contains(key)) fail(node, fmt::format("the key {} is missing", key));
    }
    return found;
  }

  const std::string& scalar(const YamlNode& node) const {
    if (node.kind != YamlNode::Kind::scalar) fail(node, "expected a single value");
    return node.text;
  }
  Bits value(const YamlNode& node, Type type) const { return parse_value(scalar(node), type, place(node)); }
  Bytes size(const YamlNode& node) const { return parse_size(scalar(node), place(node)); }

  Dim3 dimensions(const YamlNode& node) const {
    const auto items = node.kind == YamlNode::Kind::list ? std::span(node.children) : std::span(&node, 1);
    if (items.empty() || items.size() > 3) fail(node, "expected one to three sizes");
    const auto at = [&](std::size_t i) {
      return i < items.size() ? static_cast<std::uint32_t>(value(items[i], u32_type)) : 1;
    };
    return {at(0), at(1), at(2)};
  }

  void read_fill(const YamlNode& node, LaunchBuffer& buffer) const {
    const std::string word = folded(scalar(node));
    buffer.fill = word == "index" ? LaunchBuffer::Fill::index : LaunchBuffer::Fill::random;
    if (word == "index" || word == "random") return;
    buffer.fill = LaunchBuffer::Fill::constant;
    buffer.constant = value(node, buffer.type);
  }

  LaunchBuffer buffer(const YamlNode& node) const {
    const auto keys = entries(node, {"type", "count", "fill", "values", "file", "print"}, {"type"});
    const auto type = element_types.find(folded(scalar(*keys.at("type"))));
    if (type == element_types.end())
      fail(*keys.at("type"), "a type is char, short, int or long, one of those after a u, float or double");
    LaunchBuffer buffer{.name = node.key, .type = type->second};
    if (keys.count("fill") + keys.count("values") + keys.count("file") > 1)
      fail(node, "give only one of fill, values and file");
    if (keys.contains("fill")) read_fill(*keys.at("fill"), buffer);
    if (keys.contains("values")) {
      for (const YamlNode& item : children(*keys.at("values"), YamlNode::Kind::list))
        buffer.values.push_back(value(item, buffer.type));
    }
    Count given = buffer.values.size();
    if (keys.contains("file")) {
      buffer.file = path_.parent_path() / scalar(*keys.at("file"));
      std::error_code error;
      given = divide_up(std::filesystem::file_size(buffer.file, error), buffer.type.bytes());
      if (error)
        fail(*keys.at("file"), fmt::format("cannot read {}: {}", buffer.file.string(), error.message()));
    }
    buffer.count = keys.contains("count") ? value(*keys.at("count"), u64_type) : given;
    if (buffer.count < std::max<Count>(given, 1))
      fail(node, fmt::format("{} needs a count of at least {}", node.key, std::max<Count>(given, 1)));
    if (buffer.count > device_capacity / buffer.type.bytes()) fail(node, "the device has 16 GiB of memory");
    if (keys.contains("print")) {
      const std::string word = folded(scalar(*keys.at("print")));
      if (word != "false" && word != "no")
        buffer.print =
            word == "true" || word == "yes" ? values_on_a_line : value(*keys.at("print"), u32_type);
    }
    return buffer;
  }

  LaunchArgument argument(const YamlNode& node) const {
    if (node.kind != YamlNode::Kind::map) return {.text = scalar(node), .place = place(node)};
    return {.local_bytes = size(*entries(node, {"local"}, {"local"}).at("local")), .place = place(node)};
  }

  std::filesystem::path path_;
};

}  // namespace

LaunchFile read_launch_file(const std::filesystem::path& path) { return LaunchReader(path).read(); }

Bits parse_value(std::string_view text, Type type, const std::string& place) {
  const std::string word(trimmed(text));
  char* end = nullptr;
  const long double number = std::strtold(word.c_str(), &end);  // It holds every 64-bit integer exactly.
  if (word.empty() || *end != '\0')
    throw InputError(fmt::format("{}: {} is not a number", place, in_quotes(text)));
  if (type.is_float())
    return type == f32_type ? bits_of(static_cast<float>(number)) : bits_of(static_cast<double>(number));
  const long double lowest = type.kind == 'u' ? 0 : -std::ldexp(1.0L, type.bits - 1);
  const long double highest = type.mask() ^ type.sign_bit();
  if (!(number >= lowest && number <= highest) || number != std::trunc(number)) {
    throw InputError(fmt::format("{}: {} is not a whole number from {:.0f} to {:.0f}", place, in_quotes(text),
                                 lowest, highest));
  }
  return number < 0 ? static_cast<Bits>(static_cast<std::int64_t>(number)) : static_cast<Bits>(number);
}

}  // namespace warpline::tracer
