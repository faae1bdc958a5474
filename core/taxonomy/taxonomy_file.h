#pragma once

#include "core/base/observer.h"
#include "core/base/options.h"
#include "core/data/class_table.h"

namespace dyad {

/// Options that say how a taxonomy's table is laid out, and which of its codes are answers.
std::vector<OptionSpec> taxonomy_option_specs();

/// Reads any table with a code and a name for each class. An error names the file and the line.
ClassTable read_taxonomy(const std::string& path, const Options& options, const Observer& observer = {});

}  // namespace dyad
