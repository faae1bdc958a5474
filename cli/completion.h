#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/help.h"

namespace dyad::cli {

/// What the scripts of `dyad completion` call.
constexpr std::string_view complete_command = "__complete";

/// Prints a line "word<TAB>its help" for each way to complete the last of the words that follow "dyad". It prints
/// nothing where the shell should offer files.
void print_completions(const CommandHelp& program, std::vector<std::string> words);

}  // namespace dyad::cli
