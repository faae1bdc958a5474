#include "experiments/report/choices.h"

#include <fmt/core.h>

#include "baselines/methods.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

/// Whether the value is the end of a built-in option's own range, past which no grid can go.
bool is_at_limit(const std::string& method, const std::string& option, const std::string& text) {
  const std::optional<double> value = parse_number<double>(text);
  for (const Method& built_in : all_methods()) {
    for (const OptionSpec& spec : built_in.options) {
      if (built_in.name == method && spec.name == option) return value == spec.minimum || value == spec.maximum;
    }
  }
  return false;
}

/// An option is held against the points that differ from the chosen one in it alone. If there are none, as for p in a
/// list of joint points, it is held against all. A point that gave no result brackets nothing.
bool is_on_edge(const std::string& option, const Settings& chosen, const Json& tried) {
  const std::optional<double> value = parse_number<double>(chosen.at(option));
  if (!value) return false;
  struct Sides {
    bool any = false;
    bool below = false;
    bool above = false;
  } in_line, among_all;
  for (const Json& point : tried) {
    Settings options = point["options"];
    const std::optional<double> other = parse_number<double>(options[option]);
    if (!other || *other == *value) continue;
    options[option] = chosen.at(option);
    Sides& sides = options == chosen ? in_line : among_all;
    sides.any = true;
    if (point["score"].is_number()) (*other < *value ? sides.below : sides.above) = true;
  }
  const Sides& sides = in_line.any ? in_line : among_all;
  return sides.any && !(sides.below && sides.above);
}

std::string describe_point(const ChosenPoint& point, const Escape& escape, std::string_view edge_mark) {
  std::vector<std::string> words;
  for (const auto& [name, value] : point.options)
    words.push_back(escape(fmt::format("{}={}", name, value)).append(point.on_edge.contains(name) ? edge_mark : ""));
  return join(words, " ");
}

}  // namespace

std::vector<ChosenPoint> chosen_points(std::span<const Record> seeds) {
  std::vector<ChosenPoint> points;
  for (const Record& record : seeds) {
    const Json::json_pointer place("/selection/chosen");
    if (!record.contains(place) || record[place].empty()) continue;
    const Settings chosen = settings_of(record[place]);
    auto point =
        std::find_if(points.begin(), points.end(), [&](const ChosenPoint& each) { return each.options == chosen; });
    if (point == points.end()) point = points.insert(point, {chosen, {}, {}});
    point->seeds.push_back(record["seed"].dump());
    for (const auto& [option, value] : chosen) {
      if (!is_at_limit(record["method"], option, value) && is_on_edge(option, chosen, record["selection"]["tried"]))
        point->on_edge.insert(option);
    }
  }
  return points;
}

std::string describe_failed_points(std::span<const Record> seeds) {
  // A grid may have thousands of points, and the record lists them all.
  constexpr size_t most_named = 3;
  std::set<Settings> tried;
  std::set<Settings> failed;
  std::vector<std::string> named;
  for (const Record& record : seeds) {
    if (record.value("selection", Json()).is_null()) continue;
    for (const Json& point : record["selection"]["tried"]) {
      const Settings options = point["options"];
      tried.insert(options);
      if (point["score"].is_number() || !failed.insert(options).second || named.size() == most_named) continue;
      named.push_back(fmt::format("{} ({})", describe_point({options, {}, {}}, verbatim, ""),
                                  replace_all(point["status"].get<std::string>(), "_", " ")));
    }
  }
  if (failed.empty()) return "";
  if (failed.size() > named.size()) named.push_back(fmt::format("and {} more", failed.size() - named.size()));
  return fmt::format("{} of its grid's {} points gave no result, so it may be understated: {}", failed.size(),
                     tried.size(), join(named, "; "));
}

std::string describe_choices(const std::vector<ChosenPoint>& points, const Escape& escape, std::string_view edge_mark) {
  std::vector<std::string> descriptions;
  for (const ChosenPoint& point : points) {
    std::vector<std::string> words = {describe_point(point, escape, edge_mark)};
    if (points.size() > 1)
      words.push_back(fmt::format("({} {})", point.seeds.size() == 1 ? "seed" : "seeds", join(point.seeds, ", ")));
    descriptions.push_back(join(words, " "));
  }
  return join(descriptions, "; ");
}

}  // namespace dyad
