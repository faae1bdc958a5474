// Fits the weights of evidence/taxonomy/prior.h. The arguments are pairs of files: a taxonomy, and rows coded in it.
#include <fmt/core.h>

#include <Eigen/Dense>

#include "core/model/taxonomy_training.h"
#include "core/reduction/dyad/dyad.h"
#include "core/reduction/dyad/evidence/kinds.h"
#include "core/reduction/dyad/evidence/taxonomy/prior.h"
#include "core/reduction/dyad/features/feature_maker.h"
#include "core/reduction/dyad/shortlist_maker.h"
#include "core/reduction/dyad/training.h"
#include "core/taxonomy/taxonomy_file.h"

namespace dyad {
namespace {

/// Every set gives so many, evenly spread, and so has an equal say.
constexpr size_t rows_a_set = 10'000;
/// The loss is convex, and a few weights settle long before.
constexpr int newton_steps = 50;
/// Of a whole step, which can overshoot from afar.
constexpr double step_length = 0.5;
/// The bias comes last.
constexpr int inputs = prior_weights.size() + 1;

using Vector = Eigen::Matrix<double, inputs, 1>;
using Matrix = Eigen::Matrix<double, inputs, inputs>;

/// One column for each candidate, and a last one of zeros for "none of these".
struct List {
  Eigen::Matrix<double, inputs, Eigen::Dynamic> features;
  Eigen::Index truth;
};

void add_lists(const std::string& taxonomy, const std::string& coded, std::vector<List>& lists) {
  const Method method = dyad_method();
  const TrainingOptions options(method, {});
  Schema given;
  given.terms = options.terms;
  given.classes = read_taxonomy(taxonomy, Options(taxonomy_option_specs(), {{"any_level", "true"}}));
  const LabelledBatch names = with_names({}, given, /*weighs_rows=*/false);
  const Dataset data = names.flattened().data;
  const DyadParts parts =
      train_dyad({data, options.of_method, 1, {}, names.batch, &names.schema}, evidence_with_taxonomy());

  const LabelledBatch rows = read_labelled_batch({.path = coded, .keeps_text = true}, options.terms);
  std::vector<std::string> features;
  features.reserve(prior_weights.size());
  for (const PriorWeight& each : prior_weights) features.emplace_back(each.feature);
  ShortlistMaker shortlists(parts);
  FeatureMaker maker(parts.evidence, features);
  for (size_t taken = 0; taken < rows_a_set; ++taken) {
    const size_t row = taken * rows.batch.size() / rows_a_set;
    const std::string_view text = rows.batch.texts[row];
    const SparseRows terms = rows_of(std::vector{text}, names.schema);
    const Shortlist& list = shortlists.find({terms[0], text}, options.of_method.integer("candidates"));
    const auto count = static_cast<Eigen::Index>(list.candidates.size());
    const uint32_t truth = place_of(names.schema.labels.find(rows.schema.labels[rows.batch.labels[row][0]]), list);
    const Eigen::Map<const Eigen::MatrixXf> found(
        maker.features_of(list).data(), static_cast<Eigen::Index>(FeatureMaker::inputs_for(features.size())), count);
    List& added = lists.emplace_back(List{Eigen::MatrixXd::Zero(inputs, count + 1), truth == no_id ? count : truth});
    added.features.topLeftCorner(inputs - 1, count) = found.topRows(inputs - 1).cast<double>();
    added.features.bottomLeftCorner(1, count).setOnes();
  }
}

/// Softmax regression, with a standard normal prior.
Vector fit(const std::vector<List>& lists) {
  Vector weights = Vector::Zero();
  for (int step = 0; step < newton_steps; ++step) {
    Vector gradient = weights;
    Matrix hessian = Matrix::Identity();
    for (const List& list : lists) {
      Eigen::VectorXd chances = (list.features.transpose() * weights).array().exp();
      chances /= chances.sum();
      const Vector mean = list.features * chances;
      gradient += mean - list.features.col(list.truth);
      hessian += list.features * chances.asDiagonal() * list.features.transpose() - mean * mean.transpose();
    }
    weights -= step_length * hessian.ldlt().solve(gradient);
  }
  return weights;
}

}  // namespace
}  // namespace dyad

int main(int count, char** arguments) try {
  std::vector<dyad::List> lists;
  for (int place = 1; place + 1 < count; place += 2) dyad::add_lists(arguments[place], arguments[place + 1], lists);
  const dyad::Vector weights = dyad::fit(lists);
  Eigen::Index place = 0;
  for (const dyad::PriorWeight& each : dyad::prior_weights)
    fmt::print("{:<22}{:6.2f}\n", each.feature, weights[place++]);
  fmt::print("{:<22}{:6.2f}\n", "bias", weights[place]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "fit_prior: %s\n", error.what());
  return 1;
}
