#include "core/reduction/dyad/leaving_out.h"

#include <algorithm>
#include <map>

#include "core/base/hash.h"
#include "core/base/parallel_sort.h"
#include "core/index/kernels.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {

std::vector<uint32_t> twin_rings(const SparseRows& rows, const Batch* batch) {
  std::vector<std::pair<uint64_t, uint32_t>> hashes(rows.size());
  const bool has_vectors = batch != nullptr && batch->vectors.are_given();
  const auto document_of = [&](size_t row) {
    return rows.size() == batch->size() ? (*batch)[row] : batch->document_of_label(row);
  };
  constexpr size_t rows_a_piece = 4096;
  parallel_for(rows.size(), rows_a_piece, [&](uint32_t row) {
    const uint64_t of_vector = has_vectors ? hash_of_vector(document_of(row).vector) : 0;
    hashes[row] = {hash_items(rows[row].ids) + hash_items(rows[row].values) + of_vector, row};
  });
  parallel_sort(hashes);
  std::vector<uint32_t> next(rows.size());
  for (size_t place = 0; place < hashes.size(); ++place) {
    const auto [hash, row] = hashes[place];
    next[row] = row;
    if (place > 0 && hashes[place - 1].first == hash) std::swap(next[row], next[hashes[place - 1].second]);
  }
  return next;
}

ClassTerm find_term(SparseRow<ClassTerm> terms, uint32_t term) {
  if (terms.empty()) return {};
  // Without a branch, for it could not be predicted.
  size_t place = 0;
  for (size_t size = terms.size(); size > 1; size -= size / 2)
    place += terms.ids[place + size / 2] <= term ? size / 2 : 0;
  return terms.ids[place] == term ? terms.values[place] : ClassTerm();
}

// In training, a true class of size n comes from the classes of size n + 1. Where those are far fewer than the classes
// of size n, the network learns that n is never right. This counts the rows of such sizes.
bool sizes_betray_the_class(const ClassMembers& members) {
  std::map<size_t, double> classes_of_size;
  for (uint32_t label = 0; label < members.class_count(); ++label) ++classes_of_size[members[label].size()];
  double rows = 0;
  for (const auto& [size, classes] : classes_of_size) {
    // Kept-in lessons speak for these.
    if (size == 1) continue;
    const auto next = classes_of_size.find(size + 1);
    const double supply = next == classes_of_size.end() ? 0 : next->second * static_cast<double>(size + 1);
    rows += std::max(0.0, (classes - 1) * static_cast<double>(size) - tuning.lessons.supply_factor * supply);
  }
  return rows > tuning.lessons.betrayed_share * static_cast<double>(members.row_count());
}

void Remainder::find_terms(SparseRow<ClassTerm> whole, std::span<const uint32_t> sought) {
  terms.resize(sought.size());
  if (whole.size() < kernels::block) {
    std::ranges::transform(sought, terms.begin(), [&](uint32_t term) { return find_term(whole, term); });
    return;
  }
  places_.resize(sought.size());
  kernels::find_places(sought, whole.ids, places_.data());
  for (size_t entry = 0; entry < sought.size(); ++entry)
    terms[entry] = whole.ids[places_[entry]] == sought[entry] ? whole.values[places_[entry]] : ClassTerm();
}

void Remainder::find(const ClassStatistics& statistics, uint32_t label, Row counts, Row weighted) {
  const SparseRow<ClassTerm> whole = statistics.terms[label];
  ClassTotals left = statistics.of_class[label];
  --left.documents;
  find_terms(whole, counts.ids);
  for (size_t entry = 0; entry < counts.size(); ++entry) {
    ClassTerm term = terms[entry];
    left.add(term, -1);
    term += {-counts.values[entry], -1, -weighted.values[entry]};
    if (term.documents > 0) left.add(term, 1);
    terms[entry] = term.documents > 0 ? term : ClassTerm();
  }
  totals = left;
}

}  // namespace dyad
