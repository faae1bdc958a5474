#pragma once

#include <optional>

#include "core/data/batch.h"
#include "core/index/class_index.h"

namespace dyad {

/// For each row, the next one with the same terms and values, round in a ring. A row without a twin names itself.
/// If the rows were flattened from a batch with given vectors, twins have the same vector too.
std::vector<uint32_t> twin_rings(const SparseRows& rows, const Batch* batch = nullptr);

/// The training rows, ready to be taken out of the statistics that they are part of.
struct LeavingOut {
  const Dataset& data;
  ClassMembers members = ClassMembers(data);
  /// With this seed, every rival is also without one of its rows, so that a class's size does not give away which is
  /// the true one.
  std::optional<uint64_t> thinning = {};
  /// Twins are left out together, for one that stayed in would teach that an exact match is wrong.
  std::vector<uint32_t> next_twin = twin_rings(data.rows);
};

/// Whether leaving a row out would mark its class by its size. If every class has five rows, the true class is
/// always the one with four, and a network learns that and nothing else.
bool sizes_betray_the_class(const ClassMembers& members);

/// What a class has of a term; all 0 if it lacks it.
ClassTerm find_term(SparseRow<ClassTerm> terms, uint32_t term);

/// A class without one of its rows.
struct Remainder {
  ClassTotals totals;
  /// What is left of each term of that row; all 0 for a term that only the row had.
  std::vector<ClassTerm> terms;

  /// The row is given as counts and as v(x).
  void find(const ClassStatistics& statistics, uint32_t label, Row counts, Row weighted);

 private:
  void find_terms(SparseRow<ClassTerm> whole, std::span<const uint32_t> sought);

  std::vector<uint32_t> places_;
};

}  // namespace dyad
