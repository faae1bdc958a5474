#include "cli/commands.h"
#include "cli/model_input.h"
#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad::cli {
namespace {

struct Arguments {
  ModelInput input;
  std::string label;
  bool names = false;
};

void features(const Arguments& arguments) {
  const Classifier classifier = arguments.input.load();
  const uint32_t label = classifier.schema.labels.find(arguments.label);
  if (label == no_id) throw Error(unknown_name("class", arguments.label, classifier.schema.labels.to_vector()));
  const std::vector<std::string> names = classifier.model->feature_names();
  if (names.empty()) fail("this model of method '{}' has no joint features", classifier.method->name);
  const auto describe_block = [&](const RecordBlock& /*block*/, const Batch& batch) {
    std::string output;
    for (const std::vector<double>& row : classifier.model->features_of_batch(batch, label, classifier.options)) {
      for (const double feature : row) output += fmt::format("{:.9g}\t", feature);
      output.back() = '\n';
    }
    return output;
  };
  arguments.input.print_rows(classifier, arguments.names ? join(names, "\t") + "\n" : "", describe_block);
}

}  // namespace

void declare_features(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = root.subcommand("features", "Print each row's raw joint features against one class",
                                    "dyad features model.dyad test.tsv --class tea --names");
  arguments->input.declare(command, Purpose::predict);
  command.required("--class", arguments->label, "the class's label")
      .flag("--names", arguments->names, "print the features' names as a first line")
      .action([arguments] { features(*arguments); });
}

}  // namespace dyad::cli
