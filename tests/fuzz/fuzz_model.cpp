// The model loader, with the checksum as it is and made right, and then every use of what it accepts.
#include <cstring>

#include "baselines/methods.h"
#include "core/base/hash.h"
#include "core/input/memory_rows.h"
#include "core/model/answerer.h"
#include "core/model/reasons.h"
#include "core/model/trust.h"
#include "core/model/update.h"
#include "tests/fuzz/fuzzing.h"

namespace dyad {
namespace {

void use(const std::string& path) {
  const Classifier classifier = Classifier::load(path, all_methods());
  classifier.model->facts();
  classifier.schema.classes.to_vector();
  SparseBuilder<float> builder;
  for (uint32_t term = 0; term < std::min(classifier.schema.vocabulary.size(), 200U); ++term) builder.add(term, 2);
  builder.end_row();
  const SparseRows rows = std::move(builder).build(classifier.schema.vocabulary.size());
  // A model with an encoder is not given one, and so fails where it would look for it.
  const DenseRows vectors{std::vector(classifier.schema.vector_size, 0.5F), classifier.schema.vector_size};
  const Batch batch{.terms = rows, .vectors = vectors};
  const Predictions predictions = classifier.predict_batch(batch, 100);
  for (const Scored& answer : predictions[0]) classifier.label_of(answer.label);
  classifier.model->features_of_batch(batch, 0, classifier.options);
  const std::vector<std::string_view> texts = {"t1w1 t2w2 new"};
  classifier.predict_batch(classifier.batch_of(texts, {}, vectors), 1);
  classifier.model->nearest_rows(batch[0], 3);
  classifier.model->nearest_in_meaning(batch[0], 3);
  summary_of_confidence(classifier);
  reasons_for(classifier, rows[0], 0, 3);
  if (classifier.confidence()) back_off_thresholds_for(classifier, 0.8);
  const bool has_taxonomy = classifier.schema.classes.size() > 0;
  fuzzing::allowing_errors([&] {
    Answerer(classifier, {.min_probability = 0.9, .back_off = has_taxonomy})
        .answer(classifier.batch_of(texts, {}, vectors));
  });
  const std::vector<std::string_view> labels = {has_taxonomy ? classifier.schema.labels[0] : "new"};
  update_from_memory(classifier, texts, labels, {}, {}, {}, {}, vectors);
}

}  // namespace
}  // namespace dyad

extern "C" int LLVMFuzzerTestOneInput(const char* start, size_t size) {
  using namespace dyad;
  std::string bytes(start, size);
  fuzzing::allowing_errors([&] { use(fuzzing::file_of(bytes)); });
  if (size < 8) return 0;
  const uint64_t checksum = hash_bytes({start, size - 8});
  std::memcpy(&bytes[size - 8], &checksum, 8);
  fuzzing::allowing_errors([&] { use(fuzzing::file_of(bytes)); });
  return 0;
}
