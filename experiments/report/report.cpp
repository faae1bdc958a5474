#include "experiments/report/report.h"

#include <set>

#include "core/storage/atomic_file.h"
#include "experiments/file_names.h"
#include "experiments/report/page.h"
#include "experiments/report/tables.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;

void write_figures(const fs::path& folder, const std::vector<Picture>& pictures) {
  create_directories(folder);
  std::set<fs::path> stale;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().filename().native().ends_with(".dyad.svg")) stale.insert(entry.path());
  }
  for (const Picture& picture : pictures) {
    // The ending marks what a later report may remove.
    const fs::path path = folder / (file_name_for(picture.dataset) + "-" + picture.name + ".dyad.svg");
    write_file_if_changed(path, picture.svg);
    stale.erase(path);
  }
  for (const fs::path& path : stale) remove(path);
}

}  // namespace

std::string write_report(const fs::path& folder) {
  const std::vector<Record> records = load_results(folder);
  const std::vector<Summary> summaries = summarise(records);
  for (const auto& [markup, ending] : {std::pair(&markdown, ".md"), std::pair(&latex, ".tex")}) {
    write_file_if_changed(folder / "table" += ending, markup->render(results_table(summaries, *markup)));
    const Table published = published_table(summaries, *markup);
    if (published.rows.size() > 1) write_file_if_changed(folder / "published" += ending, markup->render(published));
  }
  write_file_if_changed(folder / "table.csv", csv_table(summaries));
  const std::vector<Picture> pictures = draw_figures(summaries);
  write_figures(folder / "figures", pictures);
  write_file_if_changed(folder / "report.html", report_page(records, summaries, pictures));
  return markdown.render(results_table(summaries, markdown));
}

}  // namespace dyad
