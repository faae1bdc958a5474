#pragma once

#include <span>

#include "core/base/parallel.h"
#include "core/data/sparse.h"

namespace dyad {

struct ClassRow {
  uint32_t label;
  Row terms;
};

/// Calls `visit(begin, end)`, in parallel, with the places of each class that has several rows. The rows are ordered by
/// class.
template <class Visit>
void for_classmates(std::span<const ClassRow> rows, const Visit& visit) {
  constexpr size_t rows_a_piece = 1024;
  parallel_for(rows.size(), rows_a_piece, [&](size_t begin) {
    if (begin > 0 && rows[begin - 1].label == rows[begin].label) return;
    size_t end = begin;
    while (end < rows.size() && rows[end].label == rows[begin].label) ++end;
    if (end - begin > 1) visit(begin, end);
  });
}

}  // namespace dyad
