#pragma once

#include <functional>
#include <string>
#include <vector>

namespace dyad::cli {

/// Gives the values that a shell offers for an argument.
using Suggester = std::function<std::vector<std::string>()>;

template <class Things>
std::vector<std::string> names_of(const Things& things) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const auto& thing : things) names.push_back(thing.name);
  return names;
}

struct ArgumentHelp {
  /// "-o" and "--output"; none for a positional argument.
  std::vector<std::string> flags;
  /// What stands for its value, such as "N" or "MODEL"; empty if it takes none.
  std::string value;
  std::string text;
  /// Empty for the command's own options.
  std::string group;
  bool is_required = false;
  bool takes_several = false;
  Suggester suggest = {};
};

/// What --help says of a command, for the man page and the shells.
struct CommandHelp {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  std::vector<ArgumentHelp> positionals;
  std::vector<ArgumentHelp> options;
  std::vector<CommandHelp> subcommands;
};

}  // namespace dyad::cli
