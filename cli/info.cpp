#include <fmt/core.h>

#include "baselines/methods.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "core/base/strings.h"
#include "core/model/trust.h"
#include "experiments/json.h"

namespace dyad::cli {
namespace {

struct Arguments {
  std::string model;
  bool json = false;
};

Json describe(const Classifier& classifier) {
  Json info = {{"method", classifier.method->name},
               {"format_version", classifier.format_version},
               {"input", classifier.schema.content == Content::text ? "text" : "libsvm"},
               {"rows", std::accumulate(classifier.class_sizes.begin(), classifier.class_sizes.end(), uint64_t{0})},
               {"classes", classifier.schema.label_count()},
               {"terms", classifier.schema.vocabulary.size()},
               {"weighting", classifier.model->weighting().name()},
               {"seed", classifier.seed},
               {"options", json_of(classifier.options)},
               {"term_options", json_of(classifier.schema.terms)}};
  for (const auto& [name, fact] : classifier.model->facts()) info[name] = json_of(fact);
  if (const ClassTable& taxonomy = classifier.schema.classes; taxonomy.size() > 0) {
    info["taxonomy_codes"] = taxonomy.size();
    info["any_level"] = taxonomy.any_level();
  }
  if (classifier.schema.vector_size > 0) info["vector_size"] = classifier.schema.vector_size;
  if (classifier.schema.takes_sets) {
    info.update({{"rows", classifier.training_rows()}, {"labels_a_row", classifier.labels_a_row()}});
    if (const JudgedSets* sets = classifier.judged_sets()) info["set_threshold"] = sets->best.threshold;
  }
  if (classifier.coded) info["coded_rows"] = classifier.coded->size();
  if (!classifier.seen.empty()) {
    info["distinct_texts"] = classifier.seen.text_count();
    if (!classifier.schema.takes_sets) info["disputed_texts"] = classifier.seen.disputed_count();
  }
  if (classifier.confidence()) {
    info["calibrated"] = why_uncalibrated(classifier).empty();
    info["checked_rows"] = classifier.calibration.checked.size();
  }
  return info;
}

std::string for_people(const Json& value) {
  if (value.is_string()) return printable(value.get<std::string>());
  if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
  if (!value.is_structured()) return value.dump();
  std::vector<std::string> parts;
  for (const auto& item : value.items()) {
    if (value.is_array() && parts.size() == 12)
      return fmt::format("{} ... ({} in all)", join(parts, " "), value.size());
    parts.push_back((value.is_object() ? item.key() + "=" : "") + for_people(item.value()));
  }
  return join(parts, " ");
}

void info(const Arguments& arguments) {
  const Classifier classifier = Classifier::load(arguments.model, all_methods());
  if (const std::string why = why_uncalibrated(classifier); !why.empty()) console().warn(why);
  const Json described = describe(classifier);
  if (arguments.json) return print(json_text(described));
  for (const auto& item : described.items()) print(fmt::format("{:<21} {}\n", item.key(), for_people(item.value())));
}

}  // namespace

void declare_info(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  root.subcommand("info", "Describe a model", "dyad info model.dyad --json")
      .required("MODEL", arguments->model, "a model file")
      .flag("--json", arguments->json, "print one JSON object")
      .action([arguments] { info(*arguments); });
}

}  // namespace dyad::cli
