#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "baselines/methods.h"
#include "cli/command.h"
#include "cli/console.h"
#include "core/model/classifier.h"

namespace dyad::cli {

inline void declare_encoder_place(Command& command, std::string& encoder) {
  command.optional("--encoder", encoder, "where the model's encoder is now: a folder, or a name to download");
}

/// The arguments of every command that applies a model to a file.
struct ModelInput {
  std::string model;
  std::string data = "-";
  std::string encoder;
  Settings layout_settings;
  std::vector<std::string> assignments;

  void declare(Command& command, Purpose purpose) {
    command.required("MODEL", model, "a model file");
    if (purpose == Purpose::predict) {
      command.optional("DATA", data, "rows, with or without labels; - or nothing for standard input");
    } else {
      command.required("DATA", data, "labelled rows; - for standard input");
    }
    declare_encoder_place(command, encoder);
    command.repeated("--set", assignments, "KEY=VALUE: change an option that acts at prediction")
        .options(layout_option_specs(), layout_settings, "Reading")
        .threads();
  }

  Classifier load() const {
    Classifier classifier = Classifier::load(model, all_methods());
    classifier.set_prediction_options(parse_settings(assignments));
    if (!encoder.empty()) classifier.find_encoder(encoder, console());
    return classifier;
  }

  Options layout() const { return Options(layout_option_specs(), layout_settings); }

  /// Prints `header`, and then what `lines_of` makes of each block of rows, in their order. The header waits for the
  /// first rows, so that a file that cannot be read prints nothing.
  void print_rows(const Classifier& classifier, std::string header,
                  const std::function<std::string(const RecordBlock&, const Batch&)>& lines_of,
                  size_t top_k = 1) const {
    require_distinct("/dev/stdout", data);
    const auto prepare = [&](const RecordBlock& block, const Batch& batch) {
      return [&header, lines = lines_of(block, batch)] { print(std::exchange(header, {}) + lines); };
    };
    if (data == "-" && classifier.schema.vocabulary.size() == 0 && layout_settings.contains("vectors")) {
      classifier.read_vectors(layout_settings.at("vectors"), prepare, top_k);
    } else {
      classifier.read_batches(data, layout(), Purpose::predict, console(), prepare, top_k);
    }
    print(header);
  }
};

}  // namespace dyad::cli
