#include <fmt/core.h>

#include <map>

#include "cli/commands.h"
#include "cli/console.h"
#include "core/base/strings.h"

namespace dyad::cli {
namespace {

/// Roff would otherwise set dashes and quotes that a shell does not read, and take a leading dot for a request.
std::string escaped(std::string_view text) {
  std::string safe = replace_all(text, "\\", "\\e");
  safe = replace_all(safe, "-", "\\-");
  safe = replace_all(safe, "'", "\\(aq");
  return safe.starts_with('.') ? "\\&" + safe : safe;
}

std::string bold(std::string_view text) { return fmt::format("\\fB{}\\fR", escaped(text)); }
std::string italic(std::string_view text) { return fmt::format("\\fI{}\\fR", escaped(text)); }

std::string spelling_of(const ArgumentHelp& argument) {
  std::vector<std::string> parts;
  if (!argument.flags.empty()) parts.push_back(bold(join(argument.flags, ", ")));
  if (!argument.value.empty()) parts.push_back(italic(argument.value));
  return join(parts, " ");
}

std::string entry_of(const ArgumentHelp& argument) {
  return fmt::format(".TP\n{}\n{}\n", spelling_of(argument), escaped(argument.text));
}

std::string synopsis_of(const CommandHelp& command, const std::string& path) {
  std::string line = bold(path);
  for (const ArgumentHelp& argument : command.positionals) {
    const std::string name = italic(argument.value) + (argument.takes_several ? "..." : "");
    line += argument.is_required ? fmt::format(" {}", name) : fmt::format(" [{}]", name);
  }
  for (const ArgumentHelp& option : command.options) {
    if (option.is_required) line += fmt::format(" {} {}", bold(option.flags[0]), italic(option.value));
  }
  if (!command.subcommands.empty()) line += fmt::format(" {}", italic("COMMAND"));
  return fmt::format("{} [{}]\n", line, italic("OPTIONS"));
}

std::string examples_of(const CommandHelp& command) {
  std::string lines;
  for (const std::string& example : command.examples) lines += escaped(example) + "\n";
  return ".PP\nExamples:\n.RS\n" + replace_all(lines, "\n", "\n.br\n") + ".RE\n";
}

class Manual {
 public:
  std::string page_of(const CommandHelp& program) {
    std::string page = ".TH DYAD 1 \"\" \"dyad " DYAD_VERSION "\"\n.nh\n.ad l\n";
    page += fmt::format(".SH NAME\ndyad \\- {}\n", escaped(program.summary));
    page += ".SH SYNOPSIS\n" + synopsis_of(program, program.name) + examples_of(program);
    page += ".SH OPTIONS\n";
    for (const ArgumentHelp& option : program.options) page += entry_of(option);
    page += ".SH COMMANDS\n";
    for (const CommandHelp& command : program.subcommands) page += section_of(command, program.name);
    return page;
  }

 private:
  std::string section_of(const CommandHelp& command, const std::string& parent) {
    const std::string path = parent + " " + command.name;
    std::string section = fmt::format(".SS {}\n{}.\n.PP\n", escaped(path), escaped(command.summary));
    section += synopsis_of(command, path) + examples_of(command);
    for (const ArgumentHelp& argument : command.positionals) section += entry_of(argument);
    section += options_of(command, path);
    for (const CommandHelp& below : command.subcommands) section += section_of(below, path);
    return section;
  }

  /// A group that several commands share is given once.
  std::string options_of(const CommandHelp& command, const std::string& path) {
    std::string text;
    std::map<std::string, std::string> groups;
    for (const ArgumentHelp& option : command.options) {
      if (option.flags.back() == "--help") continue;
      (option.group.empty() ? text : groups[option.group]) += entry_of(option);
    }
    for (const auto& [group, entries] : groups) {
      const auto [first, is_new] = first_to_have_.try_emplace(entries, path);
      text += fmt::format(".PP\n{}:", escaped(group));
      text += is_new ? "\n" + entries : fmt::format(" as for {}.\n", bold(first->second));
    }
    return text;
  }

  std::map<std::string, std::string> first_to_have_;
};

}  // namespace

void declare_manual(Command& root) {
  root.subcommand("manual", "Print the man page, which holds the help of every command", "dyad manual | man -l -")
      .action([root] { print(Manual().page_of(root.help())); });
}

}  // namespace dyad::cli
