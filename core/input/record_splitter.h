#pragma once

#include "core/input/row_source.h"

namespace dyad {

/// Fills block.records, and adds to block.counts, from the rows of a block of this source.
void split_records(const RowSource& source, const ReadRequest& request, RecordBlock& block);

}  // namespace dyad
