#include "baselines/methods.h"

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/console.h"

namespace dyad::cli {
namespace {

void list_methods() {
  for (const Method& method : all_methods()) {
    print(fmt::format("{}{}: {}\n", method.name, method.name == default_method ? " (default)" : "", method.summary));
    for (const OptionSpec& option : method.options) {
      print(fmt::format("  {:<30} {}\n      {}{}\n",
                        fmt::format("{} = {}", option.name, to_string(option.default_value)), option.range(),
                        option.help, option.acts_at_prediction ? "; can be set at prediction" : ""));
    }
    if (!method.default_terms.empty()) print(fmt::format("  reads text with {}\n", describe(method.default_terms)));
    print("\n");
  }
}

}  // namespace

void declare_methods(Command& root) {
  root.subcommand("methods", "List the methods with their options, defaults and ranges", "dyad methods")
      .action(list_methods);
}

}  // namespace dyad::cli
