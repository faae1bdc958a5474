#include "experiments/report/table_parts.h"

#include <fmt/core.h>

#include "core/base/strings.h"

namespace dyad {
namespace {

void add_once(Cells& notes, const std::string& note) {
  if (std::find(notes.begin(), notes.end(), note) == notes.end()) notes.push_back(note);
}

Cells notes_on_measuring(std::span<const Summary> summaries, const std::vector<std::string>& figures) {
  std::set<std::string> machines;
  size_t shared = 0;
  bool has_means = false;
  bool has_bold = false;
  for (const Summary& summary : summaries) {
    machines.insert(fmt::format("{} of {}", count_of(summary.threads, "thread"), summary.cpu));
    shared += summary.shared_machine ? 1 : 0;
    has_means = has_means || (summary.seeds > 1 && summary.failure.empty());
    for (const std::string& figure : figures)
      has_bold = has_bold || (summary.figures.contains(figure) && summary.figures.at(figure).is_leading);
  }
  const bool has_times =
      std::any_of(figures.begin(), figures.end(), [](const std::string& name) { return name.ends_with("_seconds"); });
  Cells notes = {fmt::format("Measured on {}.{}", join({machines.begin(), machines.end()}, "; "),
                             has_means ? " Means over seeds, with their deviation." : "")};
  if (has_times)
    notes.emplace_back("Train and predict are wall time without reading and loading; total includes them.");
  if (has_bold) {
    notes.push_back(
        fmt::format("Bold: the best, and those not significantly behind it (paired bootstrap over {}, 95%).",
                    has_means ? "test rows and seeds" : "test rows"));
  }
  if (has_times && shared > 0) {
    notes.push_back(fmt::format("Other work shared the machine with {} of the {}, so times are rough.", shared,
                                count_of(summaries.size(), "row")));
  }
  return notes;
}

}  // namespace

std::string figure_cell(const Summary& summary, const Column& column, const Markup& markup) {
  if (!summary.figures.contains(column.figure)) return markup.escape(summary.failure);
  const Figure& figure = summary.figures.at(column.figure);
  const double mean = figure.mean * column.scale;
  const int decimals =
      column.decimals >= 0 ? column.decimals : (mean < 0.1 ? 3 : (mean < 10 ? 2 : (mean < 100 ? 1 : 0)));
  std::string text = fmt::format("{:.{}f}", mean, decimals);
  if (figure.deviation) text += fmt::format("{}{:.{}f}", markup.plus_minus, *figure.deviation * column.scale, decimals);
  return figure.is_leading ? markup.bold_start + text + markup.bold_end : text;
}

std::string published_cell(const std::string& figure, const Markup& markup) {
  return figure.empty() ? "" : fmt::format("({})", replace_all(markup.escape(figure), " ± ", markup.plus_minus));
}

Cells notes_on(std::span<const Summary> summaries, const std::vector<std::string>& figures) {
  Cells notes = notes_on_measuring(summaries, figures);
  const bool takes_copies = std::ranges::any_of(figures, takes_one_label);
  for (const Summary& summary : summaries) {
    if (takes_copies && summary.has_label_sets) {
      add_once(notes, summary.dataset +
                          " has several labels a row. Accuracy and F1 take a row once for each, and its answer is "
                          "right for one at most.");
    }
    const std::string subject = fmt::format("{} on {}", summary.method, summary.dataset);
    for (const std::string& warning : summary.warnings) notes.push_back(fmt::format("{}: {}", subject, warning));
    if (!summary.failed_points.empty()) notes.push_back(fmt::format("{}: {}", subject, summary.failed_points));
    if (!summary.failure.empty())
      add_once(notes,
               fmt::format("{}: {}", summary.status == status::no_data ? summary.dataset : subject, summary.reason));
  }
  return notes;
}

std::vector<PublishedFigures> published_rivals_in(std::span<const Summary> summaries) {
  std::vector<PublishedFigures> rivals;
  std::set<std::string> seen;
  for (const Summary& summary : summaries) {
    for (const PublishedFigures& rival : summary.published_rivals) {
      if (seen.insert(rival.name.text).second) rivals.push_back(rival);
    }
  }
  return rivals;
}

Cells notes_on_sources(const std::vector<PublishedFigures>& rivals) {
  Cells notes;
  for (const PublishedFigures& rival : rivals)
    notes.push_back(fmt::format("{} is published, and was not run: {}.", rival.name.text, rival.source));
  return notes;
}

std::string published_figure(const Summary& summary, const Name& rival, const std::string& figure) {
  for (const PublishedFigures& each : summary.published_rivals) {
    if (each.name.text == rival.text && each.figures.contains(figure)) return each.figures.at(figure);
  }
  return "";
}

}  // namespace dyad
