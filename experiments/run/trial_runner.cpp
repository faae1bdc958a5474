#include "experiments/run/trial_runner.h"

#include "core/base/interrupts.h"

namespace dyad {

std::string fit_name(const Cell& cell, const Trial& trial) {
  return fmt::format("{} {} {} {} {} {}", cell.dataset_place, cell.method_place, trial.split.describe(), trial.seed,
                     describe(trial.fit_options()), describe(trial.reader.settings()));
}

Record TrialRunner::run(const Cell& cell, const Trial& trial) {
  if (!fit_ || fit_name(cell, trial) != fitted_) {
    fit_.reset();
    if (dataset_ != &cell.dataset()) {
      workbench_.reset();
      dataset_ = &cell.dataset();
      workbench_ = std::make_unique<Workbench>(*dataset_, work_folder_, observer_);
    }
    fit_ = std::make_unique<Fit>(trial, *workbench_, executor_);
    fitted_ = fit_name(cell, trial);
  }
  Record record = fit_->test(trial);
  throw_if_interrupted();
  return record;
}

void warn_of(const Record& record, const std::string& name, const Observer& observer) {
  if (!is_ok(record)) observer.warn(fmt::format("{}: {}", name, record["reason"].get<std::string>()));
  for (const std::string warning : record.value("warnings", Json::array()))
    observer.warn(fmt::format("{}: {}", name, warning));
}

}  // namespace dyad
