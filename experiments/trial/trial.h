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

  /// All that the result depends on. The limits are not part of it: they only decide whether there is a result.
  Json identity() const;
  std::string key() const;
  /// The options that act in training. Trials that differ in no other way can share a fit.
  Settings fit_options() const;
  Options terms() const;
};

/// The reader options for this method on this data: the defaults, then the data set's, then the method's.
Options resolve_reader(const DatasetSpec& dataset, const MethodSpec& method);

}  // namespace dyad
