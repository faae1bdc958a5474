#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cli/help.h"
#include "core/base/options.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace dyad::cli {

/// Lets each command declare its own arguments without including CLI11, which is slow to compile.
class Command {
 public:
  explicit Command(CLI::App& app) : app_(&app) {}

  Command subcommand(const std::string& name, const std::string& summary, const std::string& examples);

  /// A name without dashes is positional.
  Command& required(const std::string& name, std::string& value, const std::string& help);
  Command& optional(const std::string& name, std::string& value, const std::string& help);
  Command& flag(const std::string& name, bool& value, const std::string& help);
  Command& repeated(const std::string& name, std::vector<std::string>& values, const std::string& help);
  Command& number(const std::string& name, uint64_t& value, uint64_t minimum, uint64_t maximum,
                  const std::string& help);
  Command& fraction(const std::string& name, double& value, const std::string& help);
  /// One flag for each spec: stop_words becomes --stop-words.
  Command& options(const std::vector<OptionSpec>& specs, Settings& settings, const std::string& group);
  /// What a shell offers for the argument that was declared last, in place of the names of files.
  Command& suggesting(Suggester suggest);

  /// Adds --threads, within which the action then runs.
  Command& threads();
  void action(std::function<void()> run);

  CommandHelp help() const;

 private:
  using Suggesters = std::map<const CLI::Option*, Suggester>;

  Command(CLI::App& app, std::shared_ptr<Suggesters> suggesters) : app_(&app), suggesters_(std::move(suggesters)) {}

  CLI::App* app_;
  std::shared_ptr<Suggesters> suggesters_ = std::make_shared<Suggesters>();
  std::shared_ptr<uint64_t> threads_ = std::make_shared<uint64_t>(0);
};

using Declarer = std::function<void(Command&)>;

CommandHelp help_of_program(const Declarer& declare_commands);

/// Parses the arguments and runs the chosen command. Returns 0, or the status of a usage error.
int run_command_line(int count, char** arguments, const Declarer& declare_commands);

}  // namespace dyad::cli
