#include "experiments/data/dataset_spec.h"

#include "core/input/read_options.h"

namespace dyad {

Options reader_options() {
  std::vector<OptionSpec> specs = layout_option_specs();
  for (OptionSpec& spec : term_option_specs()) specs.push_back(std::move(spec));
  return Options(std::move(specs));
}

}  // namespace dyad
