#pragma once

#include "experiments/report/standings.h"

namespace dyad {

/// Methods by data sets for one measure, with means, mean ranks and the paired test. The sets run down the page
/// unless the methods are far more. It has only its header unless two data sets have results.
Table overview_table(const Standings& standings, const Markup& markup);

/// The same, unrounded and always with one row a method.
std::string overview_csv(const Standings& standings);

}  // namespace dyad
