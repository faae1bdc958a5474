#include "core/reduction/dyad/leaving_out.h"

#include <algorithm>
#include <map>

#include "core/reduction/dyad/tuning.h"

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
    rows += std::max(0.0, (classes - 1) * static_cast<double>(size) - tuning.lessons.supply_factor * supply);
  }
  return rows > tuning.lessons.betrayed_share * static_cast<double>(members.row_count());
}

void Remainder::find(const ClassStatistics& statistics, uint32_t label, Row counts, Row weighted) {
  const SparseRow<ClassTerm> whole = statistics.terms[label];
  ClassTotals left = statistics.of_class[label];
  --left.documents;
  terms.resize(counts.size());
  for (size_t entry = 0; entry < counts.size(); ++entry) {
    size_t place = 0;
    for (size_t size = whole.size(); size > 1; size -= size / 2)
      place += whole.ids[place + size / 2] <= counts.ids[entry] ? size / 2 : 0;
    ClassTerm term = whole.values[place];
    left.add(term, -1);
    term += {-counts.values[entry], -1, -weighted.values[entry]};
    if (term.documents > 0) left.add(term, 1);
    terms[entry] = term.documents > 0 ? term : ClassTerm();
  }
  totals = left;
}

}  // namespace dyad
