#pragma once

#include <string>
#include <vector>

#include "core/workbook/allowance.h"
#include "core/workbook/sheet.h"

namespace dyad {

/// What the sheets of a workbook share.
struct WorkbookTables {
  std::vector<std::string> strings;
  /// The distinct number formats, and the place among them for each of the cells' styles.
  std::vector<std::string> formats = {"General"};
  std::vector<uint32_t> format_of_style;
  bool counts_from_1904 = false;

  void read_strings(std::string xml, Allowance allowance);
  void read_styles(std::string xml);
};

struct ReadSheet {
  Sheet sheet;
  std::vector<std::string> warnings;
};

/// The rows from the first to the last that shows anything. A cell that is merged over several rows stands in each.
ReadSheet read_cells(std::string xml, const WorkbookTables& tables, Allowance allowance);

}  // namespace dyad
