#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/data/class_table.h"
#include "experiments/data/labelled_rows.h"
#include "experiments/trial/split.h"

namespace dyad {

/// The files of one split in one form, and the labels that only the harness sees.
struct PreparedData {
  std::filesystem::path train;
  /// Holds no labels.
  std::filesystem::path test;
  Content content = Content::any;
  /// Whether the files, and so the answers, have class numbers in place of labels.
  bool is_numbered = false;
  uint32_t features = 0;

  /// The training labels, sorted; a class's number is its place here.
  StringTable labels;
  std::vector<uint32_t> class_sizes;
  /// The training rows, where one with several labels counts once.
  uint64_t training_sets = 0;
  /// The test rows' classes. Those that were never trained are numbered on from the others.
  std::vector<uint32_t> truths;
  /// Where the copies of each test row end among those, for a row stands once for each of its labels.
  std::vector<size_t> set_ends;
  std::vector<std::string> untrained_labels;
  /// The test rows in the native form, whatever the form of `test`.
  std::filesystem::path native_test;
  /// With a taxonomy: its file, and the rows of `train` that are not its names, if there are any.
  std::filesystem::path taxonomy;
  std::filesystem::path coded;
  /// The data set's reader takes sets, so a row stands once in `test`, and in the native `train` and `coded`.
  bool has_sets = false;

  /// The first so many answers are a row's set, unless the method says otherwise: the mean of the training rows'.
  size_t usual_set_size() const;
  /// The answers that a row needs for every measure.
  size_t top_k() const;
};

/// The form that the built-in methods read: label<TAB>text or LIBSVM, whichever the data is.
inline const std::string native_form = "native";

/// Writes a data set's rows as the methods want them, each form once. None of this is timed.
class Workbench {
 public:
  /// The folder is the workbench's own, and goes with it.
  Workbench(const DatasetSpec& dataset, std::filesystem::path folder, const Observer& observer);
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;
  ~Workbench();

  /// `terms` says how text becomes counts, for the forms that need it.
  /// A program that takes no sets gets a training row once for each of its labels.
  const PreparedData& prepare(const Split& split, const std::string& form, const Options& terms, bool takes_sets);

  const DatasetSpec& dataset() const { return dataset_; }
  const std::filesystem::path& folder() const { return folder_; }

 private:
  const ClassTable& taxonomy();
  const LabelledRows& part(const std::string& name);
  const LabelledRows& training_rows();
  PreparedData write_native(const Split& split, const std::filesystem::path& stem);

  const DatasetSpec& dataset_;
  std::filesystem::path folder_;
  const Observer& observer_;
  std::optional<ClassTable> taxonomy_;
  std::map<std::string, LabelledRows> parts_;
  std::map<std::string, PreparedData> prepared_;
};

}  // namespace dyad
