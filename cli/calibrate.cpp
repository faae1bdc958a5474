#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/model_input.h"
#include "core/model/trust.h"

namespace dyad::cli {
namespace {

struct Arguments {
  ModelInput input;
  std::string output;
};

void calibrate(const Arguments& arguments) {
  require_distinct(arguments.output, arguments.input.data);
  require_distinct_from_vectors(arguments.output, arguments.input.layout_settings);
  const Descriptor turn = take_turn_to_write(arguments.output);
  const Classifier classifier = arguments.input.load();
  const Calibrator calibrator(classifier);
  AtomicFile file(arguments.output);
  std::vector<Calibrator::Check> checks;
  const auto check_block = [&](const RecordBlock& block, const Batch& batch) {
    std::vector<std::string_view> labels(block.records.size());
    std::ranges::transform(block.records, labels.begin(), &InputRecord::label);
    return [&checks, more = calibrator.check(batch, labels)] { checks.insert(checks.end(), more.begin(), more.end()); };
  };
  classifier.read_batches(arguments.input.data, arguments.input.layout(), Purpose::test, console(), check_block);
  const Classifier calibrated = calibrator.calibrated(std::move(checks), console());
  calibrated.save(file);
  tell(fmt::format("calibrated and wrote {}", arguments.output));
  tell(summary_of_confidence(calibrated));
}

}  // namespace

void declare_calibrate(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      root.subcommand("calibrate", "Refit a model's probabilities and thresholds on rows that you checked",
                      "dyad calibrate model.dyad checked.tsv -o calibrated.dyad");
  arguments->input.declare(command, Purpose::test);
  command.required("-o,--output", arguments->output, "the model file to write, which may be MODEL itself")
      .action([arguments] { calibrate(*arguments); });
}

}  // namespace dyad::cli
