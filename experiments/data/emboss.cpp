#include "experiments/data/emboss.h"

#include <optional>

#include "core/base/environment.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "experiments/data/lines.h"

namespace dyad {
namespace {

/// Gives the first `count` fields of each line of a dump, in which "<TAB>|" ends a field.
void for_each_dumped(const std::filesystem::path& path, size_t count,
                     const std::function<void(const std::vector<std::string>&)>& visit) {
  constexpr std::string_view ending = "\t|";
  std::vector<std::string> fields(count);
  for_each_line(path, [&](std::string_view line) {
    if (trim(line).empty()) return;
    for (std::string& field : fields) {
      const size_t end = line.find(ending);
      if (end == std::string_view::npos) fail("expected {} fields, each ended by a tab and a bar", count);
      field = collapse_blanks(line.substr(0, end));
      line.remove_prefix(end + ending.size());
    }
    visit(fields);
  });
}

/// Removes from an OBO value, and returns, all before `end`. A backslash makes the next character plain.
std::string take_escaped(std::string_view& value, char end) {
  std::string text;
  while (!value.empty() && value.front() != end) {
    if (value.front() == '\\' && value.size() > 1) value.remove_prefix(1);
    text += value.front();
    value.remove_prefix(1);
  }
  return collapse_blanks(text);
}

std::string take_quoted(std::string_view& value) {
  if (!value.starts_with('"')) fail("expected a text in quotes");
  value.remove_prefix(1);
  std::string text = take_escaped(value, '"');
  if (value.empty()) fail("the quote does not end");
  value.remove_prefix(1);
  return text;
}

struct Term {
  std::string code;
  Synonyms::Node node;
  std::vector<std::string> exact_synonyms;
  bool is_obsolete = false;

  void read(std::string_view tag, std::string_view value) {
    if (tag == "id") code = value;
    if (tag == "name") node.name = take_escaped(value, '\n');
    if (tag == "def") node.description = take_quoted(value);
    if (tag == "is_a" && node.parent.empty()) node.parent = take_token(value);
    if (tag == "is_obsolete") is_obsolete = value == "true";
    if (tag != "synonym") return;
    std::string text = take_quoted(value);
    if (take_token(value) == "EXACT") exact_synonyms.push_back(std::move(text));
  }

  void add_to(Synonyms& synonyms) const {
    if (is_obsolete) return;
    synonyms.nodes[code] = node;
    synonyms.classes.insert(code);
    for (const std::string& text : exact_synonyms) synonyms.rows.push_back({code, text});
  }
};

}  // namespace

std::filesystem::path emboss_folder() { return environment("EMBOSS_DATA", "/usr/share/EMBOSS/data"); }

Synonyms read_ncbi_names(const std::filesystem::path& folder) {
  const std::set<std::string> kinds = {"synonym",     "genbank synonym",     "misspelling", "equivalent name",
                                       "common name", "genbank common name", "acronym",     "genbank acronym"};
  Synonyms synonyms;
  // The root is its own parent in the dump.
  for_each_dumped(folder / "nodes.dmp", 2, [&](const std::vector<std::string>& fields) {
    synonyms.nodes[fields[0]].parent = fields[1] == fields[0] ? "" : fields[1];
  });
  for_each_dumped(folder / "names.dmp", 4, [&](const std::vector<std::string>& fields) {
    const auto node = synonyms.nodes.find(fields[0]);
    if (node == synonyms.nodes.end()) fail("nodes.dmp has no node {}", excerpt(fields[0]));
    if (fields[3] == "scientific name") node->second.name = fields[1];
    if (kinds.contains(fields[3])) synonyms.rows.push_back({fields[0], fields[1]});
  });
  // A name that only adds an author or a strain to the node's own is too easy.
  std::erase_if(synonyms.rows, [&](const Synonyms::Row& row) {
    return spelling_key(row.text).find(spelling_key(synonyms.nodes[row.label].name)) != std::string::npos;
  });
  for (const Synonyms::Row& row : synonyms.rows) synonyms.classes.insert(row.label);
  return synonyms;
}

Synonyms read_gene_ontology(const std::filesystem::path& file) {
  Synonyms synonyms;
  std::optional<Term> term;
  for_each_line(file, [&](std::string_view line) {
    if (line.starts_with('[')) {
      if (term) term->add_to(synonyms);
      term = trim(line) == "[Term]" ? std::optional(Term()) : std::nullopt;
    } else if (term) {
      const std::string_view tag = take_until(line, ':');
      term->read(tag, trim(line));
    }
  });
  if (term) term->add_to(synonyms);
  return synonyms;
}

}  // namespace dyad
