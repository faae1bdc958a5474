#include "experiments/data/wordnet.h"

#include <algorithm>
#include <set>
#include <span>
#include <unordered_map>

#include "core/base/environment.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/storage/sha256.h"
#include "experiments/data/lines.h"

namespace dyad {
namespace {

struct Synset {
  std::vector<std::string> words;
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
  Synset synset{words, collapse_blanks(fmt::format("{}: {}", replace_all(join(words, ", "), "_", " "), line)), {}};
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
    if (synset.words.empty()) fail("this is no WordNet synset");
    synsets[part_of_speech + std::string(line.substr(0, 8))] = std::move(synset);
  });
}

const char* part_for(const std::string& key) {
  const double share = fraction_at(sha256_of(key), 0);
  return share < 0.2 ? "test" : (share < 0.25 ? "heldout" : "train");
}

/// A sense and its broader concept.
struct Sense {
  std::string label;
  const Synset* synset;
  const Synset* parent;
  /// train, heldout or test.
  const char* part;
  /// The labels of the concepts above the broader one, nearest first.
  std::vector<std::string> ancestors;
};

std::string label_of(const std::string& key, const Synset& synset) {
  return fmt::format("{}.{}.{}", synset.words[0], key[0], key.substr(1));
}

std::vector<std::string> ancestors_of(const Synset* synset, const Synsets& synsets) {
  // Those further up are true of half the rows.
  constexpr size_t most = 3;
  std::vector<std::string> labels;
  while (labels.size() < most && synsets.contains(synset->parent)) {
    labels.push_back(label_of(synset->parent, synsets.at(synset->parent)));
    synset = &synsets.at(synset->parent);
  }
  return labels;
}

std::vector<Sense> senses_of(Synsets& synsets, bool small) {
  std::vector<std::pair<std::string, std::string>> order;
  for (const auto& [key, synset] : synsets) {
    const auto parent = synsets.find(synset.parent);
    if (parent == synsets.end() || (small && !synset.parent.ends_with('0'))) continue;
    ++parent->second.children;
    order.emplace_back(sha256_of("order" + key), key);
  }
  std::sort(order.begin(), order.end());

  std::vector<Sense> senses;
  std::set<std::string> trained;
  for (const auto& [hash, key] : order) {
    const Synset& synset = synsets.at(key);
    const Synset& parent = synsets.at(synset.parent);
    if (parent.children < 2) continue;
    senses.push_back({label_of(synset.parent, parent), &synset, &parent,
                      trained.insert(synset.parent).second ? "train" : part_for(key), ancestors_of(&parent, synsets)});
  }
  return senses;
}

using Parts = std::map<std::string, std::string>;

std::string line_of(const Sense& sense, std::string_view text) { return fmt::format("{}\t{}\n", sense.label, text); }
std::string name_line(const Sense& sense, std::string_view word) { return line_of(sense, replace_all(word, "_", " ")); }

Parts glosses(std::span<const Sense> senses) {
  Parts parts;
  for (const Sense& sense : senses) parts[sense.part] += line_of(sense, sense.synset->text);
  return parts;
}

Parts glosses_with_ancestors(std::span<const Sense> senses) {
  Parts parts;
  for (const Sense& sense : senses) {
    for (const std::string& label : sense.ancestors) parts[sense.part] += label + ";";
    parts[sense.part] += line_of(sense, sense.synset->text);
  }
  return parts;
}

/// Each class has its first word for a name and its gloss for a description, and a parent if that is a class too.
Parts glosses_and_taxonomy(std::span<const Sense> senses) {
  std::map<std::string, const Synset*> classes;
  std::map<const Synset*, std::string> labels;
  for (const Sense& sense : senses) {
    classes[sense.label] = sense.parent;
    labels[sense.synset] = sense.label;
  }
  Parts parts = glosses(senses);
  std::string& table = parts["taxonomy"];
  table = "code\tparent\tname\tdescription\n";
  for (const auto& [label, synset] : classes) {
    table += fmt::format("{}\t{}\t{}\t{}\n", label, labels[synset], replace_all(synset->words[0], "_", " "),
                         synset->text.substr(synset->text.find(": ") + 2));
  }
  return parts;
}

Parts repeated_glosses(std::span<const Sense> senses) {
  // The i-th training row is there 2 + commonest / i times: Zipf's law, and no row without a twin.
  constexpr size_t commonest = 1000;
  Parts parts = glosses(senses);
  size_t rank = 0;
  for (const Sense& sense : senses) {
    if (sense.part != std::string_view("train")) continue;
    for (size_t copies = 1 + commonest / ++rank; copies > 0; --copies)
      parts["train"] += line_of(sense, sense.synset->text);
  }
  return parts;
}

Parts names(std::span<const Sense> senses) {
  Parts parts;
  std::set<std::string> named;
  for (const Sense& sense : senses) {
    parts["test"] += name_line(sense, sense.synset->words[0]);
    if (!named.insert(sense.label).second) continue;
    for (const std::string& word : sense.parent->words) parts["train"] += name_line(sense, word);
  }
  return parts;
}

Parts own_rows(std::span<const Sense> senses) {
  Parts parts;
  std::map<std::string, std::set<std::string>> labels_of_name;
  for (const Sense& sense : senses) labels_of_name[ascii_lower(sense.synset->words[0])].insert(sense.label);
  for (const Sense& sense : senses) {
    const std::string& name = sense.synset->words[0];
    parts["train"] += name_line(sense, name);
    if (labels_of_name.at(ascii_lower(name)).size() == 1) parts["test"] += name_line(sense, name);
  }
  return parts;
}

}  // namespace

std::filesystem::path wordnet_folder() { return environment("WNSEARCHDIR", "/usr/share/wordnet"); }

Parts make_wordnet(const std::filesystem::path& folder, const std::string& recipe) {
  static const std::map<std::string, Parts (*)(std::span<const Sense>)> makers = {
      {"wordnet", glosses_and_taxonomy},        {"wordnet-small", glosses},
      {"wordnet-repeats", repeated_glosses},    {"wordnet-names", names},
      {"wordnet-sets", glosses_with_ancestors}, {"wordnet-own-rows", own_rows}};
  if (!makers.contains(recipe)) fail("there is no recipe '{}'", recipe);
  Synsets synsets;
  read_synsets(folder / "data.noun", 'n', synsets);
  read_synsets(folder / "data.verb", 'v', synsets);
  return makers.at(recipe)(senses_of(synsets, recipe != "wordnet"));
}

}  // namespace dyad
