#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace dyad {

/// A taxonomy, and the other names that people have given to some of its nodes.
struct Synonyms {
  struct Node {
    std::string parent;
    std::string name;
    std::string description;
  };
  struct Row {
    std::string label;
    std::string text;
  };

  /// By code.
  std::map<std::string, Node> nodes;
  std::set<std::string> classes;
  std::vector<Row> rows;
};

/// A text's ASCII letters and digits, in lower case.
std::string spelling_key(std::string_view text);

/// The task "a synonym -> its node", by part: train, test, coded and taxonomy. docs/data.md has the recipe.
std::map<std::string, std::string> split_synonyms(const Synonyms& synonyms);

}  // namespace dyad
