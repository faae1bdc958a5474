#include "experiments/suite/suite.h"

#include <algorithm>
#include <set>

#include "baselines/methods.h"
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/strings.h"
#include "core/input/read_options.h"
#include "experiments/suite/dataset_entries.h"
#include "experiments/suite/grid.h"
#include "experiments/suite/peers.h"
#include "experiments/suite/table_spec.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;
using Keys = std::vector<std::string>;

Keys with_conditions(Keys keys) {
  keys.insert(keys.end(), {"seeds", "threads", "time_limit", "memory_limit", "keep_answers"});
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
  if (const TomlNode* threads = node.find("threads")) conditions.threads = threads->integer(1, most_threads);
  if (const TomlNode* limit = node.find("time_limit")) conditions.limits.seconds = parse_seconds(*limit);
  if (const TomlNode* limit = node.find("memory_limit")) {
    const std::string& size = limit->spelling();
    limit->check([&] { conditions.limits.memory_bytes = parse_bytes(size); });
    if (conditions.limits.memory_bytes < (1 << 20))
      limit->fail("'memory_limit' is under 1M; give a unit, as in \"8G\"");
  }
  if (const TomlNode* keep = node.find("keep_answers")) conditions.keeps_answers = keep->flag();
  return conditions;
}

Selection parse_selection(const TomlNode& root) {
  Selection selection;
  if (const TomlNode* measure = root.find("select_on")) {
    selection.measure = measure->text();
    const OptionSpec spec = OptionSpec::choice("select_on", quality_measures(), "");
    measure->check([&] { selection.measure = to_string(spec.parse(selection.measure)); });
  }
  if (const TomlNode* folds = root.find("folds")) selection.folds = folds->integer(2, 100);
  if (const TomlNode* share = root.find("heldout_share")) {
    if (selection.folds > 0) share->fail("give 'heldout_share' or 'folds', not both");
    selection.heldout_share = share->real(0.001, 0.9);
  }
  return selection;
}

Json parse_tables(const TomlNode& root, const Selection& selection) {
  Json tables = Json::object();
  if (!selection.measure.empty()) tables["compare_on"] = selection.measure;
  for (const std::string key : {"columns", "compare_on", "print"}) {
    const TomlNode* node = root.find(key);
    if (node == nullptr) continue;
    tables[key] = key == "compare_on" ? Json(node->text()) : Json(node->texts());
    node->check([&] { TableSpec().change(tables); });
  }
  return tables;
}

std::map<std::string, Settings> parse_term_sets(const TomlNode* node) {
  std::map<std::string, Settings> sets;
  if (node == nullptr) return sets;
  for (const TomlNode& set : node->table()) sets[set.key] = set.settings(Options(term_option_specs()));
  return sets;
}

void require_dataset(const Suite& suite, const std::string& name, const TomlNode& place) {
  Keys known;
  for (const DatasetSpec& dataset : suite.datasets) known.push_back(dataset.name);
  if (std::find(known.begin(), known.end(), name) == known.end()) place.fail(unknown_name("data set", name, known));
}

/// A published figure is for all the training rows, so it has no place beside a part of them.
void require_whole_dataset(const Suite& suite, const TomlNode& figures) {
  require_dataset(suite, figures.key, figures);
  const auto is_whole = [&](const DatasetSpec& dataset) {
    return dataset.name == figures.key && (!dataset.thinning || dataset.thinning->keeps_all());
  };
  if (std::ranges::any_of(suite.datasets, is_whole)) return;
  figures.fail(fmt::format("a published figure is for all the rows of '{}'; add 1 to its '{}'", figures.key,
                           Thinning::share_key));
}

std::map<std::string, Settings> parse_published(const TomlNode& node, const Suite& suite) {
  Keys names;
  for (const Column& column : figure_columns()) names.emplace_back(column.figure);
  std::map<std::string, Settings> published;
  for (const TomlNode& figures : node.table()) {
    require_whole_dataset(suite, figures);
    figures.allow_only(names);
    for (const TomlNode& figure : figures.table()) published[figures.key][figure.key] = figure.spelling();
  }
  return published;
}

PublishedRival parse_published_rival(const TomlNode& node, const Suite& suite) {
  node.allow_only({"name", "latex", "source", "figures"});
  return {node.at("name").text(), node.text_or("latex", ""), node.at("source").text(),
          parse_published(node.at("figures"), suite)};
}

/// Empty for all.
Keys parse_own_datasets(const TomlNode& node, const Suite& suite) {
  const TomlNode* only = node.find("datasets");
  const TomlNode* except = node.find("except");
  if (only == nullptr && except == nullptr) return {};
  if (only != nullptr && except != nullptr) except->fail("give 'datasets' or 'except', not both");
  const TomlNode& given = only != nullptr ? *only : *except;
  Keys names = given.texts();
  for (const std::string& name : names) require_dataset(suite, name, given);
  if (only != nullptr) return names;
  Keys others;
  for (const DatasetSpec& dataset : suite.datasets) {
    if (std::find(names.begin(), names.end(), dataset.name) == names.end()) others.push_back(dataset.name);
  }
  if (others.empty()) given.fail("'except' leaves no data set");
  return others;
}

/// What the top of a suite gives to each of its methods.
struct Shared {
  Conditions conditions;
  std::map<std::string, Settings> term_sets;
  fs::path folder;
};

MethodSpec parse_method(const TomlNode& node, const Suite& suite, const Shared& shared) {
  Keys keys = with_conditions(
      {"name", "display", "latex", "options", "grid", "reader", "datasets", "except", "sweep", "published"});
  const Keys program_keys = Program::keys();
  keys.insert(keys.end(), program_keys.begin(), program_keys.end());
  node.allow_only(keys);

  if (node.find("sources") != nullptr && node.find("train") == nullptr)
    node.at("sources").fail("'sources' is for a program of your own, which has 'train' and 'predict'");

  MethodSpec method;
  method.name = node.at("name").text();
  if (std::any_of(program_keys.begin(), program_keys.end(),
                  [&](const auto& key) { return node.find(key) != nullptr; })) {
    method.program = Program::parse(node, shared.folder);
    method.options = Options(method.program->option_specs(node, !shared.term_sets.empty()));
  } else {
    node.at("name").check([&] { method = known_method(method.name); });
  }
  method.display = node.text_or("display", method.name);
  method.latex = node.text_or("latex", "");
  if (!method.options.has(terms_key)) method.term_sets = shared.term_sets;
  const Settings fixed = node.find("options") == nullptr ? Settings() : node.at("options").settings(method.options);
  method.options = method.options.with(fixed);
  if (const TomlNode* grid = node.find("grid")) method.grid = parse_grid(*grid, method, fixed);
  if (const TomlNode* reader = node.find("reader")) method.reader = reader->settings(Options(term_option_specs()));
  method.datasets = parse_own_datasets(node, suite);
  if (const TomlNode* published = node.find("published")) method.published = parse_published(*published, suite);
  method.conditions = parse_conditions(node, shared.conditions);
  return method;
}

bool share_a_dataset(const MethodSpec& a, const MethodSpec& b) {
  return a.datasets.empty() || b.datasets.empty() ||
         std::find_first_of(a.datasets.begin(), a.datasets.end(), b.datasets.begin(), b.datasets.end()) !=
             a.datasets.end();
}

}  // namespace

Options MethodSpec::options_at(Settings point) const {
  if (!term_sets.empty()) point.erase(terms_key);
  return options.with(point);
}

Settings MethodSpec::terms_at(const Settings& point) const {
  return term_sets.empty() || !point.contains(terms_key) ? Settings() : term_sets.at(point.at(terms_key));
}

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
  root.allow_only(with_conditions({"name", "select_on", "heldout_share", "folds", "resplit", "columns", "compare_on",
                                   "print", "terms", "dataset", "method", "published"}));
  Suite suite{root.text_or("name", fs::path(path).stem()), {}, {}, parse_selection(root)};
  if (const TomlNode* resplit = root.find("resplit")) suite.resplits = resplit->flag();
  suite.tables = parse_tables(root, suite.selection);
  suite.folder = fs::absolute(path).parent_path();
  const Shared shared{parse_conditions(root, {}), parse_term_sets(root.find("terms")), suite.folder};
  for (const TomlNode& node : root.at("dataset").list()) {
    for (DatasetSpec& dataset : parse_datasets(node, shared.folder)) {
      for (const DatasetSpec& other : suite.datasets) {
        if (other.display == dataset.display)
          node.fail(fmt::format("two data sets are called '{}'; give one a 'display' name", other.display));
      }
      suite.datasets.push_back(std::move(dataset));
    }
  }
  if (const TomlNode* rivals = root.find("published")) {
    for (const TomlNode& node : rivals->list()) suite.published_rivals.push_back(parse_published_rival(node, suite));
  }
  for (const TomlNode& node : root.at("method").list()) {
    for (MethodSpec& method : swept(parse_method(node, suite, shared), node.find("sweep"))) {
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
