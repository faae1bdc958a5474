#include "experiments/data/obtain.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/input/folder_source.h"
#include "core/storage/atomic_file.h"
#include "experiments/data/download.h"
#include "experiments/data/lshtc.h"
#include "experiments/data/sha256.h"
#include "experiments/data/synthetic_files.h"
#include "experiments/data/wordnet.h"

namespace dyad {
namespace {

std::string sha256_of_folder(const std::filesystem::path& folder) {
  Sha256 hash;
  FolderSource source(folder);
  for (std::string line; source.append_to(line); line.clear()) hash.add(line);
  return hash.finish();
}

void fetch(const DataFile& file, const Observer& observer) {
  if (exists(file.path)) return;
  create_directories(file.path.parent_path());
  try {
    download(file, observer);
  } catch (const Error& error) {
    throw MissingData(fmt::format("{}; you can fetch it by hand, as {}", error.what(), file.path.native()));
  }
}

void follow_recipe(const DatasetSpec& dataset, const Observer& observer) {
  if (const auto words = split(dataset.recipe, ' '); words.size() == 3 && words[0] == "synth") {
    const Shape shape = Shape::preset(words[1]).scaled(parse_number<double>(words[2]).value_or(0));
    return write_synthetic(shape, 1, dataset.files.at("train").path, dataset.files.at("test").path, observer);
  }
  if (dataset.recipe != "wordnet" && dataset.recipe != "wordnet-small") fail("there is no recipe '{}'", dataset.recipe);
  if (!exists(wordnet_folder() / "data.noun")) {
    throw MissingData(
        fmt::format("{} is made from WordNet 3.0: install Debian's wordnet-base, or set WNSEARCHDIR", dataset.name));
  }
  observer.note(fmt::format("making {} in {}", dataset.name, dataset.files.at("train").path.parent_path().native()));
  for (const auto& [part, rows] : make_wordnet(wordnet_folder(), dataset.recipe == "wordnet-small")) {
    const DataFile& file = dataset.files.at(part);
    if (sha256_of(rows) != file.sha256) throw MissingData("the installed WordNet is not that of wordnet-base 1:3.0");
    create_directories(file.path.parent_path());
    write_file(file.path, rows);
  }
}

}  // namespace

bool is_present(const DatasetSpec& dataset) {
  return std::all_of(dataset.files.begin(), dataset.files.end(),
                     [](const auto& part) { return exists(part.second.path); });
}

void obtain(const DatasetSpec& dataset, const Observer& observer) {
  if (!is_present(dataset) && !dataset.recipe.empty()) follow_recipe(dataset, observer);
  // One file that is there already may be from the authors' split, which ours must not be mixed with.
  const auto is_absent = [](const auto& part) { return !exists(part.second.path); };
  if (dataset.archive && std::all_of(dataset.files.begin(), dataset.files.end(), is_absent)) {
    fetch(*dataset.archive, observer);
    make_from_lshtc(dataset, observer);
  }
  std::vector<std::string> by_hand;
  for (const auto& [part, file] : dataset.files) {
    if (exists(file.path)) continue;
    if (!dataset.is_catalogued) throw MissingData(fmt::format("there is no file {}", file.path.native()));
    if (file.url.empty()) {
      by_hand.push_back(file.path.filename());
      continue;
    }
    fetch(file, observer);
  }
  if (by_hand.empty()) return;
  throw MissingData(fmt::format("{} must be fetched by hand: put {} in {}. Source: {}", dataset.name,
                                join(by_hand, " and "), dataset.files.at("train").path.parent_path().native(),
                                dataset.source));
}

Settings checksums_of(const DatasetSpec& dataset) {
  Settings checksums;
  for (const auto& [part, file] : dataset.files) {
    const std::string& found = checksums[part] =
        is_directory(file.path) ? sha256_of_folder(file.path) : sha256_of_file(file.path);
    if (!file.sha256.empty() && found != file.sha256) {
      fail("{}: its SHA-256 is {}, but the catalogue has {}; remove the file and get it again", file.path.native(),
           found, file.sha256);
    }
  }
  return checksums;
}

}  // namespace dyad
