#include "experiments/data/published_splits.h"

#include <set>
#include <vector>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "experiments/data/lines.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;

/// "C000123_da_002" is a name of the class C000123.
std::string class_of(std::string_view name_id) {
  if (name_id.find('_') == std::string_view::npos || name_id.find_first_of(" \"") != std::string_view::npos)
    fail("{} is no id of a name, such as C000123_da_002", excerpt(name_id));
  return std::string(take_until(name_id, '_'));
}

void for_each_text(const fs::path& path, const std::function<void(std::string_view, std::string_view)>& visit) {
  for_each_line(path, [&](std::string_view line) {
    if (trim(line).empty()) return;
    if (line.find('\t') == std::string_view::npos) fail("expected an id, a tab and a text");
    const std::string_view id = trim(take_until(line, '\t'));
    visit(id, trim(line));
  });
}

/// Each query's class, from lines of "query 0 name relevance".
std::map<std::string, std::string> read_annotations(const fs::path& path, const Observer& observer) {
  std::map<std::string, std::string> classes;
  std::set<std::string> ambiguous;
  for_each_line(path, [&](std::string_view line) {
    const std::string query(take_token(line));
    if (query.empty()) return;
    take_token(line);
    const std::string_view name = take_token(line);
    const std::optional<double> relevance = parse_number<double>(trim(line));
    if (!relevance) fail("expected a query, 0, a name and its relevance");
    const std::string label = class_of(name);
    if (*relevance > 0 && classes.emplace(query, label).first->second != label) ambiguous.insert(query);
  });
  if (!ambiguous.empty()) {
    observer.warn(fmt::format("{}: {} with several classes; the first counts", path.native(),
                              count_of(ambiguous.size(), "query", "queries")));
  }
  return classes;
}

std::vector<std::string> read_lines(const fs::path& path) {
  std::vector<std::string> lines;
  for_each_line(path, [&](std::string_view line) { lines.emplace_back(trim(line)); });
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

std::string join_labels_and_texts(const fs::path& folder) {
  const std::vector<std::string> labels = read_lines(folder / "label");
  const std::vector<std::string> texts = read_lines(folder / "seq.in");
  if (labels.size() != texts.size())
    fail("{}: there are {} for {}", folder.native(), count_of(labels.size(), "label"), count_of(texts.size(), "text"));
  std::string rows;
  for (size_t row = 0; row < labels.size(); ++row) rows += fmt::format("{}\t{}\n", labels[row], texts[row]);
  return rows;
}

}  // namespace

std::map<std::string, std::string> make_melo(const fs::path& folder, const Observer& observer) {
  std::string train;
  for_each_text(folder / "corpus_elements.tsv", [&](std::string_view id, std::string_view text) {
    train += fmt::format("{}\t{}\n", class_of(id), text);
  });
  const auto classes = read_annotations(folder / "annotations.tsv", observer);
  std::string test;
  for_each_text(folder / "queries.tsv", [&](std::string_view id, std::string_view text) {
    const auto found = classes.find(std::string(id));
    if (found == classes.end()) fail("annotations.tsv gives no class for {}", excerpt(id));
    test += fmt::format("{}\t{}\n", found->second, text);
  });
  return {{"train", train}, {"test", test}};
}

std::map<std::string, std::string> make_intents(const fs::path& folder, const std::string& training) {
  return {{"train", join_labels_and_texts(folder / training)},
          {"heldout", join_labels_and_texts(folder / "valid")},
          {"test", join_labels_and_texts(folder / "test")}};
}

std::map<std::string, std::string> split_lines(const fs::path& file, uint64_t training_lines) {
  std::map<std::string, std::string> parts = {{"train", ""}, {"test", ""}};
  uint64_t count = 0;
  for (const std::string& line : read_lines(file)) parts[count++ < training_lines ? "train" : "test"] += line + '\n';
  return parts;
}

}  // namespace dyad
