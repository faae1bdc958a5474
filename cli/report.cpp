#include "experiments/report/report.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "core/base/strings.h"

namespace dyad::cli {
namespace {

struct Arguments {
  std::string folder;
  std::string columns;
  std::string compare_on;
  std::string print;
};

void report(const Arguments& arguments) {
  Json changes = Json::object();
  if (!arguments.columns.empty()) changes["columns"] = split(replace_all(arguments.columns, " ", ""), ',');
  if (!arguments.compare_on.empty()) changes["compare_on"] = arguments.compare_on;
  if (!arguments.print.empty()) changes["print"] = split(replace_all(arguments.print, " ", ""), ',');
  print(write_report(arguments.folder, changes));
}

}  // namespace

void declare_report(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  root.subcommand("report", "Make a result folder's tables again from its records",
                  "dyad report results/quick\n"
                  "dyad report out/mine --columns accuracy,model_bytes --print table,overview")
      .required("DIR", arguments->folder, "a folder that holds records/")
      .optional("--columns", arguments->columns, "the table's figures, and 'chosen', with commas between")
      .optional("--compare-on", arguments->compare_on, "the measure of the overview")
      .optional("--print", arguments->print, "which of table, published and overview to print, with commas between")
      .action([arguments] { report(*arguments); });
}

}  // namespace dyad::cli
