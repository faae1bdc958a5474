#include "experiments/suite/dataset_entries.h"

#include <fmt/core.h>

#include "core/taxonomy/taxonomy_file.h"
#include "experiments/data/catalogue.h"

namespace dyad {
namespace {

void parse_taxonomy(const TomlNode& node, const std::filesystem::path& folder, DatasetSpec& dataset) {
  const TomlNode* taxonomy = node.find("taxonomy");
  const TomlNode* options = node.find("taxonomy_options");
  const TomlNode* coded = node.find("coded");
  if (taxonomy == nullptr || (dataset.is_catalogued && !taxonomy->flag())) {
    for (const TomlNode* idle : {options, coded}) {
      if (idle != nullptr) idle->fail(fmt::format("'{}' needs a taxonomy", idle->key));
    }
    return;
  }
  const bool with_coded_rows = coded == nullptr || coded->flag();
  if (dataset.is_catalogued) {
    taxonomy->check([&] { dataset.use_own_taxonomy(with_coded_rows); });
  } else {
    if (taxonomy->kind == TomlNode::Kind::flag) taxonomy->fail("a set with files of its own names its taxonomy's file");
    dataset.files["taxonomy"] = {(folder / taxonomy->text()).lexically_normal()};
    if (!with_coded_rows || !dataset.files.contains("train")) dataset.training_part.clear();
  }
  const Options defaults(taxonomy_option_specs());
  dataset.taxonomy = options == nullptr ? defaults : defaults.with(options->settings(defaults));
}

DatasetSpec parse_dataset(const TomlNode& node, const std::filesystem::path& folder) {
  DatasetSpec dataset;
  dataset.name = node.at("name").text();
  if (node.find("train") == nullptr && node.find("test") == nullptr && node.find("heldout") == nullptr) {
    node.at("name").check([&] { dataset = find_in_catalogue(dataset.name); });
  } else {
    for (const std::string part : {"train", "heldout", "test"}) {
      const bool is_needed = part == "test" || (part == "train" && node.find("taxonomy") == nullptr);
      if (is_needed || node.find(part) != nullptr)
        dataset.files[part] = {(folder / node.at(part).text()).lexically_normal()};
    }
    if (dataset.files.contains("heldout") && dataset.files["heldout"].path == dataset.files["test"].path) {
      node.at("heldout").fail("the held-out rows must not be the test rows");
    }
  }
  parse_taxonomy(node, folder, dataset);
  dataset.display = node.text_or("display", dataset.name);
  dataset.latex = node.text_or("latex", "");
  if (const TomlNode* synthetic = node.find("synthetic")) dataset.synthetic = synthetic->flag() || dataset.synthetic;
  if (const TomlNode* reader = node.find("reader")) {
    for (const auto& [key, value] : reader->settings(reader_options())) dataset.reader[key] = value;
  }
  return dataset;
}

}  // namespace

std::vector<DatasetSpec> parse_datasets(const TomlNode& node, const std::filesystem::path& folder) {
  node.allow_only({"name", "display", "latex", "train", "heldout", "test", "taxonomy", "taxonomy_options", "coded",
                   "reader", "synthetic", Thinning::share_key, Thinning::rows_key});
  const DatasetSpec whole = parse_dataset(node, folder);
  std::vector<DatasetSpec> points;
  const auto add = [&](const TomlNode& place, const Thinning& thinning) {
    if (whole.training_part.empty()) place.fail("a learning curve needs coded rows");
    for (const DatasetSpec& other : points) {
      if (other.thinning && other.thinning->describe() == thinning.describe())
        place.fail(fmt::format("'{}' has a value twice", thinning.key()));
    }
    DatasetSpec& point = points.emplace_back(whole);
    point.thinning = thinning;
    point.curve = whole.display;
    point.display += ", " + thinning.describe();
  };
  if (const TomlNode* counts = node.find(Thinning::rows_key)) {
    for (const TomlNode& count : counts->list())
      add(count, {Thinning::By::rows_per_class, static_cast<double>(count.integer(1, INT32_MAX))});
  }
  if (const TomlNode* shares = node.find(Thinning::share_key)) {
    for (const TomlNode& share : shares->list()) add(share, {Thinning::By::share, share.real(1e-6, 1)});
  }
  return points.empty() ? std::vector{whole} : points;
}

}  // namespace dyad
