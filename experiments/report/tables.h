#pragma once

#include <span>

#include "experiments/report/markup.h"
#include "experiments/report/summary.h"
#include "experiments/suite/table_spec.h"

namespace dyad {

/// One row for each method on each data set.
Table results_table(std::span<const Summary> summaries, const Markup& markup, const TableSpec& spec = {});

/// As the papers lay it out: one column a method, with each published figure in brackets after the measured one.
/// It has only its header if nothing is published.
Table published_table(const std::vector<Summary>& summaries, const Markup& markup);

/// Every figure and its deviation, unrounded; measures are fractions.
std::string csv_table(const std::vector<Summary>& summaries);

}  // namespace dyad
