#include "core/reduction/dyad/dyad.h"

#include "core/model/weighting_options.h"
#include "core/reduction/dyad/training.h"

namespace dyad {

Method dyad_method() {
  return {
      "dyad",
      "the reduction, improved: a small network shared by all classes scores each row's candidates",
      {
          OptionSpec::choice("optimise", {"accuracy", "macro_f1"}, "the measure by which training tunes itself"),
          OptionSpec::integer("candidates", 24, 1, 1000, "the classes that are scored for each row"),
          OptionSpec::integer(
              "examples", 0, 0, 100'000'000,
              "the most rows that the network learns from; 0 for 18,000 to 48,000, the fewer the longer they are"),
          OptionSpec::integer("passes", 12, 1, 1000, "the network's passes over those rows"),
          OptionSpec::flag("class_svms", true, "try an SVM for each class, and keep them if held-out rows gain"),
          search_option(true),
          OptionSpec::flag("leave_out", true, "for ablation: take each training row out of the statistics"),
          OptionSpec::choice("scorer", {"network", "linear"}, "for ablation: the kind of scorer"),
          OptionSpec::choice("features", {"all", "paper"}, "for ablation: paper gives the scorer only the ten of ds"),
          term_frequency_option(),
      },
      true,
      [](const TrainingJob& job) -> std::unique_ptr<Model> { return std::make_unique<DyadModel>(train_dyad(job)); },
      DyadModel::load,
      {{"word_pairs", "128"}, {"gram_words", "8"}}};
}

}  // namespace dyad
