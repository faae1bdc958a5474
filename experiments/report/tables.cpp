#include "experiments/report/tables.h"

#include <fmt/core.h>

#include <set>

#include "core/base/strings.h"
#include "core/input/cells.h"

namespace dyad {
namespace {

using Cells = std::vector<std::string>;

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

/// How one markup language writes things.
struct Style {
  std::string (*escape)(std::string_view);
  const char* plus_minus;
  const char* bold_start;
  const char* bold_end;
};

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\|_*`<>[]&~$").find(c) != std::string_view::npos) escaped += '\\';
    escaped += is_blank(c) ? ' ' : c;
  }
  return escaped;
}

std::string escape_latex(std::string_view text) {
  static const std::map<char, std::string> spelled = {{'\\', "\\textbackslash{}"},
                                                      {'~', "\\textasciitilde{}"},
                                                      {'^', "\\textasciicircum{}"},
                                                      {'<', "\\textless{}"},
                                                      {'>', "\\textgreater{}"},
                                                      {'|', "\\textbar{}"},
                                                      {'[', "{[}"},
                                                      {'*', "{*}"}};
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("&%$#_{}").find(c) != std::string_view::npos) escaped += '\\';
    escaped += spelled.contains(c) ? spelled.at(c) : std::string(1, is_blank(c) ? ' ' : c);
  }
  return escaped;
}

std::string format_figure(const Figure& figure, const Column& column, const Style& style) {
  const double mean = figure.mean * column.scale;
  const int decimals =
      column.decimals >= 0 ? column.decimals : (mean < 0.1 ? 3 : (mean < 10 ? 2 : (mean < 100 ? 1 : 0)));
  std::string text = fmt::format("{:.{}f}", mean, decimals);
  if (figure.deviation) text += fmt::format("{}{:.{}f}", style.plus_minus, *figure.deviation * column.scale, decimals);
  return figure.is_leading ? style.bold_start + text + style.bold_end : text;
}

std::string dataset_title(const Summary& summary) {
  return summary.dataset + (summary.synthetic ? " (synthetic)" : "");
}

/// The header first.
std::vector<Cells> cells_of(const std::vector<Summary>& summaries, const Style& style) {
  const bool any_chosen =
      std::any_of(summaries.begin(), summaries.end(), [](const Summary& row) { return !row.chosen.empty(); });
  std::vector<Cells> rows = {{"Data", "Method"}};
  for (const Column& column : columns) rows[0].push_back(style.escape(column.title));
  if (any_chosen) rows[0].emplace_back("Chosen");
  for (const Summary& summary : summaries) {
    Cells& row = rows.emplace_back(Cells{style.escape(dataset_title(summary)), style.escape(summary.method)});
    if (!summary.failure.empty()) row.push_back(style.escape(summary.failure));
    for (const Column& column : columns) {
      if (summary.failure.empty()) row.push_back(format_figure(summary.figures.at(column.figure), column, style));
    }
    row.resize(2 + columns.size());
    if (any_chosen) row.push_back(style.escape(summary.chosen));
  }
  return rows;
}

bool is_figure_column(size_t column) { return column >= 2 && column < 2 + columns.size(); }

Cells notes_on(const std::vector<Summary>& summaries) {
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

size_t letters_in(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; });
}

}  // namespace

std::string markdown_table(const std::vector<Summary>& summaries) {
  std::vector<Cells> rows = cells_of(summaries, {escape_markdown, " ± ", "**", "**"});
  Cells rule;
  for (size_t column = 0; column < rows[0].size(); ++column) {
    size_t width = 0;
    for (const Cells& row : rows) width = std::max(width, letters_in(row[column]));
    for (Cells& row : rows)
      row[column].insert(is_figure_column(column) ? 0 : row[column].size(), width - letters_in(row[column]), ' ');
    rule.push_back(std::string(width - 1, '-') + (is_figure_column(column) ? ':' : '-'));
  }
  rows.insert(rows.begin() + 1, rule);
  std::string table;
  for (const Cells& row : rows) table += fmt::format("| {} |\n", join(row, " | "));
  table += '\n';
  for (const std::string& note : notes_on(summaries)) table += fmt::format("- {}\n", escape_markdown(note));
  return table;
}

std::string latex_table(const std::vector<Summary>& summaries) {
  const std::vector<Cells> rows = cells_of(summaries, {escape_latex, " $\\pm$ ", "\\textbf{", "}"});
  std::string table = "% Needs \\usepackage{booktabs}.\n";
  for (const std::string& note : notes_on(summaries)) table += fmt::format("% {}\n", tsv_cell(note));
  table += "\\begin{tabular}{";
  for (size_t column = 0; column < rows[0].size(); ++column) table += is_figure_column(column) ? 'r' : 'l';
  table += "}\n\\toprule\n";
  for (size_t index = 0; index < rows.size(); ++index) {
    Cells row = rows[index];
    const bool starts_dataset = index == 1 || (index > 1 && row[0] != rows[index - 1][0]);
    if (index > 0 && !starts_dataset) row[0].clear();
    table += fmt::format("{}{} \\\\\n", starts_dataset ? "\\midrule\n" : "", join(row, " & "));
  }
  return table + "\\bottomrule\n\\end{tabular}\n";
}

std::string csv_table(const std::vector<Summary>& summaries) {
  std::string table = "dataset,method,status,seeds,threads";
  for (const std::string& name : figure_names()) table += fmt::format(",{0},{0}_deviation", name);
  table += ",chosen,reason\n";
  for (const Summary& summary : summaries) {
    table += fmt::format("{},{},{},{},{}", quote_cell(dataset_title(summary)), quote_cell(summary.method),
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
