#include "experiments/report/tables.h"

#include <fmt/core.h>

#include <set>

#include "core/base/strings.h"
#include "core/input/cells.h"

namespace dyad {
namespace {

struct Column {
  const char* figure;
  const char* title;
  double scale;
  /// -1 for three significant digits or so.
  int decimals;
};

constexpr std::array<Column, 7> columns = {{{"train_seconds", "Train s", 1, -1},
                                            {"predict_seconds", "Predict s", 1, -1},
                                            {"total_seconds", "Total s", 1, -1},
                                            {"peak_bytes", "Peak MiB", 0x1p-20, 0},
                                            {"accuracy", "Accuracy %", 100, 1},
                                            {"macro_f1", "Macro-F1 %", 100, 1},
                                            {"macro_f1_harmonic", "Harmonic F1 %", 100, 1}}};

std::string format_figure(const Figure& figure, const Column& column, const Markup& markup) {
  const double mean = figure.mean * column.scale;
  const int decimals =
      column.decimals >= 0 ? column.decimals : (mean < 0.1 ? 3 : (mean < 10 ? 2 : (mean < 100 ? 1 : 0)));
  std::string text = fmt::format("{:.{}f}", mean, decimals);
  if (figure.deviation) text += fmt::format("{}{:.{}f}", markup.plus_minus, *figure.deviation * column.scale, decimals);
  return figure.is_leading ? markup.bold_start + text + markup.bold_end : text;
}

Cells notes_on(std::span<const Summary> summaries) {
  std::set<std::string> machines;
  Cells failures;
  for (const Summary& summary : summaries) {
    machines.insert(fmt::format("{} of {}", count_of(summary.threads, "thread"), summary.cpu));
    if (!summary.failure.empty()) {
      const std::string note = summary.status == status::no_data
                                   ? fmt::format("{}: {}", summary.dataset, summary.reason)
                                   : fmt::format("{} on {}: {}", summary.method, summary.dataset, summary.reason);
      if (std::find(failures.begin(), failures.end(), note) == failures.end()) failures.push_back(note);
    }
  }
  Cells notes = {
      "Measured on " + join({machines.begin(), machines.end()}, "; ") + ". Means over seeds, with their deviation.",
      "Train and predict are wall time without reading and loading; total includes them.",
      "Bold: the best, and those not significantly behind it (paired bootstrap over test rows, 95%)."};
  const auto shared =
      std::count_if(summaries.begin(), summaries.end(), [](const Summary& row) { return row.shared_machine; });
  if (shared > 0)
    notes.push_back(fmt::format("Other work shared the machine with {} of the {}, so times are rough.", shared,
                                count_of(summaries.size(), "row")));
  notes.insert(notes.end(), failures.begin(), failures.end());
  return notes;
}

std::string cell_of(const Summary& summary, const Column& column, const Markup& markup) {
  return summary.failure.empty() ? format_figure(summary.figures.at(column.figure), column, markup)
                                 : markup.escape(summary.failure);
}

}  // namespace

Table results_table(std::span<const Summary> summaries, const Markup& markup) {
  const bool any_chosen =
      std::any_of(summaries.begin(), summaries.end(), [](const Summary& row) { return !row.chosen.empty(); });
  std::vector<Cells> rows = {{"Data", "Method"}};
  for (const Column& column : columns) rows[0].push_back(markup.escape(column.title));
  if (any_chosen) rows[0].emplace_back("Chosen");
  for (const Summary& summary : summaries) {
    Cells& row = rows.emplace_back(Cells{markup.escape(summary.dataset_title()), markup.escape(summary.method)});
    for (const Column& column : std::span(columns).first(summary.failure.empty() ? columns.size() : 1))
      row.push_back(cell_of(summary, column, markup));
    row.resize(2 + columns.size());
    if (any_chosen) row.push_back(markup.escape(summary.chosen));
  }
  return {rows, 2, 2 + columns.size(), notes_on(summaries)};
}

Table published_table(const std::vector<Summary>& summaries, const Markup& markup) {
  Cells header = {"Data", "Measure"};
  std::set<std::string> published;
  for (const Summary& summary : summaries) {
    if (std::find(header.begin() + 2, header.end(), markup.escape(summary.method)) == header.end())
      header.push_back(markup.escape(summary.method));
    for (const auto& figure : summary.published) published.insert(figure.first);
  }
  Table table{{header}, 2, header.size(), notes_on(summaries)};
  table.notes.insert(table.notes.begin(), "In brackets: the published figure, from its authors' code and machine.");
  for (const std::span<const Summary> methods : by_dataset(summaries)) {
    for (const Column& column : columns) {
      if (!published.contains(column.figure)) continue;
      Cells& row =
          table.rows.emplace_back(Cells{markup.escape(methods[0].dataset_title()), markup.escape(column.title)});
      row.resize(header.size());
      for (const Summary& summary : methods) {
        std::string& cell =
            row[std::find(header.begin() + 2, header.end(), markup.escape(summary.method)) - header.begin()];
        cell = cell_of(summary, column, markup);
        if (summary.published.contains(column.figure))
          cell += fmt::format(
              " ({})", replace_all(markup.escape(summary.published.at(column.figure)), " ± ", markup.plus_minus));
      }
    }
  }
  return table;
}

std::string csv_table(const std::vector<Summary>& summaries) {
  std::string table = "dataset,method,status,seeds,threads";
  for (const std::string& name : figure_names()) table += fmt::format(",{0},{0}_deviation", name);
  table += ",chosen,reason\n";
  for (const Summary& summary : summaries) {
    table += fmt::format("{},{},{},{},{}", quote_cell(summary.dataset_title()), quote_cell(summary.method),
                         quote_cell(summary.status), summary.seeds, summary.threads);
    for (const std::string& name : figure_names()) {
      const auto found = summary.figures.find(name);
      const bool is_known = found != summary.figures.end();
      table += is_known ? fmt::format(",{},", found->second.mean) : ",,";
      if (is_known && found->second.deviation) table += fmt::format("{}", *found->second.deviation);
    }
    table += fmt::format(",{},{}\n", quote_cell(summary.chosen), quote_cell(summary.reason));
  }
  return table;
}

}  // namespace dyad
