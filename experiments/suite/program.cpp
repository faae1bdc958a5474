#include "experiments/suite/program.h"

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "experiments/suite/grid.h"

namespace dyad {
namespace {

using Words = std::vector<std::string>;

const Words shared_placeholders = {"model", "timings", "seed", "threads", "classes", "features"};

Settings blank_values(Words names) {
  Settings values;
  names.insert(names.end(), shared_placeholders.begin(), shared_placeholders.end());
  for (const std::string& name : names) values[name] = "";
  return values;
}

std::vector<const TomlNode*> option_nodes(const TomlNode& method) {
  std::vector<const TomlNode*> nodes;
  for (const char* key : {"options", "grid", "sweep"}) {
    if (method.find(key) == nullptr) continue;
    for (const TomlNode* table : grid_tables(method.at(key))) {
      for (const TomlNode& node : table->table()) nodes.push_back(&node);
    }
  }
  return nodes;
}

bool has_placeholder(const Words& command, const std::string& name) {
  return join(command, " ").find("{" + name + "}") != std::string::npos;
}

Words parse_command(const TomlNode& method, const std::string& key, Words placeholders) {
  const TomlNode& node = method.at(key);
  if (node.kind == TomlNode::Kind::text)
    node.fail(fmt::format("'{}' must be a list of arguments; no shell is used", key));
  for (const TomlNode* option : option_nodes(method)) placeholders.push_back(option->key);
  placeholders.push_back(memory_placeholder);
  placeholders.push_back(top_k_placeholder);
  Words command = node.texts();
  node.check([&] { fill_placeholders(command, blank_values(placeholders)); });
  return command;
}

std::string fill(std::string_view word, const Settings& values) {
  std::string filled;
  while (!word.empty()) {
    const bool is_doubled = word.starts_with("{{") || word.starts_with("}}");
    if (is_doubled || word.front() != '{') {
      filled += word.front();
      word.remove_prefix(is_doubled ? 2 : 1);
      continue;
    }
    const std::string name(take_until(word, '}').substr(1));
    if (!values.contains(name)) {
      Words known;
      for (const auto& value : values) known.push_back(value.first);
      throw Error(unknown_name("placeholder", name, known));
    }
    filled += values.at(name);
  }
  return filled;
}

}  // namespace

Program Program::parse(const TomlNode& method, const std::filesystem::path& folder) {
  Program program;
  program.train = parse_command(method, "train", {"train"});
  program.predict = parse_command(method, "predict", {"test", "predictions"});
  const TomlNode& input = method.at("input");
  program.input = input.text();
  input.check([&] { OptionSpec::choice("input", {"text", "counts", "tfidf"}, "").parse(program.input); });
  if (const TomlNode* sets = method.find("sets")) program.takes_sets = sets->flag();
  const TomlNode& version = method.at("version");
  if (version.kind == TomlNode::Kind::list) {
    program.version_command = version.texts();
  } else {
    program.version = version.spelling();
  }
  if (const TomlNode* sources = method.find("sources")) {
    for (const TomlNode& source : sources->list()) {
      std::error_code absent;
      if (!exists(program.sources.emplace_back(folder / source.text()), absent))
        source.fail(fmt::format("there is no source {}", excerpt(source.text())));
    }
  }
  program.folder = folder;
  return program;
}

bool Program::mentions(const std::string& placeholder) const {
  return has_placeholder(train, placeholder) || has_placeholder(predict, placeholder);
}

std::vector<OptionSpec> Program::option_specs(const TomlNode& method, bool has_term_sets) const {
  std::vector<OptionSpec> specs;
  for (const TomlNode* node : option_nodes(method)) {
    if (blank_values({"train", "test", "predictions"}).contains(node->key)) {
      node->fail(fmt::format("the harness fills {{{}}} itself; give the option another name", node->key));
    }
    if (!mentions(node->key)) {
      if (has_term_sets && node->key == terms_key && input != "text") continue;
      node->fail(fmt::format("neither command has the placeholder {{{}}}", node->key));
    }
    const OptionSpec spec = OptionSpec::text(node->key, "");
    specs.push_back(has_placeholder(train, node->key) ? spec : spec.at_prediction());
  }
  return specs;
}

Words fill_placeholders(const Words& words, const Settings& values) {
  Words filled;
  for (const std::string& word : words) filled.push_back(fill(word, values));
  return filled;
}

}  // namespace dyad
