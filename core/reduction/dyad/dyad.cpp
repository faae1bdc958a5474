#include "core/reduction/dyad/dyad.h"

#include "core/model/weighting_options.h"
#include "core/reduction/dyad/dyad_model.h"
#include "core/reduction/dyad/evidence/kinds.h"
#include "core/reduction/dyad/listed_rows.h"
#include "core/reduction/dyad/training.h"

namespace dyad {
namespace {

EvidenceKinds every_kind() { return evidence_for(/*has_taxonomy=*/true, /*has_vectors=*/true, /*has_sets=*/true); }

std::vector<std::string> group_names() {
  std::vector<std::string> names;
  for (const EvidenceKind& kind : every_kind()) {
    for (const FeatureGroup& group : kind.groups) names.push_back(group.name);
  }
  return names;
}

std::unique_ptr<Model> train(const TrainingJob& job) {
  return std::make_unique<DyadModel>(
      train_dyad(job, evidence_for(has_taxonomy(job), job.batch.vectors.columns > 0, job.data.has_sets())));
}

std::unique_ptr<Model> load(const StoredModel& stored) { return DyadModel::load(stored, every_kind()); }

}  // namespace

Method dyad_method() {
  return {
      "dyad",
      "the reduction, improved: a small network shared by all classes scores each row's candidates",
      {
          OptionSpec::choice("optimise", {"accuracy", "macro_f1"}, "the measure by which training tunes itself"),
          OptionSpec::integer("candidates", 24, 1, 1000, "the classes that are scored for each row"),
          OptionSpec::integer("examples", 0, 0, 100'000'000,
                              "the most rows that the network learns from; 0 for 18,000 to 48,000, the fewer the "
                              "longer they are, and 48,000 with vectors"),
          OptionSpec::integer("passes", 12, 1, 1000, "the network's passes over those rows"),
          OptionSpec::integer("row_terms", 128, 1, 1'000'000,
                              "the heaviest terms that are kept of each training row; fewer make the model smaller"),
          OptionSpec::flag("class_svms", true, "try an SVM for each class, and keep them if held-out rows gain"),
          search_option(true),
          OptionSpec::flag("leave_out", true, "for ablation: take each training row out of the statistics"),
          OptionSpec::choice("scorer", {"network", "linear"}, "for ablation: the kind of scorer"),
          OptionSpec::choice("features", {"all", "paper"}, "for ablation: paper gives a weight only to the ten of ds"),
          OptionSpec::list("without_features", group_names(), "for ablation: the feature groups to leave out"),
          term_frequency_option(),
      },
      true,
      train,
      load,
      {{"word_pairs", "128"}, {"gram_words", "8"}, {"gram_length", "4"}, {"accents", "drop"}},
      /*reads_text=*/true,
      /*weighs_rows=*/false,
      /*merges_repeats=*/true,
      /*reads_vectors=*/true,
      /*takes_sets=*/true};
}

}  // namespace dyad
