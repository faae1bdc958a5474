#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/observer.h"
#include "core/input/read_options.h"
#include "experiments/data/dataset_spec.h"

namespace dyad {

struct LabelledRow {
  std::string label;
  /// Text or LIBSVM features, on one line with no tab.
  std::string body;
  /// The rows made from one row with several labels share their line.
  uint64_t line;

  bool is_copy_of(const LabelledRow& other) const { return line == other.line && body == other.body; }
};

struct LabelledRows {
  Content content = Content::any;
  std::vector<LabelledRow> rows;
};

/// One part of a data set, whatever its format. Throws if it lacks the shape that the catalogue gives.
LabelledRows read_part(const DatasetSpec& dataset, const std::string& part, const Observer& observer,
                       const StringTable& known_labels = {});

}  // namespace dyad
