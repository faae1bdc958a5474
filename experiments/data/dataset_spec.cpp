#include "experiments/data/dataset_spec.h"

#include <fmt/core.h>

#include "core/input/read_options.h"

namespace dyad {

std::string Thinning::describe() const {
  return by == By::share ? fmt::format("{:g}% of the rows", 100 * value) : fmt::format("{:.0f} a class", value);
}

Options reader_options() {
  std::vector<OptionSpec> specs = layout_option_specs();
  for (OptionSpec& spec : term_option_specs()) specs.push_back(std::move(spec));
  return Options(std::move(specs));
}

}  // namespace dyad
