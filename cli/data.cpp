#include "cli/commands.h"
#include "cli/console.h"
#include "core/input/corpus.h"
#include "experiments/data/catalogue.h"
#include "experiments/data/labelled_rows.h"
#include "experiments/data/obtain.h"
#include "experiments/data/recipes.h"

namespace dyad::cli {
namespace {

const char* availability(const DatasetSpec& dataset) {
  if (is_present(dataset)) return "present";
  if (!dataset.recipe.empty() && dataset.originals.empty()) return "made on demand";
  const DataFile& first = dataset.originals.empty() ? dataset.files.at("train") : dataset.originals[0];
  return first.url.empty() && !dataset.archive ? "fetch by hand" : "download";
}

std::string if_known(uint64_t count) { return count == 0 ? "?" : std::to_string(count); }

void list() {
  tell("the data folder is " + data_folder().native());
  print(fmt::format("{:<20} {:>8} {:>9}  {:<15} {}\n", "name", "classes", "rows", "state", "task"));
  for (const DatasetSpec& dataset : load_catalogue()) {
    print(fmt::format("{:<20} {:>8} {:>9}  {:<15} {}\n", dataset.name, if_known(dataset.classes),
                      if_known(dataset.files.at("train").rows), availability(dataset), dataset.task));
  }
}

DatasetSpec get_checked(const std::string& name) {
  DatasetSpec dataset = find_in_catalogue(name);
  obtain(dataset, console());
  checksums_of(dataset);
  return dataset;
}

void get(const std::string& name) {
  const DatasetSpec dataset = get_checked(name);
  // A set that was made before the catalogue listed such a file lacks it.
  const auto is_there = [](const auto& extra) { return exists(extra.second.path); };
  if (dataset.originals.empty() && !dataset.recipe.empty() && !std::ranges::all_of(dataset.extras, is_there))
    follow_recipe(dataset, console());
  for (const auto& part : dataset.files) read_part(dataset, part.first, console());
  tell(fmt::format("credit: {}\nlicence: {}", dataset.credit, dataset.licence));
  print(dataset.files.at("train").path.parent_path().native() + "\n");
}

void print_shape(const std::string& title, const std::string& path, const Settings& reader) {
  const Dataset data =
      read_corpus({path, Options(layout_option_specs(), settings_among(reader, layout_option_specs()))},
                  Options(term_option_specs(), settings_among(reader, term_option_specs())), {.warn = console().warn})
          .data;
  std::vector<uint32_t> sizes = data.class_sizes();
  std::sort(sizes.begin(), sizes.end());
  print(fmt::format("{}\t{}\t{}\t{}\t{:.1f}\t{}\t{}\t{}\n", title, data.size(), data.class_count, data.term_count(),
                    static_cast<double>(data.rows.ids.size()) / static_cast<double>(data.size()), sizes.front(),
                    sizes[sizes.size() / 2], sizes.back()));
}

void stats(const std::string& name) {
  DatasetSpec dataset;
  dataset.files[name] = {name};
  if (!std::filesystem::is_regular_file(name)) dataset = get_checked(name);
  print("part\trows\tclasses\tterms\tterms_a_row\tsmallest_class\tmedian_class\tlargest_class\n");
  for (const auto& [part, file] : dataset.files) print_shape(part, file.path, dataset.reader);
}

}  // namespace

void declare_data(Command& root) {
  const auto name = std::make_shared<std::string>();
  Command data =
      root.subcommand("data", "List, get and describe the catalogue's data sets, kept in $DYAD_DATA or the XDG cache",
                      "dyad data list\ndyad data get wordnet\ndyad data stats wordnet");
  data.subcommand("list", "List the data sets", "dyad data list").action(list);
  data.subcommand("get", "Make or download a data set, check it, and print its folder", "dyad data get wordnet")
      .required("NAME", *name, "a name from 'dyad data list'")
      .suggesting([] { return names_of(load_catalogue()); })
      .action([name] { get(*name); });
  data.subcommand("stats", "Print the shape of a data set or a file",
                  "dyad data stats wordnet\ndyad data stats train.tsv")
      .required("NAME", *name, "a name from 'dyad data list', or a file")
      .action([name] { stats(*name); });
}

}  // namespace dyad::cli
