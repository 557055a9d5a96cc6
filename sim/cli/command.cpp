#include "cli/command.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <limits>
#include <map>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.hpp"
#include "cli/file_kinds.hpp"
#include "config/quantity.hpp"
#include "config/spelling.hpp"

namespace warpline {
namespace {

struct Registered {
  const char* summary;
  const char* example;
  std::unique_ptr<Command> (*make)();
};

std::map<std::string_view, Registered>& commands() {
  static std::map<std::string_view, Registered> table;
  return table;
}

struct OptionAdder {
  CLI::App& app;
  const std::string& names;

  CLI::Option* operator()(std::string* field) const {
    return app
        .add_option(names,
                    [field](const CLI::results_t& values) {
                      *field = values.back();
                      return true;
                    })
        ->default_str(*field);
  }

  CLI::Option* operator()(std::vector<std::string>* field) const {
    CLI::Option* option = app.add_option(names, [field](const CLI::results_t& values) {
      *field = values;
      return true;
    });
    return option->expected(1, -1)->allow_extra_args(option->get_positional())->take_all();
  }

  // CLI11 itself would wrap -1 around, and read 010 as octal.
  template <class Number>
  CLI::Option* operator()(Number* field) const {
    const auto parse = [field, option = names](const CLI::results_t& values) {
      constexpr bool whole = std::is_integral_v<Number>;
      const std::optional<long double> number = parse_quantity(values.back(), Unit::none);
      if (!number || (whole && (*number < 0 || *number != std::floor(*number)))) {
        throw InputError(fmt::format("{}: {} is not a {}", option, in_quotes(values.back()),
                                     whole ? "whole number, 0 or more" : "number"));
      }
      if (*number > std::numeric_limits<Number>::max()) {
        throw InputError(fmt::format("{}: {} is too large", option, in_quotes(values.back())));
      }
      *field = static_cast<Number>(*number);
      return true;
    };
    return app.add_option(names, parse)->default_str(*field == 0 ? "" : fmt::format("{}", *field));
  }
};

// Shows "--gpu NAME" and its default after the help, where CLI11 has "--gpu NAME=default REQUIRED ...".
class HelpFormatter : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_type_name().empty() || option->get_positional() ? "" : " " + option->get_type_name();
  }
  std::string make_option_desc(const CLI::Option* option) const override {
    if (option->get_required())
      return option->get_description() + (option->nonpositional() ? " (required)" : "");
    const std::string fallback = option->get_default_str();
    return option->get_description() + (fallback.empty() ? "" : " (default " + fallback + ")");
  }
};

CLI::Option* add_option(CLI::App& app, const std::string& names, Options::Field field,
                        const std::string& value_name, const std::string& help) {
  return std::visit(OptionAdder{app, names}, field)->type_name(value_name)->description(help);
}

std::string overview() {
  std::string text =
      "Warpline: a cycle-level simulator of GPU caches and memory\nUsage: warpline COMMAND "
      "[OPTIONS]\n\nCommands:\n";
  for (const auto& [name, command] : commands()) text += fmt::format("  {:<12}{}\n", name, command.summary);
  return text + R"(
Options:
  --help      After a command, its options and an example
  --version   The release
  --data-dir  The folder with the sample traces, the labs and the manual
)";
}

const Registered& find_command(std::string_view name) {
  if (const auto found = commands().find(name); found != commands().end()) return found->second;
  if (name.find('/') != std::string_view::npos || name.ends_with(".wlt")) {
    throw InputError(fmt::format("a command must come before {}, such as 'run'", in_quotes(name)));
  }
  std::vector<std::string_view> names;
  for (const auto& entry : commands()) names.push_back(entry.first);
  throw InputError(fmt::format("unknown command {}; {}", in_quotes(name),
                               suggestion(name, names, "'warpline --help' lists the commands")));
}

std::vector<std::string> long_options(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
  }
  return names;
}

std::string usage_error(const CLI::App& app, const CLI::ParseError& error) {
  for (const std::string& word : app.remaining()) {
    if (!word.starts_with("--") || word == "--") continue;
    const std::vector<std::string> names = long_options(app);
    return fmt::format("unknown option {}; {}", in_quotes(word),
                       suggestion(word.substr(0, word.find('=')), {names.begin(), names.end()},
                                  fmt::format("see '{} --help'", app.get_name())));
  }
  std::string cause = error.what();
  // CLI11 would list the spare words backwards. Most come from a --set that was typed with spaces.
  if (const std::vector<std::string> spare = app.remaining();
      !spare.empty() && dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr) {
    cause = "did not expect " + in_quotes(fmt::to_string(fmt::join(spare, " ")));
    const CLI::Option* set = app.get_option_no_throw("--set");
    if (set != nullptr && set->count() != 0) cause += "; each --set takes one KEY=VALUE, with no spaces";
  }
  return fmt::format("{}; see '{} --help'", cause, app.get_name());
}

// A command that passes words on may have its own positional as the first after "--", as in `trace -- ./bfs`.
// Newer CLI11s pass that word on too, so then it is moved in front.
void parse(CLI::App& app, std::vector<std::string> arguments) {
  const auto attempt = [&] { app.parse(std::vector(arguments.rbegin(), arguments.rend())); };
  try {
    attempt();
  } catch (const CLI::RequiredError&) {
    const auto dashes = std::ranges::find(arguments, "--");
    if (!app.get_prefix_command() || arguments.end() - dashes < 2) throw;
    std::iter_swap(dashes, dashes + 1);
    attempt();
  }
}

// A message that starts with the command's input may come of giving it the wrong kind of file.
std::string with_hint(const std::string& message, const std::string& name, const CLI::App& app) {
  const auto positionals =
      app.get_options([](const CLI::Option* option) { return option->get_positional(); });
  if (positionals.empty()) return message;
  for (const std::string& word : positionals.front()->results()) {
    const std::string path = path_or_sample(word);
    if (message.starts_with(path + ':')) return message + wrong_kind_hint(name, path);
  }
  return message;
}

// Only the command that was asked for is set up, since short runs are mostly start-up.
int execute(const std::string& name, std::vector<std::string> arguments) {
  const Registered& registered = find_command(name);
  CLI::App app(registered.summary, "warpline " + name);
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_help_flag("-h,--help", "Show this help");
  app.footer(fmt::format("Example:\n  {}", registered.example));
  const std::unique_ptr<Command> command = registered.make();
  Options options(app);
  command->declare(options);
  if (arguments == std::vector<std::string>{"--list-options"}) {  // for shell completion
    for (const std::string& option : long_options(app)) std::cout << option << '\n';
    return 0;
  }
  try {
    parse(app, std::move(arguments));
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    throw InputError(usage_error(app, error));
  }
  try {
    return command->run();
  } catch (const InputError& error) {
    throw InputError(with_hint(error.what(), name, app));
  }
}

}  // namespace

void Options::optional(const std::string& names, Field field, const std::string& value_name,
                       const std::string& help) {
  add_option(*app_, names, field, value_name, help);
}

void Options::required(const std::string& names, Field field, const std::string& value_name,
                       const std::string& help) {
  add_option(*app_, names, field, value_name, help)->required();
}

void Options::input(const std::string& name, std::string& path, const std::string& help) {
  const auto take = [&path](const CLI::results_t& values) {
    path = path_or_sample(values.back());
    return true;
  };
  app_->add_option(name, take, help)->required();
}

void Options::flag(const std::string& names, bool& field, const std::string& help) {
  app_->add_flag_callback(
      names, [&field] { field = true; }, help);
}

void Options::rest(std::vector<std::string>& field) {
  app_->prefix_command()->callback([app = app_, &field] {
    field = app->remaining();
    if (!field.empty() && field.front() == "--") field.erase(field.begin());
  });
}

void register_command(const char* name, const char* summary, const char* example,
                      std::unique_ptr<Command> (*make)()) {
  commands()[name] = {summary, example, make};
}

int dispatch(int argc, const char* const* argv) {
  if (argc < 2) {
    std::cerr << overview();
    return 2;
  }
  const std::string first = argv[1];
  if (first == "help" && argc > 2) return execute(argv[2], {"--help"});
  if (first == "help" || first == "--help" || first == "-h") {
    std::cout << overview();
  } else if (first == "version" || first == "--version" || first == "-V") {
    std::cout << "warpline " << version() << '\n';
  } else if (first == "--data-dir") {
    std::cout << data_dir() << '\n';
  } else {
    return execute(first, {argv + 2, argv + argc});
  }
  return 0;
}

}  // namespace warpline
