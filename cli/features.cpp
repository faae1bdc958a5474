#include "cli/commands.h"
#include "cli/console.h"
#include "cli/model_input.h"
#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad::cli {
namespace {

struct Arguments {
  ModelInput input;
  std::string label;
};

void features(const Arguments& arguments) {
  const Classifier classifier = arguments.input.load();
  const uint32_t label = classifier.schema.labels.find(arguments.label);
  if (label == no_id) throw Error(unknown_name("class", arguments.label, classifier.schema.labels.to_vector()));
  const auto describe_block = [&](const RecordBlock& /*block*/, const SparseRows& rows) {
    const auto table = classifier.model->joint_features(rows, label, classifier.options);
    if (table.size() != rows.size()) fail("method '{}' has no joint features", classifier.method->name);
    std::string output;
    for (const std::vector<double>& row : table) {
      for (const double feature : row) output += fmt::format("{:.9g}\t", feature);
      output.back() = '\n';
    }
    return [output = std::move(output)] { print(output); };
  };
  classifier.read(arguments.input.data, arguments.input.layout(), Purpose::predict, console(), describe_block);
}

}  // namespace

void declare_features(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = root.subcommand("features", "Print each row's raw joint features against one class",
                                    "dyad features model.dyad test.tsv --class tea");
  arguments->input.declare(command, Purpose::predict);
  command.required("--class", arguments->label, "the class's label").action([arguments] { features(*arguments); });
}

}  // namespace dyad::cli
