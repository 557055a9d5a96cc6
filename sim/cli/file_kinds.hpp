// Tells someone who gave a command the wrong kind of file which command takes it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace warpline {

// The end of a message about a file that `command` refused. Empty if the file's kind is unknown, or is one
// that the command takes.
std::string wrong_kind_hint(std::string_view command, const std::filesystem::path& path);

}  // namespace warpline
