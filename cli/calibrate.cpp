#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/model_input.h"
#include "core/model/set_calibration.h"
#include "core/model/trust.h"

namespace dyad::cli {
namespace {

struct Arguments {
  ModelInput input;
  std::string output;
};

/// `check(calibrator, block, batch)` gives the checks of one block.
template <class Kind, class CheckBlock>
Classifier calibrated_by(const Classifier& classifier, const ModelInput& input, const CheckBlock& check) {
  const Kind calibrator(classifier);
  std::vector<typename Kind::Check> checks;
  const auto check_block = [&](const RecordBlock& block, const Batch& batch) {
    return [&checks, more = check(calibrator, block, batch)] { checks.insert(checks.end(), more.begin(), more.end()); };
  };
  classifier.read_batches(input.data, input.layout(), Purpose::test, console(), check_block);
  return calibrator.calibrated(std::move(checks), console());
}

auto check_labels(const Calibrator& calibrator, const RecordBlock& block, const Batch& batch) {
  std::vector<std::string_view> labels(block.records.size());
  std::ranges::transform(block.records, labels.begin(), &InputRecord::label);
  return calibrator.check(batch, labels);
}

auto check_sets(const SetCalibrator& calibrator, const RecordBlock& block, const Batch& batch) {
  const BlockSets sets(block, batch);
  return calibrator.check(sets.rows, sets.labels);
}

void calibrate(const Arguments& arguments) {
  require_distinct(arguments.output, arguments.input.data);
  require_distinct_from_vectors(arguments.output, arguments.input.layout_settings);
  const Descriptor turn = take_turn_to_write(arguments.output);
  const Classifier classifier = arguments.input.load();
  require_confidence(classifier);
  AtomicFile file(arguments.output);
  const Classifier calibrated = classifier.judged_sets() == nullptr
                                    ? calibrated_by<Calibrator>(classifier, arguments.input, check_labels)
                                    : calibrated_by<SetCalibrator>(classifier, arguments.input, check_sets);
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
