#include "experiments/report/report.h"

#include "core/storage/atomic_file.h"
#include "experiments/report/tables.h"

namespace dyad {

std::string write_report(const std::filesystem::path& folder) {
  const std::vector<Summary> summaries = summarise(load_results(folder));
  std::string markdown = markdown_table(summaries);
  write_file_if_changed(folder / "table.md", markdown);
  write_file_if_changed(folder / "table.csv", csv_table(summaries));
  write_file_if_changed(folder / "table.tex", latex_table(summaries));
  return markdown;
}

}  // namespace dyad
