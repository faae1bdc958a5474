#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "experiments/json.h"
#include "experiments/trial/trial.h"

namespace dyad {

inline constexpr int record_version = 1;

/// A trial's identity, status, measures and provenance. docs/records.md lists the fields.
using Record = Json;

namespace status {
inline const std::string ok = "ok";
inline const std::string over_time = "over_time";
inline const std::string over_memory = "over_memory";
inline const std::string too_large = "too_large";
inline const std::string not_installed = "not_installed";
inline const std::string no_data = "no_data";
inline const std::string bad_data = "bad_data";
inline const std::string crashed = "crashed";
}  // namespace status

Json json_of_limits(const Limits& limits);

/// A record with no measures yet. `reason` is for a failure.
/// Throws if the reason is a full disk, which says nothing of the trial and must not be stored.
Record make_record(const Trial& trial, const std::string& state, const std::string& reason = "");

inline bool is_ok(const Record& record) { return record.at("status") == status::ok; }

/// Whether it shows a fault that someone must mend, unlike a limit that was met.
bool is_fault(const Record& record);

/// Whether running the trial again under these limits could only give the same status.
bool still_holds(const Record& record, const Limits& limits);

/// Throws, naming the file, unless it is a whole record of a version that this Dyad knows.
Record load_record(const std::filesystem::path& path);

/// The .json files below a folder, sorted; none if it does not exist.
std::vector<std::filesystem::path> record_files(const std::filesystem::path& folder);

}  // namespace dyad
