#include "core/reduction/dyad/leaving_out.h"

#include <algorithm>
#include <map>

namespace dyad {

// In training, a true class of size n comes from the classes of size n + 1. Where those are far fewer than the classes
// of size n, the network learns that n is never right. This counts the rows of such sizes.
bool sizes_betray_the_class(const ClassMembers& members) {
  std::map<size_t, double> classes_of_size;
  for (uint32_t label = 0; label < members.class_count(); ++label) ++classes_of_size[members[label].size()];
  double rows = 0;
  for (const auto& [size, classes] : classes_of_size) {
    const auto next = classes_of_size.find(size + 1);
    const double supply = next == classes_of_size.end() ? 0 : next->second * static_cast<double>(size + 1);
    rows += std::max(0.0, (classes - 1) * static_cast<double>(size) - 2 * supply);
  }
  return rows > 0.1 * static_cast<double>(members.row_count());
}

ClassTotals totals_without(const ClassStatistics& statistics, uint32_t label, Row counts, Row weighted) {
  const SparseRow<ClassTerm> terms = statistics.terms[label];
  ClassTotals left = statistics.of_class[label];
  --left.documents;
  for (size_t entry = 0; entry < counts.size(); ++entry) {
    size_t place = 0;
    for (size_t size = terms.size(); size > 1; size -= size / 2)
      place += terms.ids[place + size / 2] <= counts.ids[entry] ? size / 2 : 0;
    ClassTerm term = terms.values[place];
    left.add(term, -1);
    term += {-counts.values[entry], -1, -weighted.values[entry]};
    if (term.documents > 0) left.add(term, 1);
  }
  return left;
}

}  // namespace dyad
