#pragma once

#include <set>

#include "core/base/observer.h"
#include "experiments/run/cell_run.h"

namespace dyad {

/// What --only leaves of a suite.
class CellFilter {
 public:
  /// Each word is a name or a display name, or several with commas between. An unknown one throws.
  CellFilter(const Suite& suite, const std::vector<std::string>& words);

  bool keeps_dataset(size_t place) const { return datasets_.empty() || datasets_.contains(place); }
  bool keeps_method(size_t place) const { return methods_.empty() || methods_.contains(place); }
  bool keeps(const Cell& cell) const { return keeps_dataset(cell.dataset_place) && keeps_method(cell.method_place); }

 private:
  bool add(const Suite& suite, const std::string& name);

  std::set<size_t> datasets_;
  std::set<size_t> methods_;
};

/// Every cell of the suite, with its data's checksums and its method's version, or with what keeps it from running.
/// With `fetch`, absent data that the filter keeps is made or downloaded.
std::vector<Cell> make_cells(const Suite& suite, const CellFilter& filter, const std::filesystem::path& dyad_program,
                             bool fetch, const Observer& observer);

}  // namespace dyad
