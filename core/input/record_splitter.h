#pragma once

#include "core/input/layout.h"
#include "core/input/record_block.h"

namespace dyad {

/// Fills a block's records and counts from its text. `file` is for messages.
void split_records(const Layout& layout, const ReadRequest& request, const std::string& file, RecordBlock& block);

}  // namespace dyad
