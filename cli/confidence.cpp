#include "cli/confidence.h"

#include <fmt/core.h>

#include "cli/console.h"
#include "core/input/annotation.h"
#include "core/input/columns.h"
#include "core/model/trust.h"

namespace dyad::cli {

void tell_confidence(const Classifier& classifier, std::string_view label_column) {
  const std::string summary = summary_of_confidence(classifier);
  if (summary.empty()) return;
  tell(summary);
  // Nothing in an annotated table shows which answers a person has looked at.
  if (is_same_name(label_column, annotation::label)) {
    console().warn(
        fmt::format("these figures and --precision take every '{}' for the truth. Unless the rows were a random sample "
                    "and all were checked, they promise too much: run 'dyad calibrate' on such a sample",
                    annotation::label));
  }
}

}  // namespace dyad::cli
