#include "experiments/report/tables.h"

#include <fmt/core.h>

#include <set>

#include "core/base/strings.h"
#include "experiments/report/table_parts.h"

namespace dyad {
namespace {

std::set<std::string> published_figures(const std::vector<Summary>& summaries) {
  std::set<std::string> figures;
  for (const Summary& summary : summaries) {
    for (const auto& figure : summary.published) figures.insert(figure.first);
    for (const PublishedFigures& rival : summary.published_rivals) {
      for (const auto& figure : rival.figures) figures.insert(figure.first);
    }
  }
  return figures;
}

std::string csv_names(const std::vector<std::string>& figures) {
  std::string cells;
  for (const std::string& figure : figures) cells += fmt::format(",{0},{0}_deviation", figure);
  return cells;
}

std::string csv_cells(const Summary& summary, const std::vector<std::string>& figures) {
  std::string cells;
  for (const std::string& figure : figures) {
    const auto found = summary.figures.find(figure);
    const bool is_known = found != summary.figures.end();
    cells += is_known ? fmt::format(",{},", found->second.mean) : ",,";
    if (is_known && found->second.deviation) cells += fmt::format("{}", *found->second.deviation);
  }
  return cells;
}

}  // namespace

Table results_table(std::span<const Summary> summaries, const Markup& markup, const TableSpec& spec) {
  std::vector<std::string> figures = spec.columns;
  const bool shows_chosen =
      std::erase(figures, "chosen") > 0 &&
      std::any_of(summaries.begin(), summaries.end(), [](const Summary& row) { return !row.chosen.empty(); });
  Table table{{{"Data", "Method"}}, 2, 2 + figures.size(), notes_on(summaries, figures)};
  for (const std::string& figure : figures) table.rows[0].push_back(markup.escape(column_of(figure).title));
  if (shows_chosen) table.rows[0].emplace_back("Chosen");
  bool has_edge = false;
  for (const Summary& summary : summaries) {
    Cells& row = table.rows.emplace_back(Cells{markup.write(summary.dataset_name), markup.write(summary.method_name)});
    for (const std::string& figure : figures) {
      row.push_back(figure_cell(summary, column_of(figure), markup));
      if (!summary.failure.empty()) break;
    }
    row.resize(table.end_of_figures);
    if (shows_chosen) row.push_back(describe_choices(summary.chosen, markup.escape, markup.dagger));
    for (const ChosenPoint& point : summary.chosen) has_edge = has_edge || !point.on_edge.empty();
  }
  if (shows_chosen && has_edge)
    table.notes.insert(table.notes.begin() + 1, "† On the edge of its grid: a better value may lie beyond.");
  return table;
}

Table published_table(const std::vector<Summary>& summaries, const Markup& markup) {
  Cells header = {"Data", "Measure"};
  std::map<std::string, size_t> place_of_method;
  for (const Summary& summary : summaries) {
    if (place_of_method.emplace(summary.method, header.size()).second)
      header.push_back(markup.write(summary.method_name));
  }
  const std::vector<PublishedFigures> rivals = published_rivals_in(summaries);
  for (const PublishedFigures& rival : rivals) header.push_back(markup.write(rival.name));
  const std::set<std::string> published = published_figures(summaries);
  Table table{{header}, 2, header.size(), notes_on_sources(rivals)};
  table.notes.insert(table.notes.begin(), "In brackets: the published figure, from its authors' code and machine.");
  for (const std::string& note : notes_on(summaries, {published.begin(), published.end()})) table.notes.push_back(note);
  for (const std::span<const Summary> methods : by_dataset(summaries)) {
    for (const Column& column : figure_columns()) {
      if (!published.contains(column.figure)) continue;
      Cells& row = table.rows.emplace_back(Cells{markup.write(methods[0].dataset_name), markup.escape(column.title)});
      row.resize(header.size() - rivals.size());
      for (const Summary& summary : methods) {
        std::string& cell = row[place_of_method[summary.method]];
        cell = figure_cell(summary, column, markup);
        if (summary.published.contains(column.figure))
          cell.append(" ").append(published_cell(summary.published.at(column.figure), markup));
      }
      for (const PublishedFigures& rival : rivals)
        row.push_back(published_cell(published_figure(methods[0], rival.name, column.figure), markup));
    }
  }
  return table;
}

std::string csv_table(const std::vector<Summary>& summaries) {
  // Programs read the table by its columns' places, so those that few suites need come only then, and rankings last.
  const bool encodes =
      std::ranges::any_of(summaries, [](const Summary& row) { return row.figures.contains(encode_figure); });
  const bool has_label_sets = std::ranges::any_of(summaries, &Summary::has_label_sets);
  std::vector<std::string> first;
  std::vector<std::string> last;
  for (const Column& column : figure_columns()) {
    if (is_ranking_measure(column.figure)) {
      if (has_label_sets) last.emplace_back(column.figure);
    } else if (encodes || column.figure != std::string_view(encode_figure)) {
      first.emplace_back(column.figure);
    }
  }
  std::string table =
      fmt::format("dataset,method,status,seeds,threads{},chosen,reason{}\n", csv_names(first), csv_names(last));
  for (const Summary& summary : summaries) {
    const std::string chosen = describe_choices(summary.chosen, verbatim, "");
    table += fmt::format("{},{},{},{},{}{},{},{}{}\n", quote_cell(summary.dataset_title()), quote_cell(summary.method),
                         quote_cell(summary.status), summary.seeds, summary.threads, csv_cells(summary, first),
                         quote_cell(chosen), quote_cell(summary.reason), csv_cells(summary, last));
  }
  return table;
}

}  // namespace dyad
