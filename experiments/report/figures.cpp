#include "experiments/report/figures.h"

#include <fmt/core.h>

#include <set>

#include "core/base/strings.h"
#include "experiments/chart/charts.h"
#include "experiments/data/dataset_spec.h"
#include "experiments/file_names.h"

namespace dyad {
namespace {

struct Measure {
  const char* figure;
  const char* title;
  double scale;
  bool is_logarithmic;

  chart::Axis axis() const { return {title, is_logarithmic}; }
  std::optional<double> of(const Summary& row) const {
    return row.figures.contains(figure) ? std::optional(row.figures.at(figure).mean * scale) : std::nullopt;
  }
};

constexpr Measure accuracy{"accuracy", "Accuracy %", 100, false};
constexpr Measure macro_f1{"macro_f1", "Macro-F1 %", 100, false};
constexpr Measure precision_at_1{"precision_at_1", "P@1 %", 100, false};
constexpr Measure precision_at_5{"precision_at_5", "P@5 %", 100, false};
constexpr Measure train_time{"train_seconds", "Train seconds", 1, true};
constexpr Measure predict_time{"predict_seconds", "Predict seconds", 1, true};
constexpr Measure total_time{"total_seconds", "Total seconds", 1, true};
constexpr Measure memory{"peak_bytes", "Peak MiB", 0x1p-20, true};

using Rows = std::span<const Summary>;

/// The two measures of quality that the pictures show, of which the first stands for both.
std::vector<Measure> qualities_of(bool has_label_sets) {
  return has_label_sets ? std::vector{precision_at_1, precision_at_5} : std::vector{accuracy, macro_f1};
}

/// Logarithmic if the values span well over a power of ten.
chart::Axis axis_for(const std::string& title, const std::vector<chart::Line>& lines) {
  std::set<double> values;
  for (const chart::Line& line : lines) {
    for (const chart::Point point : line.points) values.insert(point.x);
  }
  return {title, *values.begin() > 0 && *values.rbegin() > 12 * *values.begin()};
}

/// One line for each method.
std::vector<chart::Line> learning_lines(const std::vector<const Summary*>& rows, const Measure& measure, double scale) {
  std::vector<chart::Line> lines;
  std::map<std::string, size_t> places;
  for (const Summary* row : rows) {
    const auto [place, is_new] = places.emplace(row->method, lines.size());
    if (is_new) lines.push_back({row->method, {}, lines.size(), lines.size() >= chart::colour_count});
    lines[place->second].points.push_back({scale * row->curve.value("value", 0.0), *measure.of(*row)});
  }
  return lines;
}

void draw_learning_curves(const std::vector<Summary>& summaries, std::vector<Picture>& pictures) {
  std::map<std::pair<std::string, std::string>, std::vector<const Summary*>> curves;
  for (const Summary& row : summaries) {
    if (row.curve.is_null() || row.figures.empty()) continue;
    curves[{row.curve.value("series", "") + (row.synthetic ? " (synthetic)" : ""), row.curve.value("by", "")}]
        .push_back(&row);
  }
  for (const auto& [curve, rows] : curves) {
    const auto& [dataset, by] = curve;
    const bool is_share = by == Thinning::share_key;
    for (const Measure& measure : qualities_of(std::ranges::all_of(rows, &Summary::has_label_sets))) {
      const std::vector<chart::Line> lines = learning_lines(rows, measure, is_share ? 100 : 1);
      const chart::Axis across = axis_for(is_share ? "Training rows, %" : "Training rows a class, at most", lines);
      pictures.push_back({dataset, fmt::format("{}-by-{}", measure.figure, file_name_for(by)),
                          chart::lines(dataset + ": learning curve", across, measure.axis(), lines), true});
    }
  }
}

class Painter {
 public:
  Painter(Rows rows, std::vector<Picture>& pictures)
      : rows_(rows),
        dataset_(rows[0].dataset_title()),
        has_label_sets_(std::ranges::none_of(rows, &Summary::has_single_labels)),
        pictures_(pictures) {}

  void compare_methods() {
    std::vector<Summary> rows(rows_.begin(), rows_.end());
    std::erase_if(rows, [](const Summary& row) { return !row.sweep.is_null(); });
    if (std::all_of(rows.begin(), rows.end(), [](const Summary& row) { return row.figures.empty(); })) return;
    const std::vector<Measure> qualities = qualities_of(has_label_sets_);
    const Measure& quality = qualities[0];
    for (const Measure& time : {train_time, predict_time}) {
      std::vector<chart::NamedPoint> points;
      for (const Summary& row : rows) {
        if (time.of(row)) points.push_back({row.method, {*time.of(row), *quality.of(row)}});
      }
      const std::string title =
          fmt::format("{}: {} against {}", dataset_, has_label_sets_ ? "P@1" : "accuracy", ascii_lower(time.title));
      add(fmt::format("{}-by-{}", quality.figure, time.figure),
          chart::frontier(title, time.axis(), quality.axis(), points));
    }
    for (const Measure& measure : {quality, qualities[1], total_time, memory}) {
      add(measure.figure, chart::bars(dataset_ + ": " + measure.title, measure.axis(), {}, groups_of(rows, {measure})));
    }
    if (has_label_sets_) return;
    const std::vector<Measure> sizes = {
        {"rare_accuracy", "", 100, false}, {"middling_accuracy", "", 100, false}, {"common_accuracy", "", 100, false}};
    add("class-sizes", chart::bars(dataset_ + ": accuracy by class size", accuracy.axis(),
                                   {"under 5 rows", "5 to 19", "20 or more"}, groups_of(rows, sizes)));
  }

  void follow_sweeps() {
    std::map<std::string, std::vector<const Summary*>> sweeps;
    for (const Summary& row : rows_) {
      if (!row.sweep.is_null() && !row.figures.empty())
        sweeps[fmt::format("{}: {}", row.sweep.value("series", ""), row.sweep.value("option", ""))].push_back(&row);
    }
    for (const auto& [name, rows] : sweeps) {
      for (const std::vector<Measure>& measures :
           {qualities_of(has_label_sets_), {train_time, predict_time}, {memory}}) {
        std::vector<chart::Line> lines;
        for (const Measure& measure : measures) {
          chart::Line& line = lines.emplace_back(chart::Line{measure.title, {}, lines.size(), lines.size() == 1});
          for (const Summary* row : rows) line.points.push_back({row->sweep.value("value", 0.0), *measure.of(*row)});
        }
        const std::string unit = measures.size() == 1 ? "MiB" : (measures[0].is_logarithmic ? "Seconds" : "Per cent");
        add_curves(name, rows[0]->sweep.value("option", ""), {unit, measures[0].is_logarithmic}, lines);
      }
    }
  }

  void follow_grids() {
    for (const Summary& row : rows_) {
      for (const auto& [option, scores] : row.held_out_scores) {
        chart::Line line{"held-out, best over the other options", {}};
        for (const auto& [value, score] : scores) line.points.push_back({value, 100 * score});
        if (scores.size() > 2)
          add_curves(fmt::format("{}: {}", row.method, option), option, {row.selected_on + " %"}, {line});
      }
    }
  }

 private:
  static std::vector<chart::BarGroup> groups_of(Rows rows, const std::vector<Measure>& measures) {
    std::vector<chart::BarGroup> groups;
    for (const Summary& row : rows) {
      chart::BarGroup& group = groups.emplace_back(chart::BarGroup{row.method, {}, row.failure});
      for (const Measure& measure : measures) group.values.push_back(measure.of(row));
    }
    return groups;
  }

  void add_curves(const std::string& name, const std::string& option, const chart::Axis& y,
                  const std::vector<chart::Line>& lines) {
    add(file_name_for(name + " " + y.title), chart::lines(dataset_ + ", " + name, axis_for(option, lines), y, lines));
  }

  void add(const std::string& name, std::string svg) { pictures_.push_back({dataset_, name, std::move(svg)}); }

  Rows rows_;
  std::string dataset_;
  bool has_label_sets_;
  std::vector<Picture>& pictures_;
};

}  // namespace

std::vector<Picture> draw_figures(const std::vector<Summary>& summaries) {
  std::vector<Picture> pictures;
  for (const Rows rows : by_dataset(summaries)) {
    Painter painter(rows, pictures);
    painter.compare_methods();
    painter.follow_sweeps();
    painter.follow_grids();
  }
  draw_learning_curves(summaries, pictures);
  return pictures;
}

}  // namespace dyad
