#include "experiments/report/overview.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/strings.h"
#include "experiments/rank_tests.h"
#include "experiments/report/table_parts.h"

namespace dyad {
namespace {

Cells cells_of(const Standing& method, const Standings& standings, const Markup& markup) {
  const Column& column = column_of(standings.measure);
  Cells cells = {markup.write(method.name)};
  for (const Summary* row : method.rows) {
    if (method.is_published) {
      cells.push_back(published_cell(published_figure(*row, method.name, standings.measure), markup));
    } else {
      cells.push_back(row == nullptr ? "" : figure_cell(*row, column, markup));
    }
  }
  const std::string mean = method.mean ? fmt::format("{:.1f}", *method.mean * column.scale) : "";
  cells.push_back(method.is_published ? published_cell(mean, markup) : mean);
  cells.push_back(method.mean_rank ? fmt::format("{:.2f}", *method.mean_rank) : "");
  if (standings.leader) cells.push_back(method.p ? fmt::format("{:.2g}", *method.p) : "");
  return cells;
}

std::string note_on_tests(const Standings& standings) {
  constexpr double usual_level = 0.05;
  const auto tests = std::ranges::count_if(standings.methods, [](const Standing& each) { return each.p.has_value(); });
  return fmt::format(
      "p: against {}, by Wilcoxon's exact signed-rank test across the sets, with Holm's adjustment. "
      "With these methods, fewer than {} sets cannot reach {}.",
      standings.methods[*standings.leader].name.text, fewest_pairs(tests, usual_level), usual_level);
}

Cells notes_for(const Standings& standings) {
  std::vector<Summary> measured;
  bool has_published = false;
  for (const Standing& method : standings.methods) {
    has_published = has_published || method.is_published;
    for (const Summary* row : method.rows) {
      if (row != nullptr && !method.is_published) measured.push_back(*row);
    }
  }
  Cells notes = {fmt::format("{}. Means and ranks are for the methods that have a result on all {}.",
                             column_of(standings.measure).title, count_of(standings.datasets.size(), "data set"))};
  if (standings.without_result > 0)
    notes.push_back(fmt::format("Left out: {} with no result.", count_of(standings.without_result, "data set")));
  if (standings.leader) notes.push_back(note_on_tests(standings));
  if (!standings.are_independent)
    notes.emplace_back(
        "Each point of a learning curve counts as a set. They are not independent, so there is no test.");
  if (has_published) notes.emplace_back("In brackets: published figures, which are not ranked.");
  for (const std::string& note : notes_on(measured, {standings.measure})) notes.push_back(note);
  return notes;
}

std::vector<Cells> transposed(const std::vector<Cells>& rows) {
  std::vector<Cells> columns(rows[0].size());
  for (const Cells& row : rows) {
    for (size_t place = 0; place < row.size(); ++place) columns[place].push_back(row[place]);
  }
  return columns;
}

}  // namespace

Table overview_table(const Standings& standings, const Markup& markup) {
  Table table{{{"Method"}}, 1, 1, {}, false};
  if (standings.datasets.size() < 2) return table;
  for (const Summary* dataset : standings.datasets) table.rows[0].push_back(markup.write(dataset->dataset_name));
  table.rows[0].insert(table.rows[0].end(), {"Mean", "Mean rank"});
  if (standings.leader) table.rows[0].emplace_back("p");
  for (const Standing& method : standings.methods) table.rows.push_back(cells_of(method, standings, markup));
  // A data set's name is wider than a method's, so the sets go down the page when in doubt.
  if (2 * standings.datasets.size() > standings.methods.size()) {
    table.summing_rows = table.rows[0].size() - 1 - standings.datasets.size();
    table.rows = transposed(table.rows);
    table.rows[0][0] = "Data";
  }
  table.end_of_figures = table.rows[0].size();
  table.notes = notes_for(standings);
  return table;
}

std::string overview_csv(const Standings& standings) {
  const auto cell = [](const std::optional<double>& value) { return value ? fmt::format(",{}", *value) : ","; };
  std::string table = "method,published";
  for (const Summary* dataset : standings.datasets) table += fmt::format(",{}", quote_cell(dataset->dataset_title()));
  table += ",mean,mean_rank,p\n";
  for (const Standing& method : standings.methods) {
    table += fmt::format("{},{}", quote_cell(method.name.text), method.is_published);
    for (const std::optional<double>& value : method.values) table += cell(value);
    table += cell(method.mean) + cell(method.mean_rank) + cell(method.p) + "\n";
  }
  return table;
}

}  // namespace dyad
