#include "core/reduction/dyad/listed_rows.h"

#include <numeric>

#include "core/input/memory_rows.h"

namespace dyad {

std::vector<uint32_t> coded_rows(const TrainingJob& job) {
  std::vector<uint32_t> rows(job.data.size());
  std::iota(rows.begin(), rows.end(), 0);
  if (!has_taxonomy(job)) return rows;
  const Schema& schema = *job.schema;
  std::vector<std::string_view> names;
  std::vector<size_t> first_name = {0};
  for (size_t label = 0; label < schema.labels.size(); ++label) {
    if (const uint32_t place = schema.classes.find(schema.labels[label]); place != no_id)
      std::ranges::copy(schema.classes.names(place), std::back_inserter(names));
    first_name.push_back(names.size());
  }
  const SparseRows terms = rows_of(names, schema);
  std::erase_if(rows, [&](uint32_t row) {
    return std::ranges::all_of(job.data.labels_of(row), [&](uint32_t label) {
      for (size_t name = first_name[label]; name < first_name[label + 1]; ++name) {
        if (std::ranges::equal(terms[name].ids, job.data.rows[row].ids)) return true;
      }
      return false;
    });
  });
  return rows;
}

}  // namespace dyad
