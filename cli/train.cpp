#include <fmt/core.h>

#include "baselines/methods.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "core/base/stopwatch.h"
#include "core/base/strings.h"
#include "core/model/trust.h"

namespace dyad::cli {
namespace {

struct Arguments {
  std::string data;
  std::string model;
  std::string method{default_method};
  std::vector<std::string> assignments;
  uint64_t seed = 1;
  Settings layout;
  Settings terms;
};

void warn_of_idle_terms(const Options& terms, const Settings& given) {
  const bool has_words = terms.text("words") != "none";
  const auto warn_if_given = [&](std::initializer_list<const char*> names, std::string_view when) {
    for (const char* name : names) {
      if (given.contains(name)) console().warn(fmt::format("--{} does nothing {}", replace_all(name, "_", "-"), when));
    }
  };
  if (!has_words) warn_if_given({"stem", "stop_words", "word_pairs", "gram_words"}, "with --words none");
  if (has_words && terms.integer("gram_words") == 0)
    warn_if_given({"gram_length", "shortest_gram"}, "without --gram-words");
  if (terms.integer("shortest_gram") > terms.integer("gram_length"))
    warn_if_given({"shortest_gram"}, "above --gram-length");
}

void train(const Arguments& arguments) {
  const Method& method = find_method(all_methods(), arguments.method);
  const Options options(method.options, parse_settings(arguments.assignments));
  const Options terms = Options(term_option_specs(), method.default_terms).with(arguments.terms);
  warn_of_idle_terms(terms, arguments.terms);
  require_distinct(arguments.model, arguments.data);
  AtomicFile file(arguments.model);

  const Stopwatch stopwatch;
  const ReadRequest request{.path = arguments.data,
                            .layout = Options(layout_option_specs(), arguments.layout),
                            .why_not_negative = why_counts_only(method),
                            .keeps_text = method.reads_text};
  LabelledBatch rows = read_labelled_batch(request, terms, console());
  const Classifier classifier = Classifier::train_batch(method, std::move(rows), options, arguments.seed, console());
  const Descriptor turn = take_turn_to_write(arguments.model);
  classifier.save(file);
  tell(fmt::format("trained {} and wrote {} in {:.2f} s", method.name, arguments.model, stopwatch.seconds()));
  if (const std::string why = why_uncalibrated(classifier); !why.empty()) console().warn(why);
  if (const std::string summary = summary_of_confidence(classifier); !summary.empty()) tell(summary);
}

}  // namespace

void declare_train(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  root.subcommand("train", "Learn a model from labelled rows",
                  "dyad train train.tsv -o model.dyad --stem english\n"
                  "dyad train train.svm.xz -o model.dyad --method ds --set rivals=20 --set C=0.1")
      .required("DATA", arguments->data,
                "label<TAB>text, CSV, JSON Lines, fastText, LIBSVM or a folder; - for standard input")
      .required("-o,--output", arguments->model, "the model file to write")
      .optional("--method", arguments->method, fmt::format("one of 'dyad methods' (default: {})", default_method))
      .repeated("--set", arguments->assignments, "KEY=VALUE: an option of the method")
      .number("--seed", arguments->seed, 0, INT64_MAX, "the seed of every random draw (default: 1)")
      .options(layout_option_specs(), arguments->layout, "Reading")
      .options(term_option_specs(), arguments->terms, "Terms (kept in the model)")
      .threads()
      .action([arguments] { train(*arguments); });
}

}  // namespace dyad::cli
