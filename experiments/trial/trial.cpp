#include "experiments/trial/trial.h"

#include "core/input/read_options.h"
#include "core/model/set_terms.h"
#include "core/storage/sha256.h"
#include "experiments/trial/provenance.h"

namespace dyad {

Json Trial::identity() const {
  Settings used;
  for (const auto& [part, checksum] : checksums) {
    const bool is_answered = (part == "test" && (split.kind == Split::Kind::test || split.resplit)) ||
                             (part == "heldout" && split.kind == Split::Kind::heldout);
    if (part == "train" || part == "taxonomy" || is_answered) used[part] = checksum;
  }
  Json identity = {{"method", method->name},
                   {"method_version", method_version},
                   {"options", json_of(options)},
                   {"data_sha256", used},
                   {"reader", json_of(reader)},
                   {"split", split.describe()},
                   {"seed", seed},
                   {"threads", threads}};
  if (taxonomy) identity["taxonomy"] = json_of(*taxonomy);
  if (method->program && method->program->mentions(memory_placeholder) && !options.has(memory_placeholder))
    identity[memory_placeholder] = limits.memory_bytes;
  return identity;
}

std::string Trial::key() const {
  return sha256_of(json_text(identity()) + (machine.empty() ? cpu_model() : machine)).substr(0, 24);
}

Settings Trial::fit_options() const {
  Settings settings = options.settings();
  std::erase_if(settings, [&](const auto& setting) { return options.spec(setting.first).acts_at_prediction; });
  return settings;
}

Options Trial::terms() const {
  Settings settings = settings_among(reader.settings(), term_option_specs());
  if (!encoder_folder.empty()) settings["encoder"] = encoder_folder;
  return Options(term_option_specs(), settings);
}

void Trial::use_encoder(Settings settings) {
  if (std::filesystem::path(settings["encoder"]).is_absolute()) encoder_folder = settings["encoder"];
  settings["encoder"] = recorded_encoder(reader);
  reader = reader.with(settings);
}

std::string recorded_encoder(const Options& reader) {
  const std::filesystem::path given = reader.text("encoder");
  return given.is_absolute() ? (given / "").lexically_normal().parent_path().filename() : given;
}

Options with_encoder_found(const Options& reader, const Suite& suite) {
  const std::filesystem::path folder = suite.folder / reader.text("encoder");
  std::error_code absent;
  return is_directory(folder, absent) ? reader.with({{"encoder", folder}}) : reader;
}

std::filesystem::path answers_file(const std::filesystem::path& answers_folder, const std::string& key) {
  return answers_folder / "by.key" / (key + ".csv");
}

Options resolve_reader(const DatasetSpec& dataset, const MethodSpec& method, const Settings& point) {
  const bool takes_sets = reader_options().with(dataset.reader).text("multi_label") == "set";
  return reader_options()
      .with(method.default_terms)
      .with(takes_sets ? with_set_terms(method.default_terms, dataset.reader) : dataset.reader)
      .with(method.reader)
      .with(method.terms_at(point));
}

}  // namespace dyad
