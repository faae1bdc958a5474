#pragma once

#include "core/model/model.h"

// Gives dense vectors to a method that knows only sparse rows: each row becomes its weighted terms and then its vector.
namespace dyad {

std::vector<OptionSpec> joining_options();
std::unique_ptr<Model> train_joined(const TrainingJob& job, const Method& plain);
std::unique_ptr<Model> load_joined(const StoredModel& stored, const Method& plain);

/// The same method, which must take signed values, with vectors too. Without them it is as it was.
template <Method (*plain)()>
Method also_on_vectors() {
  Method method = plain();
  for (const OptionSpec& option : joining_options()) method.options.push_back(option);
  method.train = [](const TrainingJob& job) { return train_joined(job, plain()); };
  method.load = [](const StoredModel& stored) { return load_joined(stored, plain()); };
  method.reads_vectors = true;
  return method;
}

}  // namespace dyad
