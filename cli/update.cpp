#include "core/model/update.h"

#include <fmt/core.h>

#include "baselines/methods.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/base/strings.h"

namespace dyad::cli {
namespace {

struct Arguments {
  std::string model;
  std::string data;
  std::string output;
  std::vector<std::string> removed;
  Settings layout;
};

/// So that a mistyped label shows.
void tell_new_classes(const StringTable& old, const StringTable& added) {
  constexpr size_t most_shown = 50;
  std::vector<std::string> labels = added.to_vector();
  std::erase_if(labels, [&](const std::string& label) { return old.find(label) != no_id; });
  const size_t count = labels.size();
  labels.resize(std::min(count, most_shown));
  for (std::string& label : labels) label = excerpt(label);
  if (count > 0)
    tell(fmt::format("{}: {}{}", count_of(count, "new class", "new classes"), join(labels, ", "),
                     and_more(count - labels.size(), "label")));
}

void update_model(const Arguments& arguments) {
  if (arguments.data.empty() && arguments.removed.empty()) fail("give new rows, or --remove");
  require_distinct(arguments.output, arguments.data);
  const Descriptor turn = take_turn_to_write(arguments.output);
  const Stopwatch stopwatch;
  const Classifier old = Classifier::load(arguments.model, all_methods());
  require_updatable(old);
  AtomicFile file(arguments.output);
  LabelledBatch added;
  if (!arguments.data.empty()) {
    added = read_labelled_batch(
        old.request_for(arguments.data, Options(layout_option_specs(), arguments.layout), Purpose::train),
        old.schema.terms, console());
  }
  const Classifier updated = update_batch(old, added, arguments.removed, console());
  updated.save(file);
  tell_new_classes(old.schema.labels, added.schema.labels);
  tell(fmt::format("wrote {} in {:.2f} s: {}, from {}", arguments.output, stopwatch.seconds(),
                   count_of(updated.class_count(), "class", "classes"), old.class_count()));
}

}  // namespace

void declare_update(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  root.subcommand("update", "Add rows and classes to a model, or remove classes, without the old training data",
                  "dyad update model.dyad new.tsv -o newer.dyad\n"
                  "dyad update model.dyad --remove tea --remove cocoa -o smaller.dyad")
      .required("MODEL", arguments->model, "a model of the method dyad")
      .optional("DATA", arguments->data, "labelled rows to add; - for standard input")
      .required("-o,--output", arguments->output, "the model file to write, which may be MODEL itself")
      .repeated("--remove", arguments->removed, "the label of a class to remove")
      .options(layout_option_specs(), arguments->layout, "Reading")
      .threads()
      .action([arguments] { update_model(*arguments); });
}

}  // namespace dyad::cli
