#include "experiments/suite/suite.h"

#include <algorithm>
#include <set>

#include "baselines/methods.h"
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/base/strings.h"
#include "core/input/read_options.h"
#include "experiments/data/catalogue.h"
#include "experiments/suite/peers.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;
using Keys = std::vector<std::string>;

Keys with_conditions(Keys keys) {
  keys.insert(keys.end(), {"seeds", "threads", "time_limit", "memory_limit"});
  return keys;
}

double parse_seconds(const TomlNode& node) {
  if (node.kind != TomlNode::Kind::text) return node.real(1e-3, 1e9);
  const std::string_view text = node.text();
  const size_t unit = std::string_view("smhd").find(text.back());
  const double number = parse_number<double>(trim(text.substr(0, text.size() - 1))).value_or(0);
  if (unit == std::string_view::npos || !(number > 0 && number < 1e9)) {
    node.fail(
        fmt::format("{} is no time; write seconds, or one such as \"90s\", \"30m\", \"2h\" or \"4d\"", excerpt(text)));
  }
  return number * std::array{1, 60, 3600, 86400}[unit];
}

Conditions parse_conditions(const TomlNode& node, Conditions conditions) {
  if (const TomlNode* seeds = node.find("seeds")) {
    conditions.seeds.clear();
    for (const TomlNode& seed : seeds->list()) conditions.seeds.push_back(seed.integer(0, INT64_MAX));
    const std::set distinct(conditions.seeds.begin(), conditions.seeds.end());
    if (distinct.size() < conditions.seeds.size()) seeds->fail("a seed is given twice");
  }
  if (const TomlNode* threads = node.find("threads")) conditions.threads = threads->integer(1, 1024);
  if (const TomlNode* limit = node.find("time_limit")) conditions.limits.seconds = parse_seconds(*limit);
  if (const TomlNode* limit = node.find("memory_limit")) {
    const std::string& size = limit->spelling();
    limit->check([&] { conditions.limits.memory_bytes = parse_bytes(size); });
    if (conditions.limits.memory_bytes < (1 << 20))
      limit->fail("'memory_limit' is under 1M; give a unit, as in \"8G\"");
  }
  return conditions;
}

Selection parse_selection(const TomlNode& root) {
  Selection selection;
  if (const TomlNode* measure = root.find("select_on")) {
    selection.measure = measure->text();
    const Keys measures = {"accuracy", "macro_f1", "macro_f1_harmonic", "top_5_accuracy"};
    measure->check([&] { OptionSpec::choice("select_on", measures, "").parse(selection.measure); });
  }
  if (const TomlNode* folds = root.find("folds")) selection.folds = folds->integer(2, 100);
  if (const TomlNode* share = root.find("heldout_share")) {
    if (selection.folds > 0) share->fail("give 'heldout_share' or 'folds', not both");
    selection.heldout_share = share->real(0.001, 0.9);
  }
  return selection;
}

DatasetSpec parse_dataset(const TomlNode& node, const fs::path& folder) {
  node.allow_only({"name", "display", "train", "heldout", "test", "reader", "synthetic"});
  DatasetSpec dataset;
  dataset.name = node.at("name").text();
  if (node.find("train") == nullptr && node.find("test") == nullptr && node.find("heldout") == nullptr) {
    node.at("name").check([&] { dataset = find_in_catalogue(dataset.name); });
  } else {
    for (const std::string part : {"train", "heldout", "test"}) {
      if (part != "heldout" || node.find(part) != nullptr)
        dataset.files[part] = {(folder / node.at(part).text()).lexically_normal()};
    }
    if (dataset.files.contains("heldout") && dataset.files["heldout"].path == dataset.files["test"].path) {
      node.at("heldout").fail("the held-out rows must not be the test rows");
    }
  }
  dataset.display = node.text_or("display", dataset.name);
  if (const TomlNode* synthetic = node.find("synthetic")) dataset.synthetic = synthetic->flag() || dataset.synthetic;
  if (const TomlNode* reader = node.find("reader")) {
    for (const auto& [key, value] : reader->settings(reader_options())) dataset.reader[key] = value;
  }
  return dataset;
}

std::vector<Settings> parse_grid(const TomlNode& grid, const Options& options, const Settings& fixed) {
  std::vector<Settings> points = {{}};
  for (const TomlNode& axis : grid.table()) {
    if (fixed.contains(axis.key)) axis.fail(fmt::format("'{}' is both in 'options' and in 'grid'", axis.key));
    if (points.size() * axis.list().size() > most_grid_points) {
      axis.fail(fmt::format("the grid has more than {}", count_of(most_grid_points, "point")));
    }
    std::vector<Settings> wider;
    for (Settings point : points) {
      for (const std::string& value : axis.texts()) {
        axis.check([&] { point[axis.key] = to_string(options.spec(axis.key).parse(value)); });
        wider.push_back(point);
      }
    }
    if (std::set(wider.begin(), wider.end()).size() < wider.size())
      axis.fail(fmt::format("'{}' has a value twice", axis.key));
    points = std::move(wider);
  }
  return points;
}

void require_dataset(const Suite& suite, const std::string& name, const TomlNode& place) {
  Keys known;
  for (const DatasetSpec& dataset : suite.datasets) known.push_back(dataset.name);
  if (std::find(known.begin(), known.end(), name) == known.end()) place.fail(unknown_name("data set", name, known));
}

std::map<std::string, Settings> parse_published(const TomlNode& node, const Suite& suite) {
  std::map<std::string, Settings> published;
  for (const TomlNode& figures : node.table()) {
    require_dataset(suite, figures.key, figures);
    figures.allow_only({"train_seconds", "predict_seconds", "total_seconds", "peak_bytes", "accuracy", "macro_f1",
                        "macro_f1_harmonic"});
    for (const TomlNode& figure : figures.table()) published[figures.key][figure.key] = figure.spelling();
  }
  return published;
}

/// The method once for each value of each option of its `sweep`, or else just once.
std::vector<MethodSpec> swept(const MethodSpec& method, const TomlNode* sweep) {
  if (sweep == nullptr) return {method};
  std::vector<MethodSpec> rows;
  for (const TomlNode& axis : sweep->table()) {
    if (method.grid[0].contains(axis.key)) axis.fail(fmt::format("'{}' is both in 'sweep' and in 'grid'", axis.key));
    for (const TomlNode& value : axis.list()) {
      if (rows.size() == most_grid_points)
        axis.fail(fmt::format("the sweep has more than {}", count_of(most_grid_points, "point")));
      MethodSpec& row = rows.emplace_back(method);
      row.sweep = {method.display, axis.key, value.real(-1e15, 1e15)};
      row.display += fmt::format(" {}={}", axis.key, value.spelling());
      axis.check([&] { row.options = method.options.with({{axis.key, value.spelling()}}); });
    }
  }
  return rows;
}

MethodSpec parse_method(const TomlNode& node, const Suite& suite, const Conditions& conditions,
                        const fs::path& folder) {
  Keys keys = with_conditions({"name", "display", "options", "grid", "reader", "datasets", "sweep", "published"});
  const Keys program_keys = Program::keys();
  keys.insert(keys.end(), program_keys.begin(), program_keys.end());
  node.allow_only(keys);

  MethodSpec method;
  method.name = node.at("name").text();
  if (std::any_of(program_keys.begin(), program_keys.end(),
                  [&](const auto& key) { return node.find(key) != nullptr; })) {
    method.program = Program::parse(node, folder);
    method.options = Options(method.program->option_specs(node));
  } else {
    node.at("name").check([&] { method = known_method(method.name); });
  }
  method.display = node.text_or("display", method.name);
  const Settings fixed = node.find("options") == nullptr ? Settings() : node.at("options").settings(method.options);
  method.options = method.options.with(fixed);
  if (const TomlNode* grid = node.find("grid")) method.grid = parse_grid(*grid, method.options, fixed);
  if (const TomlNode* reader = node.find("reader")) method.reader = reader->settings(Options(term_option_specs()));
  if (const TomlNode* datasets = node.find("datasets")) {
    for (const std::string& name : method.datasets = datasets->texts()) require_dataset(suite, name, *datasets);
  }
  if (const TomlNode* published = node.find("published")) method.published = parse_published(*published, suite);
  method.conditions = parse_conditions(node, conditions);
  return method;
}

bool share_a_dataset(const MethodSpec& a, const MethodSpec& b) {
  return a.datasets.empty() || b.datasets.empty() ||
         std::find_first_of(a.datasets.begin(), a.datasets.end(), b.datasets.begin(), b.datasets.end()) !=
             a.datasets.end();
}

}  // namespace

MethodSpec known_method(const std::string& name) {
  Keys names;
  for (const Method& built_in : all_methods()) {
    names.push_back(built_in.name);
    if (built_in.name != name) continue;
    MethodSpec method;
    method.display = method.name = name;
    method.options = Options(built_in.options);
    method.default_terms = built_in.default_terms;
    return method;
  }
  for (const MethodSpec& peer : load_peers()) {
    names.push_back(peer.name);
    if (peer.name == name) return peer;
  }
  throw Error(unknown_name("method", name, names));
}

Suite load_suite(const std::string& path) {
  const TomlNode root = TomlNode::read(path);
  root.allow_only(with_conditions({"name", "select_on", "heldout_share", "folds", "resplit", "dataset", "method"}));
  const fs::path folder = fs::absolute(path).parent_path();
  Suite suite{root.text_or("name", fs::path(path).stem()), {}, {}, parse_selection(root)};
  if (const TomlNode* resplit = root.find("resplit")) suite.resplits = resplit->flag();
  const Conditions conditions = parse_conditions(root, {});
  for (const TomlNode& node : root.at("dataset").list()) {
    DatasetSpec dataset = parse_dataset(node, folder);
    for (const DatasetSpec& other : suite.datasets) {
      if (other.display == dataset.display)
        node.fail(fmt::format("two data sets are called '{}'; give one a 'display' name", other.display));
    }
    suite.datasets.push_back(std::move(dataset));
  }
  for (const TomlNode& node : root.at("method").list()) {
    for (MethodSpec& method : swept(parse_method(node, suite, conditions, folder), node.find("sweep"))) {
      for (const MethodSpec& other : suite.methods) {
        if (other.display == method.display && share_a_dataset(other, method)) {
          node.fail(fmt::format("two methods are called '{}'; give one a 'display' name", other.display));
        }
      }
      suite.methods.push_back(std::move(method));
    }
  }
  return suite;
}

}  // namespace dyad
