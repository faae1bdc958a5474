#include "experiments/run/result_folder.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/storage/atomic_file.h"
#include "core/storage/file_lock.h"
#include "core/storage/sha256.h"
#include "experiments/file_names.h"

namespace dyad {

namespace fs = std::filesystem;

ResultFolder::ResultFolder(const fs::path& folder, bool read_only, const Observer& observer)
    : folder_(absolute(folder)) {
  if (!read_only) {
    lock(observer);
    remove_all(work_folder());
  }
  for (const std::string part : {"records", "selection", "delivered", "superseded"}) {
    for (const fs::path& path : record_files(folder_ / part)) {
      try {
        Record record = load_record(path);
        if (part == "records") suite_of_unsaved_[path] = record.value(Json::json_pointer("/cell/suite"), "");
        const std::string key = record["key"];
        by_key_.emplace(key, std::move(record));
      } catch (const Error& error) {
        observer.warn(fmt::format("{}; it is set aside", error.what()));
        if (!read_only) rename(path, fs::path(path) += ".unusable");
      }
    }
  }
}

void ResultFolder::lock(const Observer& observer) {
  create_directories(folder_);
  // Taking turns also keeps two runs from spoiling each other's timings.
  lock_ = open_locked(folder_ / ".lock", [&] { observer.note("waiting for another run on " + folder_.native()); });
}

const Record* ResultFolder::find(const Trial& trial) const {
  const std::string key = trial.key();
  const bool lacks_answers = !trial.answers_folder.empty() && !exists(answers_file(trial.answers_folder, key));
  if (const auto made = fresh_.find(key);
      made != fresh_.end() && made->second["limits"] == json_of_limits(trial.limits))
    return is_ok(made->second) && lacks_answers ? nullptr : &made->second;
  const auto [begin, end] = by_key_.equal_range(key);
  const Record* found = nullptr;
  for (auto entry = begin; entry != end; ++entry) {
    if (!still_holds(entry->second, trial.limits) || (retrying_ && !is_ok(entry->second))) continue;
    if (found == nullptr || (is_ok(entry->second) && !is_ok(*found))) found = &entry->second;
  }
  return found != nullptr && is_ok(*found) && lacks_answers ? nullptr : found;
}

void ResultFolder::save(const fs::path& path, const Record& record) {
  create_directories(path.parent_path());
  if (write_file_if_changed(path, json_text(record))) by_key_.emplace(record["key"], record);
}

const Record& ResultFolder::save_trial(const Record& record) {
  const std::string key = record["key"];
  save(folder_ / (Split::is_test(record.value("split", "")) ? "delivered" : "selection") / (key + ".json"), record);
  return fresh_[key] = record;
}

void ResultFolder::save_result(const Record& record) {
  const Json& cell = record["cell"];
  const fs::path path = folder_ / "records" / file_name_for(cell["dataset"]) / file_name_for(cell["method"]) /
                        fmt::format("seed-{}.json", record["seed"].dump());
  if (exists(path) && load_record(path)["key"] != record["key"]) retire(path);
  save(path, record);
  if (const fs::path kept = answers_file(answers_folder(), record["key"]); is_ok(record) && exists(kept)) {
    create_directories(answers_beside(path).parent_path());
    write_file_if_changed(answers_beside(path), read_file(kept));
  }
  suite_of_unsaved_.erase(path);
  std::error_code not_empty;
  if (remove(folder_ / "delivered" / (record["key"].get<std::string>() + ".json")))
    remove(folder_ / "delivered", not_empty);
}

fs::path ResultFolder::answers_beside(const fs::path& result) const {
  return answers_folder() / result.lexically_relative(folder_ / "records").replace_extension(".csv");
}

void ResultFolder::retire(const fs::path& path) {
  remove(answers_beside(path));
  create_directories(folder_ / "superseded");
  rename(path, folder_ / "superseded" / (sha256_of_file(path).substr(0, 24) + ".json"));
}

void ResultFolder::retire_others(const std::string& suite) {
  for (const auto& [path, owner] : suite_of_unsaved_) {
    if (owner != suite) continue;
    retire(path);
    for (fs::path above = path.parent_path(); fs::is_empty(above); above = above.parent_path()) remove(above);
  }
}

}  // namespace dyad
