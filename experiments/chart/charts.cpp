#include "experiments/chart/charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace dyad::chart {
namespace {

constexpr std::string_view grid_grey = "#dddddd";
constexpr std::string_view mark_grey = "#666666";
constexpr double text_height = 15;

std::string shortened(std::string text, double width) {
  if (width_of(text) <= width) return text;
  while (width_of(text) > width - 12) {
    while ((text.back() & 0xC0) == 0x80) text.pop_back();
    text.pop_back();
  }
  return text + "…";
}

void draw_x_axis(Canvas& canvas, const Scale& scale, const Axis& axis, double top, double bottom) {
  double free_from = 0;
  for (const double tick : scale.ticks()) {
    canvas.line({{scale(tick), top}, {scale(tick), bottom}}, grid_grey);
    const std::string label = fmt::format("{:g}", tick);
    if (scale(tick) - width_of(label) / 2 < free_from) continue;
    canvas.text({scale(tick), bottom + 12}, label, "middle");
    free_from = scale(tick) + width_of(label) / 2 + 2;
  }
  canvas.text({canvas_width - 10, bottom + 30}, axis.title + (axis.is_logarithmic ? " (log scale)" : ""), "end");
}

/// Two axes with their grid.
struct Plot {
  static constexpr double left = 56, right = canvas_width - 30, top = 62, bottom = 420;
  Scale x;
  Scale y;

  static std::vector<double> part(const std::vector<Point>& points, double Point::*member) {
    std::vector<double> values(points.size());
    std::transform(points.begin(), points.end(), values.begin(), [&](Point point) { return point.*member; });
    return values;
  }

  Plot(Canvas& canvas, const Axis& across, const Axis& up, const std::vector<Point>& points)
      : x(part(points, &Point::x), across.is_logarithmic, left, right),
        y(part(points, &Point::y), up.is_logarithmic, bottom - 6, top) {
    draw_x_axis(canvas, x, across, top, bottom);
    for (const double tick : y.ticks()) {
      canvas.line({{left, y(tick)}, {right, y(tick)}}, grid_grey);
      canvas.text({left - 8, y(tick)}, fmt::format("{:g}", tick), "end");
    }
    canvas.text({8, 42}, up.title + (up.is_logarithmic ? " (log scale)" : ""));
  }

  Point operator()(Point value) const { return {x(value.x), y(value.y)}; }
};

struct Box {
  Point corner;
  Point size;

  bool meets(const Box& other) const {
    return corner.x < other.corner.x + other.size.x && other.corner.x < corner.x + size.x &&
           corner.y < other.corner.y + other.size.y && other.corner.y < corner.y + size.y;
  }
};

/// Writes the name in the nearest free place, with a line to its point if that is far. False if there is no room.
bool place_label(Canvas& canvas, Point at, const std::string& name, const std::vector<Point>& dots,
                 std::vector<Box>& taken) {
  const Point size{width_of(name), text_height};
  for (int distance = 7; distance < 200; distance += 8) {
    for (const Point way :
         {Point{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {0.7, -0.7}, {0.7, 0.7}, {-0.7, -0.7}, {-0.7, 0.7}}) {
      const Point end{at.x + way.x * distance, at.y + way.y * distance};
      const double side = way.x > 0 ? 0 : (way.x < 0 ? 1 : 0.5);
      const Box box{{end.x - side * size.x, end.y + (way.y - 1) * size.y / 2}, size};
      const bool is_inside = box.corner.x > Plot::left - 4 && box.corner.x + size.x < canvas_width &&
                             box.corner.y > Plot::top - 10 && box.corner.y + size.y < Plot::bottom + 3;
      if (!is_inside || std::any_of(taken.begin(), taken.end(), [&](const Box& other) { return box.meets(other); }))
        continue;
      std::vector<Box> lead;
      for (int step = 7; step < distance; step += 3)
        lead.push_back({{at.x + way.x * step, at.y + way.y * step}, {0.5, 0.5}});
      // A name must not seem to be another dot's, and its line must not run through another name.
      const auto is_too_near = [&](Point dot) {
        return (dot.x != at.x || dot.y != at.y) && box.meets({{dot.x - 14, dot.y - 7}, {28, 14}});
      };
      const auto is_crossed = [&](const Box& other) {
        return other.size.y == text_height &&
               std::any_of(lead.begin(), lead.end(), [&](const Box& step) { return step.meets(other); });
      };
      if (std::any_of(dots.begin(), dots.end(), is_too_near) || std::any_of(taken.begin(), taken.end(), is_crossed))
        continue;
      if (distance > 7) canvas.line({at, end}, mark_grey, 0.9);
      taken.insert(taken.end(), lead.begin(), lead.end());
      canvas.text({end.x, box.corner.y + size.y / 2}, name, way.x > 0 ? "start" : (way.x < 0 ? "end" : "middle"));
      taken.push_back(box);
      return true;
    }
  }
  return false;
}

/// Lays the entries of a legend out in rows.
struct Legend {
  Canvas& canvas;
  Point next;

  /// Returns where the entry's mark goes.
  Point add(const std::string& name) {
    const std::string shown = shortened(name, canvas_width - 60);
    if (next.x + 30 + width_of(shown) > canvas_width) next = {10, next.y + 18};
    const Point mark = next;
    canvas.text({mark.x + 28, mark.y}, shown);
    next.x += 40 + width_of(shown);
    return mark;
  }
};

}  // namespace

std::string bars(const std::string& title, const Axis& axis, const std::vector<std::string>& series,
                 const std::vector<BarGroup>& groups) {
  Canvas canvas(title);
  double left = 40;
  std::vector<double> values(axis.is_logarithmic ? 0 : 1);
  for (const BarGroup& group : groups) {
    left = std::max(left, std::min(width_of(group.name), 210.0) + 12);
    for (const auto& value : group.values) {
      if (value) values.insert(values.end(), {*value, axis.is_logarithmic ? 0.8 * *value : 0});
    }
  }
  const Scale scale(values, axis.is_logarithmic, left, canvas_width - 56);
  const auto count = static_cast<double>(std::max<size_t>(series.size(), 1));
  const double pitch = count * text_height + 6;
  const double bottom = 34 + pitch * static_cast<double>(groups.size());
  draw_x_axis(canvas, scale, axis, 32, bottom);
  double y = 36;
  for (const BarGroup& group : groups) {
    canvas.text({left - 6, y + count * text_height / 2}, shortened(group.name, 210), "end");
    if (!group.failure.empty()) canvas.text({left + 4, y + count * text_height / 2}, group.failure);
    for (size_t bar = 0; bar < group.values.size(); ++bar) {
      if (!group.values[bar]) continue;
      const double middle = y + (static_cast<double>(bar) + 0.5) * text_height;
      canvas.box({left, middle - 6.5}, {scale(*group.values[bar]) - left, 13}, colour(bar));
      canvas.text({scale(*group.values[bar]) + 4, middle}, short_number(*group.values[bar]));
    }
    y += pitch;
  }
  Legend legend{canvas, {10, bottom + (series.empty() ? 30 : 50)}};
  for (size_t bar = 0; bar < series.size(); ++bar) {
    const Point mark = legend.add(series[bar]);
    canvas.box({mark.x + 10, mark.y - 6}, {13, 13}, colour(bar));
  }
  return canvas.finish(legend.next.y + 14);
}

std::string frontier(const std::string& title, const Axis& x, const Axis& y, std::vector<NamedPoint> points) {
  std::stable_sort(points.begin(), points.end(), [](const NamedPoint& a, const NamedPoint& b) {
    return std::pair(a.at.x, -a.at.y) < std::pair(b.at.x, -b.at.y);
  });
  Canvas canvas(title);
  std::vector<Point> values(points.size());
  std::transform(points.begin(), points.end(), values.begin(), [](const NamedPoint& point) { return point.at; });
  const Plot plot(canvas, x, y, values);
  std::vector<Point> steps;
  std::vector<Box> taken;
  std::vector<bool> leads;
  std::vector<Point> dots;
  for (const Point value : values) {
    const Point at = dots.emplace_back(plot(value));
    leads.push_back(steps.empty() || at.y < steps.back().y);
    if (leads.back()) steps.insert(steps.end(), {{at.x, steps.empty() ? at.y : steps.back().y}, at});
    taken.push_back({{at.x - 4.5, at.y - 4.5}, {9, 9}});
  }
  canvas.line(steps, colour(1), 1.2, true);
  for (size_t corner = 1; corner < steps.size(); ++corner) {
    const Point from = steps[corner - 1], to = steps[corner];
    taken.push_back({{from.x, to.y}, {to.x - from.x + 1, from.y - to.y + 1}});
  }
  size_t unnamed = 0;
  for (const NamedPoint& point : points)
    unnamed += place_label(canvas, plot(point.at), shortened(point.name, 180), dots, taken) ? 0 : 1;
  for (size_t index = 0; index < values.size(); ++index)
    canvas.dot(plot(values[index]), colour(leads[index] ? 1 : 0), !leads[index]);
  Legend legend{canvas, {10, Plot::bottom + 50}};
  const Point mark = legend.add("frontier: none is both faster and more accurate");
  canvas.dot({mark.x + 16, mark.y}, colour(1));
  if (unnamed > 0) legend.add(fmt::format("no room for {} names; see the table", unnamed));
  return canvas.finish(legend.next.y + 14);
}

std::string lines(const std::string& title, const Axis& x, const Axis& y, const std::vector<Line>& all) {
  Canvas canvas(title);
  std::vector<Point> values;
  for (const Line& line : all) values.insert(values.end(), line.points.begin(), line.points.end());
  const Plot plot(canvas, x, y, values);
  Legend legend{canvas, {10, Plot::bottom + 50}};
  for (const Line& line : all) {
    std::vector<Point> places(line.points.size());
    std::transform(line.points.begin(), line.points.end(), places.begin(), plot);
    std::sort(places.begin(), places.end(), [](Point a, Point b) { return a.x < b.x; });
    canvas.line(places, colour(line.colour), 2, line.is_dashed);
    for (const Point place : places) canvas.dot(place, colour(line.colour), line.is_dashed);
    const Point mark = legend.add(line.name);
    canvas.line({mark, {mark.x + 23, mark.y}}, colour(line.colour), 2, line.is_dashed);
  }
  return canvas.finish(legend.next.y + 14);
}

}  // namespace dyad::chart
