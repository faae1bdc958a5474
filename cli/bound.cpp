#include <fmt/core.h>

#include <cmath>
#include <set>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/model_input.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/reduction/ds_bounds.h"
#include "experiments/chart/charts.h"
#include "experiments/json.h"

namespace dyad::cli {
namespace {

struct Arguments {
  ModelInput input;
  std::string test;
  std::string plot;
  double delta = 0.05;
  bool json = false;
};

/// Rows of a class that was never trained are left out.
Dataset read_dataset(const Classifier& classifier, const std::string& path, const Options& layout) {
  if (classifier.schema.vector_size > 0) fail("the bounds are for models of terms alone, and this one has vectors");
  SparseBuilder<float> all;
  std::vector<uint32_t> labels;
  classifier.read(path, layout, Purpose::test, console(), [&](const RecordBlock& block, const SparseRows& rows) {
    return [&, rows] {
      for (size_t row = 0; row < rows.size(); ++row) {
        const uint32_t label = classifier.schema.labels.find(block.records[row].label);
        if (label == no_id) continue;
        labels.push_back(label);
        all.add_row(rows[row]);
      }
    };
  });
  if (labels.empty()) fail("{}: no row is of a class that the model has", path);
  return {std::move(all).build(classifier.schema.vocabulary.size()), std::move(labels), classifier.class_count()};
}

const char* verdict(double bound) { return bound > 1 ? "  (above 1, so it promises nothing)" : ""; }

void bound_reduction(const Arguments& arguments, const Classifier& classifier, const Dataset& train) {
  if (arguments.test.empty() || !arguments.plot.empty()) fail("the bounds of ds need TEST, and have no plot");
  const ReductionBounds found = reduction_bounds(
      classifier, train, read_dataset(classifier, arguments.test, arguments.input.layout()), arguments.delta);
  Json json = {{"delta", arguments.delta}, {"test_ranking_loss", found.test_loss}, {"bounds", Json::array()}};
  std::string text = fmt::format("{:<32}{:>10.4g}\n", "ranking loss on the test rows", found.test_loss);
  for (const Bound& bound : found.bounds) {
    Json& entry = json["bounds"].emplace_back(
        Json{{"name", bound.name}, {"total", bound.total()}, {"is_vacuous", bound.total() > 1}});
    text += fmt::format("\n{:<32}{:>10.4g}{}\n", bound.name, bound.total(), verdict(bound.total()));
    for (const BoundTerm& term : bound.terms) {
      entry["terms"][term.name] = term.value;
      text += fmt::format("  {:<30}{:>10.4g}\n", term.name, term.value);
    }
  }
  print(arguments.json ? json_text(json)
                       : text + "\nThe complexity is the upper bound from the scorer's VC dimension, 10.\n");
}

void bound_lp_svm(const Arguments& arguments, const Classifier& classifier, const Dataset& train) {
  const double p = classifier.options.real("p");
  double radius = 0;
  for (const double squared : classifier.model->term_weights()->squared_lengths()) radius += std::pow(squared, p / 2);
  radius = std::pow(radius, 1 / p);
  const SparseRows weighted = classifier.model->weighting().apply(train.rows);
  const std::vector<double> norms = draw_gaussian_norms(weighted, 1000, classifier.seed);
  const auto rows = static_cast<double>(train.size());
  const double squares = squared_length({{}, weighted.values.span()});
  const auto bound_at = [&](double norm, uint32_t classes) {
    return gaussian_complexity_bound(norm, classes, rows, squares);
  };
  const auto estimate_at = [&](double norm, uint32_t classes) {
    return estimate_gaussian_complexity(norm, classes, rows, norms, Random(classifier.seed));
  };
  if (!arguments.plot.empty()) {
    std::vector<chart::Line> lines;
    for (const double norm : std::set{1.0, 1.25, 1.5, 2.0}) {
      chart::Line bound{fmt::format("p = {}, bound", norm), {}, lines.size() / 2, false};
      chart::Line estimate{fmt::format("p = {}, estimate", norm), {}, lines.size() / 2, true};
      for (const uint32_t classes : {3, 10, 30, 100, 300, 1000, 3000, 10'000, 30'000, 100'000}) {
        bound.points.push_back({static_cast<double>(classes), bound_at(norm, classes)});
        estimate.points.push_back({static_cast<double>(classes), estimate_at(norm, classes)});
      }
      lines.insert(lines.end(), {bound, estimate});
    }
    write_file(arguments.plot,
               chart::lines("Gaussian complexity of the unit ball", {"Classes", true}, {"Complexity", true}, lines));
  }
  const double bound = radius * bound_at(p, train.class_count);
  const double estimate = radius * estimate_at(p, train.class_count);
  if (arguments.json)
    return print(
        json_text({{"p", p}, {"radius", radius}, {"bound", bound}, {"estimate", estimate}, {"is_vacuous", bound > 1}}));
  print(fmt::format(
      "Gaussian complexity at p = {}, {} and the model's radius {:.4g}\n  {:<22}{:>10.4g}{}\n  {:<22}{:>10.4g}\n", p,
      count_of(train.class_count, "class", "classes"), radius, "bound", bound, verdict(bound), "Monte Carlo estimate",
      estimate));
}

void bound(const Arguments& arguments) {
  if (!(arguments.delta > 0 && arguments.delta < 1)) fail("--delta must lie between 0 and 1");
  for (const std::string& input : {arguments.input.model, arguments.input.data, arguments.test})
    require_distinct(arguments.plot, input);
  const Classifier classifier = arguments.input.load();
  const std::string& method = classifier.method->name;
  if (method != "ds" && method != "lp-svm")
    fail("there are bounds for ds and lp-svm, but no theorem covers '{}'", method);
  if (classifier.class_count() < 2) fail("a bound needs at least two classes");
  const Dataset train = read_dataset(classifier, arguments.input.data, arguments.input.layout());
  const std::vector<uint32_t> sizes = train.class_sizes();
  if (sizes != classifier.class_sizes.to_vector() || std::count(sizes.begin(), sizes.end(), 0) > 0)
    fail("{}: these are not the rows that the model was trained on", arguments.input.data);
  (method == "ds" ? bound_reduction : bound_lp_svm)(arguments, classifier, train);
}

}  // namespace

void declare_bound(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      root.subcommand("bound", "Evaluate the papers' generalisation bounds for a model and its training rows",
                      "dyad bound ds.dyad train.tsv test.tsv\ndyad bound lp.dyad train.tsv --plot complexity.svg");
  arguments->input.declare(command, Purpose::test);
  command.optional("TEST", arguments->test, "for ds: labelled rows on which to measure the ranking loss")
      .fraction("--delta", arguments->delta, "the chance that a bound may fail (default: 0.05)")
      .optional("--plot", arguments->plot, "for lp-svm: write the complexity against the number of classes, as SVG")
      .flag("--json", arguments->json, "print one JSON object")
      .action([arguments] { bound(*arguments); });
}

}  // namespace dyad::cli
