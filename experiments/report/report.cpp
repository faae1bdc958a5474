#include "experiments/report/report.h"

#include <set>

#include "core/base/strings.h"
#include "core/storage/atomic_file.h"
#include "experiments/file_names.h"
#include "experiments/report/overview.h"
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

/// A table that there is nothing for must not stay from an earlier report.
void write_or_remove(const fs::path& path, bool is_wanted, const std::string& content) {
  if (is_wanted) {
    write_file_if_changed(path, content);
  } else {
    remove(path);
  }
}

}  // namespace

std::string write_report(const fs::path& folder, const Json& changes) {
  const std::vector<Record> records = load_results(folder);
  TableSpec spec;
  spec.change(records[0].value("tables", Json::object()));
  spec.change(changes);
  const std::vector<Summary> summaries = summarise(records);
  const Standings standings = rank_methods(summaries, spec.compare_on);
  const auto tables_in = [&](const Markup& markup) {
    return std::map<std::string, Table>{{"table", results_table(summaries, markup, spec)},
                                        {"published", published_table(summaries, markup)},
                                        {"overview", overview_table(standings, markup)}};
  };
  for (const auto& [markup, ending] : {std::pair(&markdown, ".md"), std::pair(&latex, ".tex")}) {
    for (const auto& [name, table] : tables_in(*markup))
      write_or_remove(folder / name += ending, table.rows.size() > 1, markup->render(table));
  }
  const std::map<std::string, Table> tables = tables_in(markdown);
  write_file_if_changed(folder / "table.csv", csv_table(summaries));
  write_or_remove(folder / "overview.csv", tables.at("overview").rows.size() > 1, overview_csv(standings));
  const std::vector<Picture> pictures = draw_figures(summaries);
  write_figures(folder / "figures", pictures);
  write_file_if_changed(folder / "report.html", report_page(records, summaries, pictures, spec));

  std::vector<std::string> printed;
  for (const std::string& name : spec.print) {
    if (tables.at(name).rows.size() > 1) printed.push_back(markdown.render(tables.at(name)));
  }
  return printed.empty() ? markdown.render(tables.at("table")) : join(printed, "\n");
}

}  // namespace dyad
