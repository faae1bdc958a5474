#include "experiments/compare/samples.h"

#include <sstream>

#include "core/base/error.h"
#include "core/storage/descriptor.h"
#include "experiments/ranking_json.h"
#include "experiments/report/summary.h"

namespace dyad {
namespace {

Samples of_folder(const std::filesystem::path& folder) {
  Samples samples{true, {}, {}, {}};
  for (const Record& record : load_results(folder)) {
    samples.processor = record["provenance"]["cpu"];
    const Json& cell = record["cell"];
    auto& figures = samples.values[fmt::format("{} on {}", cell.value("method", ""), cell.value("dataset", ""))];
    figures["succeeded"].push_back(is_ok(record) ? 1 : 0);
    if (!is_ok(record)) continue;
    for (const char* name : {"accuracy", "macro_f1", "model_bytes", "peak_bytes", "train_seconds", "predict_seconds"})
      figures[name].push_back(record[name]);
    if (!measures_label_sets(record)) continue;
    for (const char* name : {"precision_at_1", "precision_at_3", "precision_at_5", "psp_at_5", "set_micro_f1"})
      figures[name].push_back(record[name]);
  }
  return samples;
}

void add_document(const Json& document, Samples& samples) {
  const std::map<std::string, double> seconds = {{"ns", 1e-9}, {"us", 1e-6}, {"ms", 1e-3}, {"s", 1}};
  samples.toolchain = document.at("context").value("toolchain", "");
  samples.processor = document.at("context").value("processor", "");
  for (const Json& run : document.at("benchmarks")) {
    if (run.value("run_type", "") == "aggregate" || run.value("error_occurred", false)) continue;
    auto& figures = samples.values[run.at("name")];
    if (run.contains("cpu_time"))
      figures["cpu_seconds"].push_back(run["cpu_time"].get<double>() * seconds.at(run.at("time_unit")));
    for (const char* name : {"instructions", "postings"}) {
      if (run.contains(name)) figures[name].push_back(run[name]);
    }
  }
}

}  // namespace

Samples load_samples(const std::filesystem::path& path) {
  if (is_directory(path)) return of_folder(path);
  Samples samples;
  std::istringstream text(read_file(path));
  try {
    for (Json document; text >> std::ws, !text.eof(); add_document(document, samples)) text >> document;
  } catch (const std::exception& error) {
    fail("{}: not Google Benchmark's JSON: {}", path.native(), error.what());
  }
  if (samples.values.empty()) fail("{}: there are no benchmarks", path.native());
  return samples;
}

}  // namespace dyad
