#pragma once

#include <span>
#include <vector>

#include "core/model/class_rows.h"

namespace dyad {

/// For each row, the place of a classmate that it is with a filler added, as "Baker II" is "Baker"; or no_id.
/// A filler is a word or two that many classes add in this way, and that is seldom used otherwise. Such a row says
/// nothing new of its class, but would teach that every text has a near copy. The first `word_count` columns are words.
/// The rows are ordered by class.
std::vector<uint32_t> filler_copies(std::span<const ClassRow> rows, uint32_t word_count);

}  // namespace dyad
