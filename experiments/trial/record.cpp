#include "experiments/trial/record.h"

#include <cstring>

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/storage/descriptor.h"
#include "experiments/ranking_json.h"
#include "experiments/suite/table_spec.h"
#include "experiments/trial/provenance.h"

namespace dyad {
namespace {

/// What a method's own estimate is held against.
uint64_t usable_memory(const Limits& limits) {
  return limits.memory_bytes == 0 ? memory_limit() : std::min(limits.memory_bytes, memory_limit());
}

void check_fields(const Record& record) {
  const auto require = [&](std::initializer_list<const char*> names, bool (Json::*has_type)() const noexcept) {
    for (const char* name : names) {
      const Json::json_pointer place(std::string("/") + name);
      if (!record.contains(place) || !(record[place].*has_type)()) fail("'{}' is missing or of the wrong type", name);
    }
  };
  require({"record_version"}, &Json::is_number_unsigned);
  if (record["record_version"] > record_version) {
    fail("it has version {}, and this Dyad reads up to version {}", record["record_version"].dump(), record_version);
  }
  require({"status", "reason", "key", "method", "method_version", "provenance/cpu"}, &Json::is_string);
  require({"seed", "threads", "limits/seconds", "limits/memory_bytes"}, &Json::is_number);
  require({"options", "reader", "data_sha256"}, &Json::is_object);
  if (record.contains("taxonomy")) require({"taxonomy"}, &Json::is_object);
  if (record.contains("cell")) {
    require({"dataset", "cell/suite", "cell/dataset", "cell/method"}, &Json::is_string);
    require({"cell/dataset_place", "cell/method_place"}, &Json::is_number);
    require({"cell/synthetic"}, &Json::is_boolean);
  }
  if (record.contains("sweep")) {
    require({"sweep/series", "sweep/option"}, &Json::is_string);
    require({"sweep/value"}, &Json::is_number);
  }
  if (record.contains("curve")) {
    require({"curve/series", "curve/by"}, &Json::is_string);
    require({"curve/value"}, &Json::is_number);
  }
  // These conversions throw at a wrong type.
  TableSpec().change(record.value("tables", Json::object()));
  for (const Json& rival : record.value("published_rivals", Json::array())) {
    for (const char* name : {"name", "latex", "source"}) rival.at(name).get<std::string>();
    rival.at("figures").get<Settings>();
  }
  for (const char* name : {"/cell/dataset_latex", "/cell/method_latex", "/slurm_limit"})
    record.value(Json::json_pointer(name), "");
  record.value("published", Settings());
  record.value("warnings", std::vector<std::string>());
  if (!record.value("selection", Json()).is_null()) {
    require({"selection/measure"}, &Json::is_string);
    require({"selection/tried"}, &Json::is_array);
    for (const Json& point : record["selection"]["tried"]) {
      point.at("options").get<Settings>();
      if (!point.at("score").is_number()) point.at("status").get<std::string>();
    }
  }
  if (record["status"] == status::too_large) require({"bytes_needed", "bytes_available"}, &Json::is_number);
  if (!is_ok(record)) return;
  require({"accuracy", "macro_f1", "macro_f1_harmonic", "top_5_accuracy", "train_seconds", "predict_seconds",
           "total_seconds", "peak_bytes", "model_bytes", "train/wall_seconds", "predict/wall_seconds"},
          &Json::is_number);
  if (record.contains("cell"))
    require({"resamples/accuracy", "resamples/macro_f1", "resamples/macro_f1_harmonic"}, &Json::is_string);
  if (!measures_label_sets(record)) return;
  for (const std::string& name : quality_measures()) {
    if (!is_ranking_measure(name)) continue;
    require({name.c_str()}, &Json::is_number);
    if (record.contains("cell")) require({fmt::format("resamples/{}", name).c_str()}, &Json::is_string);
  }
}

}  // namespace

Json json_of_limits(const Limits& limits) {
  return {{"seconds", limits.seconds}, {"memory_bytes", limits.memory_bytes}};
}

Record make_record(const Trial& trial, const std::string& state, const std::string& reason) {
  for (const int full : {ENOSPC, EDQUOT, EFBIG}) {
    if (reason.find(std::strerror(full)) != std::string::npos)
      fail("{}; make room and run again, for finished trials are kept", reason);
  }
  Record record = {
      {"record_version", record_version}, {"status", state}, {"reason", without_paths(reason)}, {"key", trial.key()}};
  record.update(trial.identity());
  record["limits"] = json_of_limits(trial.limits);
  record["provenance"] = provenance();
  if (state == status::too_large) record["bytes_available"] = usable_memory(trial.limits);
  return record;
}

bool is_fault(const Record& record) {
  return record["status"] == status::crashed || record["status"] == status::bad_data;
}

bool still_holds(const Record& record, const Limits& limits) {
  if (is_ok(record)) {
    const double longest = std::max(record["train"]["wall_seconds"], record["predict"]["wall_seconds"]);
    return (limits.seconds == 0 || longest <= limits.seconds) &&
           (limits.memory_bytes == 0 || record["peak_bytes"] <= limits.memory_bytes);
  }
  const Json& state = record["status"];
  if (state == status::too_large) return record["bytes_available"] == usable_memory(limits);
  if (state == status::over_time) return record["limits"]["seconds"] == limits.seconds;
  if (state == status::over_memory) return record["limits"]["memory_bytes"] == limits.memory_bytes;
  return record["limits"] == json_of_limits(limits);
}

Record load_record(const std::filesystem::path& path) {
  const std::string content = read_file(path);
  const auto refuse_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > 20) fail("it is nested too deeply");
    return true;
  };
  try {
    Record record = Json::parse(content, refuse_depth);
    check_fields(record);
    return record;
  } catch (const std::exception& error) {
    fail("{}: not a usable record: {}", path.native(), error.what());
  }
}

std::vector<std::filesystem::path> record_files(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  if (!exists(folder)) return paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().extension() == ".json") paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace dyad
