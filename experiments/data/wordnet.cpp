#include "experiments/data/wordnet.h"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <unordered_map>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "experiments/data/lines.h"
#include "experiments/data/sha256.h"

namespace dyad {
namespace {

struct Synset {
  std::string first_word;
  std::string text;
  std::string parent;
  size_t children = 0;
};

using Synsets = std::unordered_map<std::string, Synset>;

/// "offset file type word_count (word id)... pointer_count (symbol offset part source)... | gloss"
Synset parse_synset(std::string_view line) {
  std::string_view fields = take_until(line, '|');
  for (int skipped = 0; skipped < 3; ++skipped) take_token(fields);
  const std::string_view digits = take_token(fields);
  uint8_t word_count = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), word_count, 16);
  std::vector<std::string> words(word_count);
  if (words.empty()) return {};
  for (std::string& word : words) {
    word = take_token(fields);
    take_token(fields);
  }
  Synset synset{words[0], collapse_blanks(fmt::format("{}: {}", replace_all(join(words, ", "), "_", " "), line)), {}};
  for (int left = parse_number<int>(take_token(fields)).value_or(0);
       left > 0 && !fields.empty() && synset.parent.empty(); --left) {
    const std::string_view symbol = take_token(fields);
    const std::string_view offset = take_token(fields);
    const std::string_view part_of_speech = take_token(fields);
    take_token(fields);
    if (symbol == "@" || symbol == "@i") synset.parent = fmt::format("{}{}", part_of_speech, offset);
  }
  return synset;
}

void read_synsets(const std::string& path, char part_of_speech, Synsets& synsets) {
  for_each_line(path, [&](std::string_view line) {
    if (line.starts_with(' ')) return;
    Synset synset = parse_synset(line);
    if (synset.first_word.empty()) fail("this is no WordNet synset");
    synsets[part_of_speech + std::string(line.substr(0, 8))] = std::move(synset);
  });
}

const char* part_for(const std::string& key) {
  const double share = fraction_at(sha256_of(key), 0);
  return share < 0.2 ? "test" : (share < 0.25 ? "heldout" : "train");
}

}  // namespace

std::filesystem::path wordnet_folder() {
  const char* given = std::getenv("WNSEARCHDIR");
  return given != nullptr ? given : "/usr/share/wordnet";
}

std::map<std::string, std::string> make_wordnet(const std::filesystem::path& folder, bool small) {
  Synsets synsets;
  read_synsets(folder / "data.noun", 'n', synsets);
  read_synsets(folder / "data.verb", 'v', synsets);
  std::vector<std::pair<std::string, std::string>> order;
  for (const auto& [key, synset] : synsets) {
    const auto parent = synsets.find(synset.parent);
    if (parent == synsets.end() || (small && !synset.parent.ends_with('0'))) continue;
    ++parent->second.children;
    order.emplace_back(sha256_of("order" + key), key);
  }
  std::sort(order.begin(), order.end());

  std::map<std::string, std::string> parts;
  std::set<std::string> trained;
  for (const auto& [hash, key] : order) {
    const Synset& synset = synsets.at(key);
    const Synset& parent = synsets.at(synset.parent);
    if (parent.children < 2) continue;
    parts[trained.insert(synset.parent).second ? "train" : part_for(key)] +=
        fmt::format("{}.{}.{}\t{}\n", parent.first_word, synset.parent[0], synset.parent.substr(1), synset.text);
  }
  return parts;
}

}  // namespace dyad
