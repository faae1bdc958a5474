#pragma once

#include <vector>

#include "experiments/data/labelled_rows.h"
#include "experiments/trial/split.h"

// Which rows a split takes. Rows that came from one line stay together, and all keep their order.
namespace dyad {

using RowList = std::vector<const LabelledRow*>;

/// Moves the share or the fold from `train` to `test`, in place of what was there.
void hold_out(const Split& split, RowList& train, RowList& test);

RowList thinned(const RowList& rows, const Thinning& thinning, uint64_t seed);

}  // namespace dyad
