#include "experiments/run/suite_run.h"

#include <toml++/toml.h>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/storage/atomic_file.h"
#include "experiments/data/wordnet.h"
#include "experiments/json.h"
#include "experiments/run/process.h"

namespace dyad {

std::string run_suite(const std::string& path, const std::string& out, const Observer& observer) {
  const toml::table suite = toml::parse_file(path);
  const std::filesystem::path folder = out.empty() ? "out/" + suite["name"].value_or(std::string("suite")) : out;
  const std::string program = std::filesystem::canonical("/proc/self/exe");
  const auto run = [&](std::vector<std::string> words) {
    const ProcessResult result = run_measured(program, {std::move(words), folder / "log"});
    if (!result.succeeded()) fail("{}", read_file(folder / "log"));
    return result;
  };
  if (!suite["dataset"].is_array() || !suite["method"].is_array())
    fail("{}: a suite needs data sets and methods", path);
  std::filesystem::create_directories(folder);
  std::string table =
      "| Data | Method | Train s | Predict s | Peak | Accuracy | Macro-F1 |\n|---|---|--:|--:|--:|--:|--:|\n";
  for (const toml::node& dataset : *suite["dataset"].as_array()) {
    const std::string name = dataset.at_path("name").value_or("");
    if (name != "wordnet" && name != "wordnet-small") fail_at(path, dataset.source().begin.line, "unknown data set");
    for (const auto& [part, rows] : make_wordnet(wordnet_folder(), name != "wordnet")) write_file(folder / part, rows);
    for (const toml::node& entry : *suite["method"].as_array()) {
      const std::string method = entry.at_path("name").value_or("");
      observer.note(fmt::format("{} on {}", method, name));
      const auto trained = run({program, "train", folder / "train", "-o", folder / "model", "--method", method});
      const auto tested = run({program, "test", folder / "model", folder / "test", "--json"});
      const Json measures = Json::parse(read_file(folder / "log"));
      table += fmt::format("| {} | {} | {:.2f} | {:.2f} | {} | {:.1f} | {:.1f} |\n", name, method, trained.wall_seconds,
                           tested.wall_seconds, format_bytes(std::max(trained.peak_bytes, tested.peak_bytes)),
                           100 * measures["accuracy"].get<double>(), 100 * measures["macro_f1"].get<double>());
    }
  }
  write_file(folder / "table.md", table);
  return table;
}

}  // namespace dyad
