#pragma once

#include <vector>

#include "experiments/data/dataset_spec.h"

namespace dyad {

/// A suite's [[dataset]]: one set, or one for each point of its learning curves. Paths start from `folder`.
std::vector<DatasetSpec> parse_datasets(const TomlNode& node, const std::filesystem::path& folder);

}  // namespace dyad
