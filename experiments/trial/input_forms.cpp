#include "experiments/trial/input_forms.h"

#include "core/base/error.h"
#include "core/data/weighting.h"
#include "core/input/corpus.h"
#include "core/input/libsvm.h"
#include "core/input/term_reader.h"

namespace dyad {
namespace {

/// Test rows get the class number 0, because most readers of LIBSVM need one.
void write_vectors(const SparseRows& rows, std::span<const uint32_t> labels, const std::filesystem::path& path) {
  AtomicFile file(path);
  for (size_t index = 0; index < rows.size(); ++index) {
    file.write(libsvm_line(std::to_string(labels.empty() ? 0 : labels[index]), rows[index]));
  }
  file.commit();
}

}  // namespace

ReadRequest native_request(const std::string& path, Content content, Purpose purpose) {
  return {path,
          Options(layout_option_specs(),
                  {{"format", content == Content::text ? "tsv" : "libsvm"}, {"header", "false"}, {"quotes", "none"}}),
          purpose, content};
}

PreparedData convert_rows(const PreparedData& native, const std::string& form, const Options& terms,
                          const std::filesystem::path& stem) {
  if (form == "text" && native.content == Content::text) return native;
  if (form == "text") throw UnsuitableData("it reads text, and the data is LIBSVM");

  const Corpus corpus = read_corpus(native_request(native.train, native.content, Purpose::train), terms);
  RecordSource test(native_request(native.test, native.content, Purpose::predict));
  const SparseRows test_rows = read_rows(test, terms, corpus.schema.vocabulary);
  const bool weighs = form != "counts" && holds_counts(corpus.data.rows);
  const Weighting weighting = weighs ? Weighting::fit(Weighting::Kind::log_tfidf, corpus.data.rows) : Weighting();

  PreparedData converted = native;
  converted.is_numbered = true;
  converted.features = corpus.data.term_count();
  write_vectors(weighting.apply(corpus.data.rows), corpus.data.labels.span(),
                converted.train = stem.native() + "train");
  write_vectors(weighting.apply(test_rows), {}, converted.test = stem.native() + "test");
  return converted;
}

}  // namespace dyad
