#include "experiments/trial/fit.h"

#include <unistd.h>

#include <cstring>

#include "baselines/methods.h"
#include "core/base/strings.h"
#include "core/model/classifier.h"
#include "core/storage/atomic_file.h"
#include "experiments/data/catalogue.h"
#include "experiments/file_names.h"
#include "experiments/process/machine_load.h"
#include "experiments/suite/table_spec.h"
#include "experiments/trial/input_forms.h"
#include "experiments/trial/provenance.h"
#include "experiments/trial/scoring.h"
#include "experiments/trial/worker.h"

namespace dyad {
namespace {

namespace fs = std::filesystem;

const std::array phases = {"load_seconds", "read_seconds", "work_seconds", "write_seconds"};

/// A child may print without end, so only the last lines are read.
std::vector<std::string> last_lines(const fs::path& log) {
  if (!exists(log)) return {};
  const Descriptor file = Descriptor::for_reading(log);
  constexpr off_t most = 8192;
  lseek(file.number(), std::max<off_t>(0, static_cast<off_t>(file.file_size()) - most), SEEK_SET);
  return split(trim(file.read_to_end()), '\n');
}

/// Everything in the folder counts, for some programs write several files beside the name that they were given.
uint64_t bytes_below(const fs::path& folder) {
  uint64_t bytes = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder))
    bytes += entry.is_regular_file() ? entry.file_size() : 0;
  return bytes;
}

Json figures_of(const ProcessResult& result, const fs::path& timings) {
  Json figures = {
      {"wall_seconds", result.wall_seconds}, {"cpu_seconds", result.cpu_seconds}, {"peak_bytes", result.peak_bytes}};
  const bool is_readable = is_regular_file(timings) && file_size(timings) < 4096;
  const Json reported = is_readable ? Json::parse(read_file(timings), nullptr, false) : Json();
  for (const char* name : phases) {
    if (reported.contains(name) && reported[name].is_number() && reported[name] >= 0) figures[name] = reported[name];
  }
  if (reported.contains(encode_figure) && reported[encode_figure].is_number())
    figures[encode_figure] = reported[encode_figure];
  if (reported.contains("bytes_needed") && reported["bytes_needed"].is_number_unsigned())
    figures["bytes_needed"] = reported["bytes_needed"];
  return figures;
}

/// The step alone, and the step with its reading, loading and writing. Both are the whole process unless it says more.
std::pair<double, double> seconds_of(const Json& figures) {
  if (!figures.contains("work_seconds")) return {figures["wall_seconds"], figures["wall_seconds"]};
  double total = 0;
  for (const char* name : phases) total += figures.value(name, 0.0);
  return {figures["work_seconds"], total};
}

}  // namespace

Fit::Fit(const Trial& trial, Workbench& workbench, const Executor& executor) : executor_(executor) {
  const auto& program = trial.method->program;
  try {
    if (names_encoder(trial.terms())) {
      if (program || !find_method(all_methods(), trial.method->name).reads_vectors)
        throw UnsuitableData("the method takes no encoder");
      vector_cache_ = absolute(data_folder()) / "vectors" / file_name_for(workbench.dataset().name);
    }
    data_ = &workbench.prepare(trial.split, program ? program->input : native_form, trial.terms(),
                               program && program->takes_sets);
    const auto is_trained = [&](uint32_t truth) { return truth < data_->labels.size(); };
    if (trial.split.kind == Split::Kind::fold && std::none_of(data_->truths.begin(), data_->truths.end(), is_trained))
      fail("no row of {} has its class in the other folds; {}", trial.split.describe(), trial.split.advice());
  } catch (const UnsuitableData& error) {
    training_ = {status::no_data, error.what(), {}, {}};
    return;
  } catch (const Error& error) {
    training_ = {status::bad_data, error.what(), {}, {}};
    return;
  }
  files_ = folder_.emplace(workbench.folder()).path();
  create_directory(files_ / "fit");
  training_ = run(trial, true);
  if (exists(files_ / "fit")) model_bytes_ = bytes_below(files_ / "fit");
}

std::vector<std::string> Fit::command(const Trial& trial, bool training) const {
  const fs::path& rows = training ? data_->train : data_->test;
  Settings values = {{training ? "train" : "test", rows},
                     {"model", files_ / "fit/model"},
                     {"timings", files_ / "timings"},
                     {"predictions", files_ / "predictions"},
                     {"seed", std::to_string(trial.seed)},
                     {"threads", std::to_string(trial.threads)},
                     {"classes", std::to_string(data_->labels.size())},
                     {"features", std::to_string(data_->features)}};
  if (const auto& program = trial.method->program) {
    values.merge(trial.options.settings());
    values.emplace(memory_placeholder, std::to_string(trial.limits.memory_bytes));
    values.emplace(top_k_placeholder, std::to_string(data_->top_k()));
    return fill_placeholders(training ? program->train : program->predict, values);
  }
  std::vector<std::string> words = {executor_.dyad_program,
                                    worker_command,
                                    training ? "train" : "predict",
                                    trial.method->name,
                                    data_->content == Content::text ? "text" : "libsvm",
                                    training && trial.taxonomy ? data_->coded : rows};
  for (const char* name : {"model", "timings", "predictions", "seed", "threads"}) words.push_back(values[name]);
  words.insert(words.end(), {vector_cache_, data_->has_sets ? "set" : "each", std::to_string(data_->top_k())});
  for (const auto& [name, value] : training ? trial.fit_options() : trial.options.settings())
    words.push_back(fmt::format("{}={}", name, value));
  words.emplace_back("--");
  for (const auto& [name, value] : trial.terms().settings()) words.push_back(fmt::format("{}={}", name, value));
  if (!training || !trial.taxonomy) return words;
  words.insert(words.end(), {"--", data_->taxonomy});
  for (const auto& [name, value] : trial.taxonomy->settings()) words.push_back(fmt::format("{}={}", name, value));
  return words;
}

Fit::Step Fit::run(const Trial& trial, bool training) const {
  remove_all(files_ / "timings");
  remove_all(files_ / "predictions");
  const auto& program = trial.method->program;
  const ProcessRequest request{command(trial, training), files_ / "log", trial.limits,
                               program ? program->folder : files_, trial.threads};
  const double busy = machine_cpu_seconds();
  const ProcessResult result = run_measured(executor_.dyad_program, request, executor_.tick);
  const double others = machine_cpu_seconds() - busy - result.cpu_seconds;
  const std::vector<std::string> lines = last_lines(request.log);
  Step step{status::ok, "", figures_of(result, files_ / "timings"), {}};
  // The margin is for the supervisor, and for the coarse ticks in which the system counts.
  step.figures["shared_machine"] = others > 0.25 * result.wall_seconds + 0.1;
  for (const std::string& line : lines) {
    if (line.starts_with("warning: ") && step.warnings.size() < 10)
      step.warnings.push_back(without_paths(line.substr(9)));
  }
  const auto failed = [&](const std::string& state, const std::string& cause) {
    step.state = state;
    step.reason = fmt::format("{} {}", training ? "training" : "prediction", cause);
  };
  std::string said = lines.empty() ? "" : ": " + lines.back().substr(0, 400);
  // On a full disk a program cannot even log why it failed.
  if (space(files_).available == 0) said += fmt::format(" ({})", std::strerror(ENOSPC));
  if (result.ending == Ending::over_time) {
    failed(status::over_time, fmt::format("took over {:g} s", trial.limits.seconds));
  } else if (result.ending == Ending::over_memory) {
    failed(status::over_memory, "took over " + format_bytes(trial.limits.memory_bytes));
  } else if (result.ending == Ending::not_started) {
    failed(status::crashed, fmt::format("could not start: {}", std::strerror(result.code)));
  } else if (result.ending == Ending::signalled) {
    failed(status::crashed, fmt::format("died of signal {} ({}){}", result.code, strsignal(result.code), said));
  } else if (result.code != 0) {
    failed(step.figures.contains("bytes_needed") ? status::too_large : status::crashed,
           fmt::format("ended with status {}{}", result.code, said));
  }
  return step;
}

Record Fit::test(const Trial& trial) {
  Step predicting = training_.state == status::ok ? run(trial, false) : Step();
  const Step& last = training_.state == status::ok ? predicting : training_;
  std::string answers;
  Json measures;
  try {
    if (last.state == status::ok) {
      answers = read_file(files_ / "predictions");
      measures = score_predictions(answers, *data_, trial.split.kind == Split::Kind::test);
    }
  } catch (const Error& error) {
    predicting.state = status::crashed;
    predicting.reason = error.what();
  }
  Record record = make_record(trial, last.state, last.reason);
  if (last.state == status::too_large) record["bytes_needed"] = last.figures["bytes_needed"];
  if (!training_.figures.is_null()) record["train"] = training_.figures;
  if (!predicting.figures.is_null()) record["predict"] = predicting.figures;
  if (!is_ok(record)) return record;

  if (!trial.answers_folder.empty()) {
    const fs::path kept = answers_file(trial.answers_folder, trial.key());
    create_directories(kept.parent_path());
    write_file(kept, answers_table(answers, *data_));
  }
  const auto [train_seconds, train_total] = seconds_of(training_.figures);
  const auto [predict_seconds, predict_total] = seconds_of(predicting.figures);
  record.update(
      {{"train_seconds", train_seconds},
       {"predict_seconds", predict_seconds},
       {"total_seconds", train_total + predict_total},
       {"peak_bytes", std::max(training_.figures["peak_bytes"], predicting.figures["peak_bytes"])},
       {"model_bytes", model_bytes_},
       {"shared_machine", training_.figures["shared_machine"] == true || predicting.figures["shared_machine"] == true},
       {"warnings", training_.warnings}});
  if (training_.figures.contains(encode_figure))
    record[encode_figure] = training_.figures.value(encode_figure, 0.0) + predicting.figures.value(encode_figure, 0.0);
  record.update(measures);
  return record;
}

}  // namespace dyad
