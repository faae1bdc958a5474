#pragma once

#include "core/model/model.h"

// Gives dense vectors to a method that knows only sparse rows: each row becomes its weighted terms and then its vector.
namespace dyad {

std::vector<OptionSpec> joining_options();
std::unique_ptr<Model> train_joined(const TrainingJob& job, decltype(Method::train) train);
std::unique_ptr<Model> load_joined(const StoredModel& stored, decltype(Method::load) load);

/// The method with these two functions, which must take signed values. Without vectors it is as it was.
template <auto train, auto load>
Method also_on_vectors(Method method) {
  for (const OptionSpec& option : joining_options()) method.options.push_back(option);
  method.train = [](const TrainingJob& job) { return train_joined(job, train); };
  method.load = [](const StoredModel& stored) { return load_joined(stored, load); };
  method.reads_vectors = true;
  return method;
}

}  // namespace dyad
