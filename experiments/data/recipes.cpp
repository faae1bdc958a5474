#include "experiments/data/recipes.h"

#include "core/base/strings.h"
#include "core/storage/atomic_file.h"
#include "core/storage/sha256.h"
#include "experiments/data/emboss.h"
#include "experiments/data/missing_data.h"
#include "experiments/data/published_splits.h"
#include "experiments/data/synthetic_files.h"
#include "experiments/data/wordnet.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

fs::path from_package(const fs::path& path, const DatasetSpec& dataset, std::string_view advice) {
  if (!exists(path)) throw MissingPackage(fmt::format("{} is made from {}", dataset.name, advice));
  return path;
}

std::map<std::string, std::string> make_parts(const DatasetSpec& dataset, const Words& words,
                                              const Observer& observer) {
  constexpr std::string_view wordnet = "WordNet 3.0: install Debian's wordnet-base, or set WNSEARCHDIR";
  constexpr std::string_view emboss =
      "Debian's emboss-data (450 MB): run 'apt-get install emboss-data', or set EMBOSS_DATA";
  const std::string& recipe = dataset.recipe;
  if (recipe.starts_with("wordnet"))
    return make_wordnet(from_package(wordnet_folder() / "data.noun", dataset, wordnet).parent_path(), recipe);
  if (recipe == "ncbi-names") {
    const fs::path names = from_package(emboss_folder() / "TAXONOMY/names.dmp", dataset, emboss);
    return split_synonyms(read_ncbi_names(names.parent_path()));
  }
  if (recipe == "gene-ontology")
    return split_synonyms(read_gene_ontology(from_package(emboss_folder() / "OBO/go.obo", dataset, emboss)));
  if (recipe == "melo") return make_melo(dataset.originals_folder, observer);
  if (words.size() == 2 && words[0] == "intents") return make_intents(dataset.originals_folder, words[1]);
  if (words.size() == 2 && words[0] == "first" && dataset.originals.size() == 1)
    return split_lines(dataset.originals[0].path, parse_number<uint64_t>(words[1]).value_or(0));
  fail("there is no recipe '{}'", recipe);
}

}  // namespace

void follow_recipe(const DatasetSpec& dataset, const Observer& observer) {
  const Words words = split(dataset.recipe, ' ');
  if (words.size() == 3 && words[0] == "synth") {
    const Shape shape = Shape::preset(words[1]).scaled(parse_number<double>(words[2]).value_or(0));
    return write_synthetic(shape, 1, dataset.files.at("train").path, dataset.files.at("test").path, observer);
  }
  const std::map<std::string, std::string> made = make_parts(dataset, words, observer);
  std::map<std::string, DataFile> files = dataset.files;
  files.insert(dataset.extras.begin(), dataset.extras.end());
  for (const auto& [part, file] : files) {
    if (!made.contains(part)) fail("the recipe '{}' makes no '{}'", dataset.recipe, part);
    if (!file.sha256.empty() && sha256_of(made.at(part)) != file.sha256) {
      throw MissingData(fmt::format("{}: what it is made from is another version than the catalogue's ({})",
                                    dataset.name, dataset.source));
    }
  }
  const fs::path folder = dataset.files.at("train").path.parent_path();
  create_directories(folder);
  for (const auto& [part, file] : files) write_file(file.path, made.at(part));
  observer.note(fmt::format("made {} in {}", dataset.name, folder.native()));
}

}  // namespace dyad
