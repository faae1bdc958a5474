#pragma once

#include <string>

#include "experiments/json.h"
#include "experiments/suite/suite.h"
#include "experiments/trial/split.h"

namespace dyad {

/// One fit and one prediction.
struct Trial {
  const MethodSpec* method;
  std::string method_version;
  /// Of the data files, by part.
  Settings checksums;
  /// Every layout and term option.
  Options reader;
  Options options;
  Split split;
  uint64_t seed;
  uint64_t threads;
  Limits limits;
  /// Where it runs, if not on this machine.
  std::string machine = {};
  /// Where its answers are kept, under its key; empty if they are not.
  std::filesystem::path answers_folder = {};
  /// The options of the data's taxonomy, if it has one.
  std::optional<Options> taxonomy = {};
  /// Where its encoder is, if that is a folder. `reader` has only the folder's name, since records hold no absolute
  /// path.
  std::string encoder_folder = {};

  /// All that the result depends on. A limit only decides whether there is a result, unless the method is told it.
  Json identity() const;
  std::string key() const;
  /// The options that act in training. Trials that differ in no other way can share a fit.
  Settings fit_options() const;
  Options terms() const;
  /// Takes the options that Encoder::settings gives.
  void use_encoder(Settings settings);
};

std::filesystem::path answers_file(const std::filesystem::path& answers_folder, const std::string& key);

/// The encoder that these options name. A folder may be relative to the suite's.
Options with_encoder_found(const Options& reader, const Suite& suite);

/// The reader options for this method on this data: the defaults, then the data set's, then the method's.
Options resolve_reader(const DatasetSpec& dataset, const MethodSpec& method, const Settings& point);

/// The reader's encoder as a record names it, with no path of this machine.
std::string recorded_encoder(const Options& reader);

}  // namespace dyad
