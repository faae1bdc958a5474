#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/options.h"
#include "experiments/toml_node.h"

namespace dyad {

struct DataFile {
  std::filesystem::path path;
  /// These may be empty, or 0, for not known.
  std::string sha256 = {};
  std::string url = {};
  uint64_t rows = 0;
};

/// One point of a learning curve: how many of the training rows are kept.
struct Thinning {
  enum class By { share, rows_per_class };
  static constexpr const char* share_key = "train_share";
  static constexpr const char* rows_key = "rows_per_class";

  By by;
  double value;

  /// The suite's key for it.
  const char* key() const { return by == By::share ? share_key : rows_key; }
  bool keeps_all() const { return by == By::share && value == 1; }
  /// "5 a class", "25% of the rows".
  std::string describe() const;
};

/// An entry of the catalogue, or the files that a suite names.
struct DatasetSpec {
  std::string name;
  std::string display;
  /// By part: train, test, and perhaps heldout, taxonomy and coded.
  std::map<std::string, DataFile> files;
  /// The part that holds the training rows; empty if there is only a taxonomy.
  std::string training_part = "train";
  /// The taxonomy's options, if the methods get one.
  std::optional<Options> taxonomy;
  Settings reader;
  bool synthetic = false;

  bool is_catalogued = false;
  std::string task;
  std::string source;
  std::string credit;
  std::string licence;
  /// The name of the code that makes the files, if any does.
  std::string recipe;
  uint64_t classes = 0;
  /// The LSHTC archive that the files can be made from. The split is then our own, so its shape is only near the
  /// entry's.
  std::optional<DataFile> archive;
  bool samples_classes = false;
  /// The files that the recipe reads, as their makers publish them, and the folder that they are in.
  std::vector<DataFile> originals;
  std::filesystem::path originals_folder;
  /// What the recipe makes besides the parts: coded and taxonomy.
  std::map<std::string, DataFile> extras;

  /// Its name in LaTeX tables, as it is to be typeset; empty for `display`.
  std::string latex;
  /// On a learning curve: the point, and the display name of the whole set.
  std::optional<Thinning> thinning;
  std::string curve;

  /// For an entry of the catalogue that has one: train on its taxonomy, with or without its coded rows.
  void use_own_taxonomy(bool with_coded_rows);
};

/// The layout and the term options together, as a `reader` table may give them.
Options reader_options();

}  // namespace dyad
