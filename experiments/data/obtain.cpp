#include "experiments/data/obtain.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/download/download.h"
#include "core/input/folder_source.h"
#include "core/storage/sha256.h"
#include "experiments/data/catalogue.h"
#include "experiments/data/lshtc.h"
#include "experiments/data/recipes.h"

namespace dyad {
namespace {

/// That of its rows as CSV with every cell quoted. Suites and records hold it, so it must not change.
std::string sha256_of_folder(const std::filesystem::path& folder) {
  Sha256 hash;
  const FolderSource source({folder});
  ReadCounts unused;
  for (size_t row = 0; row < source.size(); ++row) {
    std::vector<std::string> quoted;
    for (const std::string& cell : source.cells_of(row, unused)) quoted.push_back(in_quotes(cell));
    hash.add(join(quoted, ",") + "\n");
  }
  return hash.finish();
}

std::string checked_sha256(const DataFile& file) {
  std::string found = is_directory(file.path) ? sha256_of_folder(file.path) : sha256_of_file(file.path);
  if (!file.sha256.empty() && found != file.sha256) {
    fail("{}: its SHA-256 is {}, but the catalogue has {}; remove the file and get it again", file.path.native(), found,
         file.sha256);
  }
  return found;
}

void fetch(const DataFile& file, const Observer& observer) {
  if (exists(file.path)) return;
  try {
    download({file.path, file.sha256, address_of(file)}, observer);
  } catch (const Error& error) {
    throw MissingData(fmt::format("{}; you can fetch it by hand, as {}", error.what(), file.path.native()));
  }
}

/// Downloads those that are absent, and asks for those that have no address.
void fetch_all(const DatasetSpec& dataset, const std::vector<DataFile>& files, const Observer& observer) {
  std::vector<std::string> by_hand;
  for (const DataFile& file : files) {
    if (exists(file.path)) continue;
    if (!dataset.is_catalogued) throw MissingData(fmt::format("there is no file {}", file.path.native()));
    if (file.url.empty()) {
      by_hand.push_back(file.path.filename());
    } else {
      fetch(file, observer);
    }
  }
  if (by_hand.empty()) return;
  throw MissingData(fmt::format("{} must be fetched by hand: put {} in {}. Source: {}", dataset.name,
                                join(by_hand, " and "), files[0].path.parent_path().native(), dataset.source));
}

}  // namespace

bool is_present(const DatasetSpec& dataset) {
  return std::all_of(dataset.files.begin(), dataset.files.end(),
                     [](const auto& part) { return exists(part.second.path); });
}

void obtain(const DatasetSpec& dataset, const Observer& observer) {
  if (!is_present(dataset) && !dataset.recipe.empty()) {
    fetch_all(dataset, dataset.originals, observer);
    for (const DataFile& original : dataset.originals) checked_sha256(original);
    follow_recipe(dataset, observer);
  }
  std::vector<DataFile> files;
  files.reserve(dataset.files.size());
  for (const auto& part : dataset.files) files.push_back(part.second);
  // One file that is there already may be from the authors' split, which ours must not be mixed with.
  const auto is_there = [](const DataFile& file) { return exists(file.path); };
  if (dataset.archive && std::none_of(files.begin(), files.end(), is_there)) {
    fetch(*dataset.archive, observer);
    make_from_lshtc(dataset, observer);
  }
  fetch_all(dataset, files, observer);
}

Settings checksums_of(const DatasetSpec& dataset) {
  Settings checksums;
  for (const auto& [part, file] : dataset.files) {
    if (part != "train" && part != "coded") checksums[part] = checked_sha256(file);
    if (part == dataset.training_part) checksums["train"] = checked_sha256(file);
  }
  return checksums;
}

}  // namespace dyad
