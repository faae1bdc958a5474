#include "core/model/row_vectors.h"

#include <unordered_map>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/encoder/opening.h"

namespace dyad {

void use_encoder(Schema& schema, const std::string& name, const Observer& observer) {
  const std::shared_ptr<const Encoder> encoder = open_encoder(schema.terms.with({{"encoder", name}}), observer);
  schema.terms = schema.terms.with(encoder->settings());
  schema.embedder = encoder;
}

void attach_encoder(Schema& schema, const Observer& observer) {
  if (!names_encoder(schema.terms) || schema.embedder) return;
  if (schema.content == Content::vectors && schema.vocabulary.size() > 0)
    fail("an encoder reads text, and these rows are numbers");
  use_encoder(schema, schema.terms.text("encoder"), observer);
  observer.note(fmt::format("encoding with {}: at most {} tokens a text, prefix {}", schema.terms.text("encoder"),
                            schema.terms.integer("encoder_tokens"), excerpt(schema.terms.text("encoder_prefix"))));
}

DenseRows vectors_of(const StringTable& texts, const Embedder& embedder, const Observer& observer) {
  // Real lists repeat their texts, and encoding costs far more than all else.
  std::unordered_map<std::string_view, uint32_t> numbers;
  std::vector<std::string_view> distinct;
  std::vector<uint32_t> of_row(texts.size(), no_id);
  for (size_t row = 0; row < texts.size(); ++row) {
    if (trim(texts[row]).empty()) continue;
    const auto [entry, is_new] = numbers.try_emplace(texts[row], distinct.size());
    if (is_new) distinct.push_back(entry->first);
    of_row[row] = entry->second;
  }
  DenseRows vectors = embedder.embed(StringTable::of(distinct), observer);
  vectors.follow_text = true;
  return distinct.size() < texts.size() ? vectors.select(of_row) : vectors;
}

DenseRows vectors_of(const StringTable& texts, const Schema& schema, const Observer& observer) {
  DenseRows vectors = vectors_of(texts, *schema.embedder, observer);
  if (schema.vector_size > 0 && vectors.columns != schema.vector_size)
    fail("the model is damaged: its vectors are not its encoder's");
  return vectors;
}

Batch embedded(Batch batch, const Schema& schema, const Observer& observer) {
  if (!schema.embedder || batch.vectors.columns > 0 || batch.size() == 0) return batch;
  if (batch.texts.size() == 0) fail("an encoder reads text, and these rows have none");
  batch.vectors = vectors_of(batch.texts, schema, observer);
  return batch;
}

void require_fitting_vectors(const DenseRows& vectors, const Schema& schema) {
  const size_t given = vectors.are_given() ? vectors.columns : 0;
  const size_t needed = schema.embedder ? 0 : schema.vector_size;
  if (given == needed) return;
  if (schema.embedder) fail("the model makes its own vectors with an encoder, and takes no others");
  if (needed == 0) fail("the model was trained without vectors, and takes none");
  if (given == 0)
    fail("the model was trained on given vectors, and needs one for each row; see --vectors, or vectors= in Python");
  fail("the model was trained on vectors of {}, and these have {}", count_of(needed, "value"), given);
}

}  // namespace dyad
