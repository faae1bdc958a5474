#include "core/model/update.h"

#include <fmt/core.h>

#include "baselines/methods.h"
#include "cli/commands.h"
#include "cli/confidence.h"
#include "cli/console.h"
#include "cli/model_input.h"
#include "cli/taxonomy_input.h"
#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/base/strings.h"

namespace dyad::cli {
namespace {

struct Arguments {
  std::string model;
  std::string data;
  std::string output;
  std::string encoder;
  std::vector<std::string> removed;
  Settings layout;
  TaxonomyInput taxonomy;
};

/// So that a mistyped label shows.
void tell_new_classes(const StringTable& old, const Schema& updated) {
  constexpr size_t most_shown = 50;
  std::vector<std::string> labels = updated.label_list();
  std::erase_if(labels, [&](const std::string& label) { return old.find(label) != no_id; });
  const size_t count = labels.size();
  labels.resize(std::min(count, most_shown));
  for (std::string& label : labels)
    label = updated.classes.size() > 0 ? with_name(label, updated.classes) : excerpt(label);
  if (count > 0)
    tell(fmt::format("{}: {}{}", count_of(count, "new class", "new classes"), join(labels, ", "),
                     and_more(count - labels.size(), "label")));
}

bool has_parents(const ClassTable& taxonomy) {
  for (uint32_t place = 0; place < taxonomy.size(); ++place) {
    if (!taxonomy.is_leaf(place)) return true;
  }
  return false;
}

void update_model(const Arguments& arguments) {
  if (arguments.data.empty() && arguments.removed.empty() && arguments.taxonomy.path.empty())
    fail("give new rows, a --taxonomy, or --remove");
  for (const std::string& input : {arguments.data, arguments.taxonomy.path}) require_distinct(arguments.output, input);
  require_distinct_from_vectors(arguments.output, arguments.layout);
  const Descriptor turn = take_turn_to_write(arguments.output);
  const Stopwatch stopwatch;
  Classifier old = Classifier::load(arguments.model, all_methods());
  require_updatable(old);
  if (!arguments.encoder.empty()) old.find_encoder(arguments.encoder, console());
  AtomicFile file(arguments.output);
  LabelledBatch added;
  if (!arguments.data.empty()) {
    added = read_labelled_batch(
        old.request_for(arguments.data, Options(layout_option_specs(), arguments.layout), Purpose::train),
        old.schema.terms, console());
  }
  added.schema.classes = arguments.taxonomy.read(arguments.data, arguments.layout);
  if (added.schema.classes.size() > 0 && old.schema.classes.any_level() && !added.schema.classes.any_level())
    console().warn("the model answered at any level, and no longer will; give --any-level to keep that");
  if (added.schema.classes.size() > 0 && has_parents(old.schema.classes) && !has_parents(added.schema.classes))
    console().warn(
        "the model's taxonomy had parents, and this one has none; see --parent-column and --parents-from-prefixes");
  const Classifier updated = update_batch(old, added, arguments.removed, console());
  updated.save(file);
  tell_new_classes(old.schema.labels, updated.schema);
  tell(fmt::format("wrote {} in {:.2f} s: {}, from {}", arguments.output, stopwatch.seconds(),
                   count_of(updated.schema.label_count(), "class", "classes"), old.schema.label_count()));
  if (updated.coded) tell_confidence(updated, added.schema.label_column);
}

}  // namespace

void declare_update(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      root.subcommand("update", "Add rows and classes to a model, or remove classes, without the old training data",
                      "dyad update model.dyad new.tsv -o newer.dyad\n"
                      "dyad update model.dyad --remove tea --remove cocoa -o smaller.dyad");
  arguments->taxonomy.declare(command, "a taxonomy, or a new version of the model's own");
  declare_encoder_place(command, arguments->encoder);
  command.required("MODEL", arguments->model, "a model of the method dyad")
      .optional("DATA", arguments->data, "labelled rows to add; - for standard input")
      .required("-o,--output", arguments->output, "the model file to write, which may be MODEL itself")
      .repeated("--remove", arguments->removed, "the label of a class to remove")
      .options(layout_option_specs(), arguments->layout, "Reading")
      .threads()
      .action([arguments] { update_model(*arguments); });
}

}  // namespace dyad::cli
