#include "experiments/report/report.h"

#include "cli/commands.h"
#include "cli/console.h"

namespace dyad::cli {

void declare_report(Command& root) {
  const auto folder = std::make_shared<std::string>();
  root.subcommand("report", "Make a result folder's tables again from its records", "dyad report results/quick")
      .required("DIR", *folder, "a folder that holds records/")
      .action([folder] { print(write_report(*folder)); });
}

}  // namespace dyad::cli
