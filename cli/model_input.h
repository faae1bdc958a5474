#pragma once

#include <string>
#include <vector>

#include "baselines/methods.h"
#include "cli/command.h"
#include "core/model/classifier.h"

namespace dyad::cli {

/// The arguments of every command that applies a model to a file.
struct ModelInput {
  std::string model;
  std::string data = "-";
  Settings layout_settings;
  std::vector<std::string> assignments;

  void declare(Command& command, Purpose purpose) {
    command.required("MODEL", model, "a model file");
    if (purpose == Purpose::predict) {
      command.optional("DATA", data, "rows, with or without labels; - or nothing for standard input");
    } else {
      command.required("DATA", data, "labelled rows; - for standard input");
    }
    command.repeated("--set", assignments, "KEY=VALUE: change an option that acts at prediction")
        .options(layout_option_specs(), layout_settings, "Reading")
        .threads();
  }

  Classifier load() const {
    Classifier classifier = Classifier::load(model, all_methods());
    classifier.set_prediction_options(parse_settings(assignments));
    return classifier;
  }

  Options layout() const { return Options(layout_option_specs(), layout_settings); }
};

}  // namespace dyad::cli
