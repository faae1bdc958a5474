#include "experiments/suite/grid.h"

#include <set>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

std::string parse_value(const MethodSpec& method, const std::string& key, const std::string& value) {
  if (key != terms_key || method.options.has(key)) return to_string(method.options.spec(key).parse(value));
  if (method.term_sets.empty()) fail("the suite has no [terms] table to choose from");
  std::vector<std::string> names;
  names.reserve(method.term_sets.size());
  for (const auto& set : method.term_sets) names.push_back(set.first);
  if (!method.term_sets.contains(value)) throw Error(unknown_name("set of terms", value, names));
  return value;
}

void require_room(size_t points, const TomlNode& place, std::string_view what) {
  if (points > most_grid_points)
    place.fail(fmt::format("the {} has more than {}", what, count_of(most_grid_points, "point")));
}

/// In a list of tables, a single value needs no brackets.
std::vector<Settings> combinations(const TomlNode& table, bool is_listed, const MethodSpec& method,
                                   const Settings& fixed) {
  std::vector<Settings> points = {{}};
  for (const TomlNode& axis : table.table()) {
    if (fixed.contains(axis.key)) axis.fail(fmt::format("'{}' is both in 'options' and in 'grid'", axis.key));
    const bool is_single = is_listed && axis.kind != TomlNode::Kind::list;
    const std::vector<std::string> values = is_single ? std::vector{axis.spelling()} : axis.texts();
    require_room(points.size() * values.size(), axis, "grid");
    std::vector<Settings> wider;
    for (Settings point : points) {
      for (const std::string& value : values) {
        axis.check([&] { point[axis.key] = parse_value(method, axis.key, value); });
        wider.push_back(point);
      }
    }
    if (std::set(wider.begin(), wider.end()).size() < wider.size())
      axis.fail(fmt::format("'{}' has a value twice", axis.key));
    points = std::move(wider);
  }
  return points;
}

}  // namespace

std::vector<const TomlNode*> grid_tables(const TomlNode& grid) {
  if (grid.kind != TomlNode::Kind::list) return {&grid};
  std::vector<const TomlNode*> tables;
  for (const TomlNode& table : grid.list()) tables.push_back(&table);
  return tables;
}

std::vector<Settings> parse_grid(const TomlNode& grid, const MethodSpec& method, const Settings& fixed) {
  std::vector<Settings> points;
  std::set<Settings> seen;
  for (const TomlNode* table : grid_tables(grid)) {
    for (const Settings& point : combinations(*table, table != &grid, method, fixed)) {
      if (!seen.insert(point).second) table->fail(fmt::format("the grid has the point '{}' twice", describe(point)));
      points.push_back(point);
    }
    require_room(points.size(), *table, "grid");
  }
  return points;
}

std::vector<MethodSpec> swept(const MethodSpec& method, const TomlNode* sweep) {
  if (sweep == nullptr) return {method};
  std::vector<MethodSpec> rows;
  for (const TomlNode& axis : sweep->table()) {
    for (const Settings& point : method.grid) {
      if (point.contains(axis.key)) axis.fail(fmt::format("'{}' is both in 'sweep' and in 'grid'", axis.key));
    }
    for (const TomlNode& value : axis.list()) {
      require_room(rows.size() + 1, axis, "sweep");
      MethodSpec& row = rows.emplace_back(method);
      row.sweep = {method.display, axis.key, value.real(-1e15, 1e15)};
      row.display += fmt::format(" {}={}", axis.key, value.spelling());
      axis.check([&] { row.options = method.options.with({{axis.key, value.spelling()}}); });
    }
  }
  return rows;
}

}  // namespace dyad
