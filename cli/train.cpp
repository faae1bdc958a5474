#include <fmt/core.h>

#include "baselines/methods.h"
#include "cli/commands.h"
#include "cli/confidence.h"
#include "cli/console.h"
#include "cli/taxonomy_input.h"
#include "core/base/stopwatch.h"
#include "core/base/strings.h"
#include "core/model/set_terms.h"
#include "core/model/taxonomy_training.h"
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
  TaxonomyInput taxonomy;
};

void warn_of_idle_terms(const Options& terms, const Settings& given) {
  const bool has_words = terms.text("words") != "none";
  const auto warn_if_given = [&](std::initializer_list<std::string> names, std::string_view when) {
    for (const std::string& name : names) {
      if (given.contains(name)) console().warn(fmt::format("--{} does nothing {}", replace_all(name, "_", "-"), when));
    }
  };
  if (!names_encoder(terms)) {
    for (const OptionSpec& spec : encoder_option_specs()) warn_if_given({spec.name}, "without --encoder");
  }
  if (!has_words) warn_if_given({"stem", "stop_words", "word_pairs", "gram_words"}, "with --words none");
  if (has_words && terms.integer("gram_words") == 0)
    warn_if_given({"gram_length", "shortest_gram"}, "without --gram-words");
  if (terms.integer("shortest_gram") > terms.integer("gram_length"))
    warn_if_given({"shortest_gram"}, "above --gram-length");
}

void train(const Arguments& arguments) {
  const Method& method = find_method(all_methods(), arguments.method);
  const Options options(method.options, parse_settings(arguments.assignments));
  const Options layout(layout_option_specs(), arguments.layout);
  const bool takes_sets = layout.text("multi_label") == "set";
  const Options terms = Options(term_option_specs(), method.default_terms)
                            .with(takes_sets ? with_set_terms(method.default_terms, arguments.terms) : arguments.terms);
  warn_of_idle_terms(terms, arguments.terms);
  if (arguments.data.empty() && arguments.taxonomy.path.empty()) fail("give labelled rows, a --taxonomy, or both");
  for (const std::string& input : {arguments.data, arguments.taxonomy.path}) require_distinct(arguments.model, input);
  require_distinct_from_vectors(arguments.model, arguments.layout);
  AtomicFile file(arguments.model);

  const Stopwatch stopwatch;
  const ClassTable taxonomy = arguments.taxonomy.read(arguments.data, arguments.layout);
  const ReadRequest request{.path = arguments.data,
                            .layout = layout,
                            .why_not_negative = why_counts_only(method),
                            .keeps_text = method.reads_text || taxonomy.size() > 0,
                            .known_labels = taxonomy.codes()};
  LabelledBatch rows;
  rows.schema.terms = terms;
  rows.schema.note_sets(layout);
  if (!arguments.data.empty()) rows = read_labelled_batch(request, terms, console());
  rows.schema.classes = taxonomy;
  const std::string label_column = rows.schema.label_column;
  const Classifier classifier = train_with_taxonomy(method, std::move(rows), options, arguments.seed, console());
  const Descriptor turn = take_turn_to_write(arguments.model);
  classifier.save(file);
  tell(fmt::format("trained {} and wrote {} in {:.2f} s", method.name, arguments.model, stopwatch.seconds()));
  const bool needs_no_sets = taxonomy.size() > 0 || classifier.schema.first_label() > 0;
  if (classifier.schema.takes_sets && classifier.labels_a_row() == 1 && !needs_no_sets)
    console().warn("no row has several labels; if a cell holds several, --label-separator must say what parts them");
  if (const std::string why = why_uncalibrated(classifier); !why.empty()) console().warn(why);
  tell_confidence(classifier, label_column);
}

}  // namespace

void declare_train(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      root.subcommand("train", "Learn a model from labelled rows, a taxonomy, or both",
                      "dyad train train.tsv -o model.dyad --stem english\n"
                      "dyad train train.tsv -o model.dyad --encoder sentence-transformers/all-MiniLM-L6-v2\n"
                      "dyad train tagged.csv -o model.dyad --multi-label set --label-separator ';'\n"
                      "dyad train coded.csv --taxonomy codes.csv -o model.dyad\n"
                      "dyad train train.svm.xz -o model.dyad --method ds --set rivals=20 --set C=0.1");
  arguments->taxonomy.declare(command,
                              "a table of the classes: code and name, and any description, synonyms and parent");
  command
      .optional("DATA", arguments->data,
                "label<TAB>text, CSV, xlsx, JSON Lines, fastText, LIBSVM or a folder; - for standard input")
      .required("-o,--output", arguments->model, "the model file to write")
      .optional("--method", arguments->method, fmt::format("one of 'dyad methods' (default: {})", default_method))
      .suggesting([] { return names_of(all_methods()); })
      .repeated("--set", arguments->assignments, "KEY=VALUE: an option of the method")
      .number("--seed", arguments->seed, 0, INT64_MAX, "the seed of every random draw (default: 1)")
      .options(layout_option_specs(), arguments->layout, "Reading")
      .options(word_option_specs(), arguments->terms, "Terms (kept in the model)")
      .options(encoder_option_specs(), arguments->terms, "Encoder (kept in the model)")
      .threads()
      .action([arguments] { train(*arguments); });
}

}  // namespace dyad::cli
