#include "experiments/toml_node.h"

#include <toml++/toml.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/text_source.h"

namespace dyad {
namespace {

using Kind = TomlNode::Kind;

TomlNode convert(const toml::node& node, const std::string& file, std::string_view key) {
  TomlNode converted{Kind::table, file, std::max<uint64_t>(1, node.source().begin.line), std::string(key), {}, {}};
  const auto scalar = [&](Kind kind, const auto* value) {
    if (value == nullptr) return false;
    converted.kind = kind;
    converted.scalar = fmt::format("{}", value->get());
    return true;
  };
  if (const toml::table* table = node.as_table()) {
    std::vector<std::pair<toml::source_position, std::string_view>> order;
    for (const auto& entry : *table) order.emplace_back(entry.first.source().begin, entry.first.str());
    std::sort(order.begin(), order.end());
    for (const auto& entry : order) converted.children.push_back(convert(table->at(entry.second), file, entry.second));
  } else if (const toml::array* list = node.as_array()) {
    converted.kind = Kind::list;
    for (const toml::node& item : *list) converted.children.push_back(convert(item, file, key));
  } else if (!scalar(Kind::text, node.as_string()) && !scalar(Kind::integer, node.as_integer()) &&
             !scalar(Kind::real, node.as_floating_point()) && !scalar(Kind::flag, node.as_boolean())) {
    converted.fail(fmt::format("'{}' is a date or a time; put it in quotes", key));
  }
  return converted;
}

void require(const TomlNode& node, bool condition, std::string_view wanted) {
  if (!condition) node.fail(fmt::format("'{}' must be {}", node.key, wanted));
}

}  // namespace

TomlNode TomlNode::parse(std::string_view content, const std::string& file) {
  try {
    return convert(toml::parse(content), file, "");
  } catch (const toml::parse_error& error) {
    fail_at(file, error.source().begin.line, "{}", error.description());
  }
}

TomlNode TomlNode::read(const std::string& path) {
  constexpr size_t most_bytes = size_t{4} << 20;
  TextSource source(path);
  std::string content;
  while (source.append_to(content)) {
    if (content.size() > most_bytes) dyad::fail("{}: over {}; is this a TOML file?", path, format_bytes(most_bytes));
  }
  return parse(content, path);
}

void TomlNode::fail(std::string_view cause) const { fail_at(file, line, "{}", cause); }

void TomlNode::check(const std::function<void()>& action) const {
  try {
    action();
  } catch (const Error& error) {
    fail(error.what());
  }
}

void TomlNode::allow_only(const std::vector<std::string>& keys) const {
  for (const TomlNode& child : table()) {
    if (std::find(keys.begin(), keys.end(), child.key) == keys.end()) child.fail(unknown_name("key", child.key, keys));
  }
}

const TomlNode* TomlNode::find(std::string_view name) const {
  for (const TomlNode& child : table()) {
    if (child.key == name) return &child;
  }
  return nullptr;
}

const TomlNode& TomlNode::at(std::string_view name) const {
  const TomlNode* child = find(name);
  if (child == nullptr) fail(fmt::format("{} needs '{}'", key.empty() ? "the file" : "this " + key, name));
  return *child;
}

std::string TomlNode::text_or(std::string_view name, const std::string& otherwise) const {
  const TomlNode* child = find(name);
  return child == nullptr ? otherwise : child->text();
}

const std::string& TomlNode::text() const {
  require(*this, kind == Kind::text && !scalar.empty(), "text in quotes, and not empty");
  return scalar;
}

const std::string& TomlNode::spelling() const {
  require(*this, kind != Kind::list && kind != Kind::table, "a single value");
  return scalar;
}

int64_t TomlNode::integer(int64_t minimum, int64_t maximum) const {
  const int64_t value = parse_number<int64_t>(scalar).value_or(0);
  require(*this, kind == Kind::integer && value >= minimum && value <= maximum,
          fmt::format("a whole number from {} to {}", minimum, maximum));
  return value;
}

double TomlNode::real(double minimum, double maximum) const {
  const double value = parse_number<double>(scalar).value_or(0);
  require(*this, (kind == Kind::integer || kind == Kind::real) && value >= minimum && value <= maximum,
          fmt::format("a number from {:g} to {:g}", minimum, maximum));
  return value;
}

bool TomlNode::flag() const {
  require(*this, kind == Kind::flag, "true or false");
  return scalar == "true";
}

const std::vector<TomlNode>& TomlNode::list() const {
  require(*this, kind != Kind::table, fmt::format("a list; write [[{}]], with two brackets", key));
  require(*this, kind == Kind::list && !children.empty(), "a list, and not empty");
  return children;
}

const std::vector<TomlNode>& TomlNode::table() const {
  require(*this, kind == Kind::table, "a table");
  return children;
}

std::vector<std::string> TomlNode::texts() const {
  std::vector<std::string> all;
  for (const TomlNode& item : list()) all.push_back(item.spelling());
  return all;
}

Settings TomlNode::settings(const Options& options) const {
  Settings all;
  for (const TomlNode& child : table()) {
    const std::string& value = child.spelling();
    child.check([&] { all[child.key] = to_string(options.spec(child.key).parse(value)); });
  }
  return all;
}

}  // namespace dyad
