#include "cli/commands.h"
#include "cli/console.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "experiments/compare/comparison.h"

namespace dyad::cli {
namespace {

void compare_paths(const std::string& before, const std::string& after) {
  const Comparison comparison = compare(load_samples(before), load_samples(after));
  print(comparison.markdown);
  if (comparison.regressions > 0)
    fail("{} from {} to {}", count_of(comparison.regressions, "regression"), before, after);
}

}  // namespace

void declare_compare(Command& root) {
  const auto paths = std::make_shared<std::pair<std::string, std::string>>();
  root.subcommand("compare", "Compare two result folders or two Google Benchmark files, and fail if B is worse",
                  "dyad compare results/quick out/quick\ndyad compare before.json after.json")
      .required("A", paths->first, "the reference")
      .required("B", paths->second, "what is held against it")
      .action([paths] { compare_paths(paths->first, paths->second); });
}

}  // namespace dyad::cli
