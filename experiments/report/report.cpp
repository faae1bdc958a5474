#include "experiments/report/report.h"

#include <fmt/core.h>

#include <set>

#include "core/base/strings.h"
#include "core/storage/atomic_file.h"
#include "core/storage/descriptor.h"
#include "core/storage/sha256.h"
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

/// Writes the tables, by their file names. One of an earlier report must not stay if there is now nothing for it, and a
/// user's own file of that name must; so a hidden list has the checksums of what was written.
void write_tables(const fs::path& folder, const std::map<std::string, std::string>& tables) {
  const fs::path list = folder / ".tables";
  const std::string before = exists(list) ? read_file(list) : "";
  std::string now;
  for (const auto& [name, content] : tables) {
    const fs::path path = folder / name;
    const auto line_for_file = [&path] {
      return fmt::format("{}  {}\n", sha256_of_file(path), path.filename().native());
    };
    if (!content.empty()) {
      write_file_if_changed(path, content);
      now += line_for_file();
    } else if (is_regular_file(path) && before.find(line_for_file()) != std::string::npos) {
      remove(path);
    }
  }
  write_file_if_changed(list, now);
}

TableSpec usual_tables(const std::vector<Summary>& summaries) {
  if (std::ranges::none_of(summaries, &Summary::has_label_sets)) return {};
  return TableSpec::for_label_sets(std::ranges::any_of(summaries, &Summary::has_single_labels));
}

/// Empty for a table that is only a header.
std::string rendered(const Table& table, const Markup& markup) {
  return table.rows.size() > 1 ? markup.render(table) : "";
}

}  // namespace

std::string write_report(const fs::path& folder, const Json& changes) {
  const std::vector<Record> records = load_results(folder);
  const std::vector<Summary> summaries = summarise(records);
  TableSpec spec = usual_tables(summaries);
  spec.change(records[0].value("tables", Json::object()));
  spec.change(changes);
  const Standings standings = rank_methods(summaries, spec.compare_on);
  std::map<std::string, std::string> tables;
  for (const auto& [markup, ending] : {std::pair(&markdown, ".md"), std::pair(&latex, ".tex")}) {
    tables[fmt::format("table{}", ending)] = markup->render(results_table(summaries, *markup, spec));
    tables[fmt::format("published{}", ending)] = rendered(published_table(summaries, *markup), *markup);
    tables[fmt::format("overview{}", ending)] = rendered(overview_table(standings, *markup), *markup);
  }
  tables["table.csv"] = csv_table(summaries);
  tables["overview.csv"] = tables["overview.md"].empty() ? "" : overview_csv(standings);
  write_tables(folder, tables);
  const std::vector<Picture> pictures = draw_figures(summaries);
  write_figures(folder / "figures", pictures);
  write_file_if_changed(folder / "report.html", report_page(records, summaries, standings, pictures, spec));

  std::vector<std::string> printed;
  for (const std::string& name : spec.print) {
    if (const std::string& table = tables.at(name + ".md"); !table.empty()) printed.push_back(table);
  }
  return printed.empty() ? tables.at("table.md") : join(printed, "\n");
}

}  // namespace dyad
