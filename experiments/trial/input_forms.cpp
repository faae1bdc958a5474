#include "experiments/trial/input_forms.h"

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/data/weighting.h"
#include "core/input/corpus.h"
#include "core/input/libsvm.h"
#include "core/input/term_reader.h"
#include "core/storage/descriptor.h"

namespace dyad {
namespace {

/// Test rows get the class number 0, because most readers of LIBSVM need one.
void write_vectors(const SparseRows& rows, const LabelSets& labels, bool as_sets, const std::filesystem::path& path) {
  AtomicFile file(path);
  for (size_t index = 0; index < rows.size(); ++index) {
    std::vector<std::string> numbers;
    if (labels.size() == 0) numbers.emplace_back("0");
    for (const uint32_t label : labels.size() == 0 ? std::span<const uint32_t>() : labels[index])
      numbers.push_back(std::to_string(label));
    if (as_sets) numbers = {join(numbers, ",")};
    for (const std::string& label : numbers) file.write(libsvm_line(label, rows[index]));
  }
  file.commit();
}

void write_texts(const std::filesystem::path& native, bool as_sets, const std::filesystem::path& path) {
  AtomicFile file(path);
  const std::string all = read_file(native);
  for (std::string_view pending = all; !pending.empty();) {
    std::string_view text = take_until(pending, '\n');
    std::vector<std::string> labels = split(take_until(text, '\t'), native_label_separator[0]);
    if (as_sets) labels = {join(labels, "\t")};
    for (const std::string& label : labels) file.write(fmt::format("{}\t{}\n", label, text));
  }
  file.commit();
}

}  // namespace

ReadRequest native_request(const std::string& path, Content content, Purpose purpose, bool has_sets) {
  Settings layout = {{"format", content == Content::text ? "tsv" : "libsvm"}, {"header", "false"}, {"quotes", "none"}};
  if (has_sets) layout.insert({{"multi_label", "set"}, {"label_separator", std::string(native_label_separator)}});
  return {path, Options(layout_option_specs(), layout), purpose, content};
}

PreparedData convert_rows(const PreparedData& native, const std::string& form, const Options& terms, bool takes_sets,
                          const std::filesystem::path& stem) {
  PreparedData converted = native;
  if (form == "text") {
    if (native.content != Content::text) throw UnsuitableData("it reads text, and the data is LIBSVM");
    if (native.has_sets) write_texts(native.train, takes_sets, converted.train = stem.native() + "train");
    return converted;
  }

  const auto [schema, rows] =
      read_labelled_batch(native_request(native.train, native.content, Purpose::train, native.has_sets), terms);
  RecordSource test(native_request(native.test, native.content, Purpose::predict, native.has_sets));
  const SparseRows test_rows = read_rows(test, terms, schema.vocabulary);
  const bool weighs = form != "counts" && holds_counts(rows.terms);
  const Weighting weighting = weighs ? Weighting::fit(Weighting::Kind::log_tfidf, rows.terms) : Weighting();

  converted.is_numbered = true;
  converted.features = rows.terms.columns;
  write_vectors(weighting.apply(rows.terms), rows.labels, takes_sets, converted.train = stem.native() + "train");
  write_vectors(weighting.apply(test_rows), {}, false, converted.test = stem.native() + "test");
  return converted;
}

}  // namespace dyad
