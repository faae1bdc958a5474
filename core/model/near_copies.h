#pragma once

#include <vector>

#include "core/data/vocabulary.h"
#include "core/model/class_rows.h"

namespace dyad {

/// For each row of text, the place of a shorter or earlier classmate that it nearly is, or no_id. They differ by words
/// that no other row has, such as a ticket number or a typing error, or that very many have, such as a signature. Word
/// pairs tell a copy from the same words in another order, so without them no row is one. The rows are ordered by
/// class.
std::vector<uint32_t> near_copies(std::span<const ClassRow> rows, const Vocabulary& vocabulary);

}  // namespace dyad
