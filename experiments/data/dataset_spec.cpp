#include "experiments/data/dataset_spec.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/input/read_options.h"

namespace dyad {

std::string Thinning::describe() const {
  return by == By::share ? fmt::format("{:g}% of the rows", 100 * value) : fmt::format("{:.0f} a class", value);
}

void DatasetSpec::use_own_taxonomy(bool with_coded_rows) {
  if (!extras.contains("taxonomy")) fail("the catalogue has no taxonomy for {}", name);
  files.insert(extras.begin(), extras.end());
  // Where there is a file of coded rows, the training file holds the names too.
  if (extras.contains("coded")) training_part = "coded";
  if (!with_coded_rows) training_part.clear();
}

Options reader_options() {
  std::vector<OptionSpec> specs = file_option_specs();
  for (OptionSpec& spec : term_option_specs()) specs.push_back(std::move(spec));
  return Options(std::move(specs));
}

}  // namespace dyad
