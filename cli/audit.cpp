#include "core/model/audit.h"

#include <fmt/core.h>

#include "baselines/methods.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/taxonomy_input.h"
#include "core/base/strings.h"

namespace dyad::cli {
namespace {

struct Arguments {
  std::string data;
  uint64_t top = no_id;
  std::vector<std::string> assignments;
  uint64_t seed = 1;
  Settings layout;
  Settings terms;
  TaxonomyInput taxonomy;
};

/// How the user finds each labelled row again.
struct RowNames {
  std::vector<uint64_t> numbers;
  std::vector<std::string> ids;
  uint64_t rows_read = 0;

  void add(const RecordBlock& block) {
    for (const InputRecord& record : block.records) {
      if (record.is_copy) continue;
      numbers.push_back(rows_read + record.row);
      ids.emplace_back(record.id);
    }
    rows_read += block.counts.rows;
  }
};

std::string cells_of(const Finding& finding, const LabelledBatch& rows, const ClassTable& taxonomy) {
  const auto cell = [](std::optional<float> chance) { return chance ? fmt::format("{:.6g}", *chance) : ""; };
  const bool suggests = finding.suggestion.label != no_id;
  const auto class_cells = [&](uint32_t label) {
    const std::string_view code = label == no_id ? "" : rows.schema.labels[label];
    return taxonomy.size() > 0 ? fmt::format("{},{}", quote_cell(code), quote_cell(taxonomy.name_of(code)))
                               : quote_cell(code);
  };
  return fmt::format("{},{},{},{},{}", class_cells(finding.label), class_cells(finding.suggestion.label),
                     cell(finding.probability), cell(suggests ? std::optional(finding.suggestion.score) : std::nullopt),
                     quote_cell(replace_all(rows.batch[finding.row].text, "\n", " ")));
}

void warn_of_strangers(const StringTable& labels, const ClassTable& taxonomy) {
  std::vector<std::string> strangers = labels.to_vector();
  std::erase_if(strangers, [&](const std::string& label) { return taxonomy.find(label) != no_id; });
  if (taxonomy.size() == 0 || strangers.empty()) return;
  console().warn(fmt::format("the taxonomy lacks {}{}; such labels are judged as classes of their own",
                             excerpt(strangers[0]), and_more(strangers.size() - 1, "label")));
}

void tell_counts(const std::vector<Finding>& findings, uint64_t top) {
  const auto doubted = std::ranges::count(findings, Verdict::doubted, &Finding::verdict);
  const auto unjudged = std::ranges::count(findings, Verdict::unjudged, &Finding::verdict);
  tell(fmt::format("judged {}; first in the list: {} for which another class is likelier",
                   count_of(findings.size(), "label"), count_of(doubted, "label")));
  if (unjudged > 0) {
    tell(fmt::format("next: {} that could not be judged, for want of another text in the class or of a known word",
                     count_of(unjudged, "label")));
  }
  if (std::cmp_less(top, doubted + unjudged))
    tell(fmt::format("give --top {} to see all of those", doubted + unjudged));
}

void run_audit(const Arguments& arguments) {
  const Method& method = find_method(all_methods(), default_method);
  const Options options(method.options, parse_settings(arguments.assignments));
  const Options terms = Options(term_option_specs(), method.default_terms).with(arguments.terms);
  const ClassTable taxonomy = arguments.taxonomy.read(arguments.data, arguments.layout);
  const ReadRequest request{.path = arguments.data,
                            .layout = Options(layout_option_specs(), arguments.layout),
                            .why_not_negative = "an audit needs text or term counts",
                            .keeps_text = true,
                            .known_labels = taxonomy.codes()};
  RowNames names;
  const LabelledBatch rows =
      read_labelled_batch(request, terms, console(), [&](const RecordBlock& block) { names.add(block); });
  warn_of_strangers(rows.schema.labels, taxonomy);
  const std::vector<Finding> findings = audit(method, rows, options, arguments.seed, console());
  tell_counts(findings, arguments.top);

  const bool with_id = !request.layout.text("id_column").empty();
  std::string output =
      fmt::format("row,{}{},label_probability,suggestion_probability,text\n", with_id ? "id," : "",
                  taxonomy.size() > 0 ? "label,label_name,suggestion,suggestion_name" : "label,suggestion");
  for (const Finding& finding : std::span(findings).first(std::min<size_t>(arguments.top, findings.size()))) {
    const std::string id = with_id ? quote_cell(names.ids[finding.row]) + "," : "";
    output += fmt::format("{},{}{}\n", names.numbers[finding.row], id, cells_of(finding, rows, taxonomy));
  }
  print(output);
}

}  // namespace

void declare_audit(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = root.subcommand("audit", "Print labelled rows as CSV, those whose labels look most wrong first",
                                    "dyad audit coded.csv --top 200 > suspects.csv");
  arguments->taxonomy.declare(command, "a table of codes and names, so that the list shows the names");
  command.required("DATA", arguments->data, "labelled rows, in any format that train reads; - for standard input")
      .number("--top", arguments->top, 1, no_id, "print only so many rows (default: all)")
      .repeated("--set", arguments->assignments, "KEY=VALUE: an option of the default method")
      .number("--seed", arguments->seed, 0, INT64_MAX, "the seed of every random draw (default: 1)")
      .options(layout_option_specs(), arguments->layout, "Reading")
      .options(word_option_specs(), arguments->terms, "Terms")
      .options(encoder_option_specs(), arguments->terms, "Encoder")
      .threads()
      .action([arguments] { run_audit(*arguments); });
}

}  // namespace dyad::cli
