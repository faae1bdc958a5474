#pragma once

#include <filesystem>
#include <map>

#include "core/base/observer.h"
#include "core/storage/descriptor.h"
#include "experiments/trial/record.h"

namespace dyad {

/// The records under one folder:
///   records/     the test results that the tables show
///   selection/   the trials on held-out rows
///   delivered/   test results on their way to records/
///   superseded/  test results that the suite no longer asks for; they return if it does again
///   answers/     on request, each trial's answers by its key, and those of the test results by name too
class ResultFolder {
 public:
  /// Unless `read_only`, it waits until no other run has the folder, and then keeps others out.
  ResultFolder(const std::filesystem::path& folder, bool read_only, const Observer& observer);

  /// The trial's record, if there is one that still holds, and its answers are there if it wants them.
  const Record* find(const Trial& trial) const;

  /// Saves a record that has just been made. From now on find() gives it, whatever else holds.
  const Record& save_trial(const Record& record);
  /// Saves a record that has its cell. A file that would not change is not written.
  void save_result(const Record& record);
  /// Moves aside this suite's results that were not saved since the folder was opened.
  void retire_others(const std::string& suite);
  /// While retrying, find() overlooks failures.
  void set_retrying(bool retrying) { retrying_ = retrying; }

  std::filesystem::path answers_folder() const { return folder_ / "answers"; }
  std::filesystem::path slurm_folder() const { return folder_ / "slurm"; }
  std::filesystem::path work_folder() const { return folder_ / ".work"; }

 private:
  void lock(const Observer& observer);
  std::filesystem::path answers_beside(const std::filesystem::path& result) const;
  void retire(const std::filesystem::path& path);
  void save(const std::filesystem::path& path, const Record& record);

  std::filesystem::path folder_;
  Descriptor lock_;
  bool retrying_ = false;
  std::multimap<std::string, Record> by_key_;
  std::map<std::string, Record> fresh_;
  std::map<std::filesystem::path, std::string> suite_of_unsaved_;
};

}  // namespace dyad
