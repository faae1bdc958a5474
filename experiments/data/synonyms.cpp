#include "experiments/data/synonyms.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/strings.h"
#include "core/storage/sha256.h"

namespace dyad {
namespace {

/// One row for each spelling that is no class's name and that has one label.
std::vector<const Synonyms::Row*> distinct_rows(const Synonyms& synonyms) {
  std::set<std::string> dropped = {""};
  for (const std::string& code : synonyms.classes) dropped.insert(spelling_key(synonyms.nodes.at(code).name));
  std::map<std::string, const Synonyms::Row*> least;
  for (const Synonyms::Row& row : synonyms.rows) {
    auto& [key, kept] = *least.emplace(spelling_key(row.text), &row).first;
    if (kept->label != row.label) dropped.insert(key);
    if (row.text < kept->text) kept = &row;
  }
  std::vector<const Synonyms::Row*> rows;
  for (const auto& [key, row] : least) {
    if (!dropped.contains(key)) rows.push_back(row);
  }
  return rows;
}

/// By the digest's last four bytes, for its first ones give the order of the rows.
bool is_test_row(const std::string& digest) {
  constexpr double test_share = 0.2;
  return fraction_at(digest, digest.size() - fraction_digits) < test_share;
}

std::string taxonomy_table(const Synonyms& synonyms) {
  std::set<std::string> codes;
  for (std::string code : synonyms.classes) {
    while (synonyms.nodes.contains(code) && codes.insert(code).second) code = synonyms.nodes.at(code).parent;
  }
  std::string table = "code\tparent\tname\tdescription\n";
  for (const std::string& code : codes) {
    const Synonyms::Node& node = synonyms.nodes.at(code);
    table += fmt::format("{}\t{}\t{}\t{}\n", code, node.parent, node.name, node.description);
  }
  return table;
}

}  // namespace

std::string spelling_key(std::string_view text) {
  std::string key = ascii_lower(text);
  std::erase_if(key, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); });
  return key;
}

std::map<std::string, std::string> split_synonyms(const Synonyms& synonyms) {
  struct Line {
    std::string digest;
    std::string text;
    bool is_name;
  };
  std::vector<Line> lines;
  const auto add = [&](const std::string& label, const std::string& text, bool is_name) {
    const std::string line = fmt::format("{}\t{}", label, text);
    lines.push_back({sha256_of(line), line + '\n', is_name});
  };
  for (const Synonyms::Row* row : distinct_rows(synonyms)) add(row->label, row->text, false);
  for (const std::string& code : synonyms.classes) add(code, synonyms.nodes.at(code).name, true);
  std::sort(lines.begin(), lines.end(), [](const Line& a, const Line& b) { return a.digest < b.digest; });

  std::map<std::string, std::string> parts = {
      {"train", ""}, {"test", ""}, {"coded", ""}, {"taxonomy", taxonomy_table(synonyms)}};
  for (const Line& line : lines) {
    const bool tests = !line.is_name && is_test_row(line.digest);
    parts[tests ? "test" : "train"] += line.text;
    if (!tests && !line.is_name) parts["coded"] += line.text;
  }
  return parts;
}

}  // namespace dyad
