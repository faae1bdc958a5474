#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "baselines/methods.h"
#include "core/base/error.h"
#include "core/encoder/opening.h"
#include "core/model/answerer.h"
#include "core/model/reasons.h"
#include "core/model/row_vectors.h"
#include "core/model/set_terms.h"
#include "core/model/taxonomy_training.h"
#include "core/model/trust.h"
#include "core/model/update.h"
#include "core/taxonomy/taxonomy_file.h"
#include "python/interruptible.h"

// The thin layer under dyad.Classifier; dyad/_core.pyi describes it.
namespace dyad::python {
namespace {

namespace nb = nanobind;

template <class T>
using Input = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Csr = std::tuple<Input<uint64_t>, Input<uint32_t>, Input<float>>;
using Strings = std::vector<std::string_view>;
using Labels = std::pair<Strings, SetSizes>;
/// Empty if every row counts once.
using Weights = std::vector<float>;
using Terms = std::variant<Csr, Strings>;
/// Without columns if the rows have no vectors.
using Vectors = nb::ndarray<const float, nb::ndim<2>, nb::c_contig, nb::device::cpu>;
using Rows = std::pair<Terms, Vectors>;

/// These two borrow from the call's arguments, which outlive them.
DenseRows vectors_in(const Rows& rows) {
  return {{{rows.second.data(), rows.second.size()}, nullptr}, rows.second.shape(1)};
}

MemoryRows borrow(const Rows& given) {
  const Terms& rows = given.first;
  if (const auto* texts = std::get_if<Strings>(&rows)) return *texts;
  const auto& [offsets, ids, values] = std::get<Csr>(rows);
  if (ids.size() != values.size() || offsets.size() == 0) fail("the sparse rows are malformed");
  return SparseRows{{{offsets.data(), offsets.size()}, nullptr},
                    {{ids.data(), ids.size()}, nullptr},
                    {{values.data(), values.size()}, nullptr},
                    no_id};
}

template <class T>
nb::object matrix_of(std::vector<T> values, size_t rows, size_t columns) {
  auto* owned = new std::vector<T>(std::move(values));
  const nb::capsule owner(owned, [](void* held) noexcept { delete static_cast<std::vector<T>*>(held); });
  return nb::ndarray<nb::numpy, T>(owned->data(), {rows, columns}, owner).cast();
}

/// A class's code, name, description, parent and synonyms.
using ClassFields = std::tuple<std::string, std::string, std::string, std::string, std::vector<std::string>>;

std::vector<ClassFields> taxonomy_in(const std::string& path, const Settings& settings) {
  std::vector<ClassFields> classes;
  run_interruptibly(1, [&](const Observer& observer) {
    for (const ClassInfo& each : read_taxonomy(path, Options(taxonomy_option_specs(), settings), observer).to_vector())
      classes.emplace_back(each.code, each.name, each.description, each.parent, each.synonyms);
  });
  return classes;
}

ClassTable taxonomy_of(const std::vector<ClassFields>& given, bool any_level) {
  std::vector<ClassInfo> classes;
  classes.reserve(given.size());
  for (const auto& [code, name, description, parent, synonyms] : given)
    classes.push_back({code, name, description, parent, synonyms});
  return ClassTable(classes, any_level);
}

Classifier train(const std::string& name, const Rows& rows, const Labels& labels, const Weights& weights,
                 const ClassTable& taxonomy, const Settings& settings, uint64_t seed, size_t threads) {
  const Method& method = find_method(all_methods(), name);
  const TrainingOptions options(method, labels.second ? with_set_terms(method.default_terms, settings) : settings);
  Classifier trained;
  run_interruptibly(threads, [&](const Observer& observer) {
    trained = train_from_memory(method, options,
                                {borrow(rows), labels.first, weights, taxonomy, vectors_in(rows), labels.second}, seed,
                                observer);
  });
  return trained;
}

Classifier updated(const Classifier& old, const Rows& rows, const Labels& labels, const Weights& weights,
                   const ClassTable& taxonomy, const std::vector<std::string>& removed, size_t threads) {
  Classifier changed;
  run_interruptibly(threads, [&](const Observer& observer) {
    const bool has_no_rows = labels.second ? labels.second->empty() : labels.first.empty();
    changed = update_from_memory(old, has_no_rows ? MemoryRows() : borrow(rows), labels.first, removed, observer,
                                 weights, taxonomy, vectors_in(rows), labels.second);
  });
  return changed;
}

Classifier calibrated(const Classifier& old, const Rows& rows, const Labels& labels, size_t threads) {
  Classifier changed;
  run_interruptibly(threads, [&](const Observer& observer) {
    changed = calibrate_from_memory(old, borrow(rows), labels.first, observer, vectors_in(rows), labels.second);
  });
  return changed;
}

/// Calls `visit(first, batch)` on pieces of the rows, so that Ctrl-C is heard between them.
void for_each_piece(const Classifier& classifier, const Rows& rows, size_t threads,
                    const std::function<void(size_t, const Batch&)>& visit) {
  constexpr size_t piece_rows = 512;
  run_interruptibly(threads, [&](const Observer& observer) {
    const Batch batch = classifier.batch_of(borrow(rows), observer, vectors_in(rows));
    Progress progress(observer, "predicting", batch.size());
    parallel_ranges(batch.size(), piece_rows, [&](size_t begin, size_t end) {
      std::vector<uint32_t> chosen(end - begin);
      std::iota(chosen.begin(), chosen.end(), begin);
      visit(begin, batch.select(chosen));
      progress.advance(end - begin);
    });
  });
}

/// Among the labels that Python is given; -1 for none.
int32_t place_of(uint32_t label, const Classifier& classifier) {
  return label == no_id ? -1 : static_cast<int32_t>(label) - static_cast<int32_t>(classifier.schema.first_label());
}

nb::tuple predict(const Classifier& classifier, const Rows& given, size_t top_k, size_t threads) {
  const MemoryRows rows = borrow(given);
  const size_t width = std::clamp<size_t>(top_k, 1, classifier.schema.label_count());
  std::vector<int32_t> labels(size_of(rows) * width);
  std::vector<float> scores(labels.size());
  for_each_piece(classifier, given, threads, [&](size_t first, const Batch& batch) {
    const Predictions found = classifier.predict_batch(batch, width);
    for (size_t cell = 0; cell < found.size() * width; ++cell) {
      labels[first * width + cell] = place_of(found[cell / width][cell % width].label, classifier);
      scores[first * width + cell] = found[cell / width][cell % width].score;
    }
  });
  return nb::make_tuple(matrix_of(std::move(labels), size_of(rows), width),
                        matrix_of(std::move(scores), size_of(rows), width));
}

std::vector<Answer> answer(const Classifier& classifier, const Rows& given, size_t top_k,
                           std::optional<double> min_probability, std::optional<double> precision, bool back_off,
                           bool labels, size_t threads) {
  const Answerer answerer(classifier, {top_k, min_probability, precision, back_off, labels});
  const MemoryRows rows = borrow(given);
  std::vector<Answer> answers(size_of(rows));
  for_each_piece(classifier, given, threads,
                 [&](size_t first, const Batch& batch) { std::ranges::move(answerer.answer(batch), &answers[first]); });
  return answers;
}

auto explain(const Classifier& classifier, const Rows& given, size_t top_k, size_t words, size_t threads) {
  using Words = std::vector<std::pair<std::string, double>>;
  const MemoryRows rows = borrow(given);
  const auto* texts = std::get_if<Strings>(&given.first);
  std::vector<std::vector<std::tuple<uint32_t, float, Words>>> table(size_of(rows));
  for_each_piece(classifier, given, threads, [&](size_t first, const Batch& batch) {
    const Predictions found = classifier.predict_batch(batch, top_k);
    Explainer explainer(classifier);
    for (size_t row = 0; row < batch.size(); ++row) {
      explainer.set_row(batch.terms[row], texts == nullptr ? "" : (*texts)[first + row]);
      for (const Scored& guess : found[row].first(found[row][0].label == no_id ? 0 : found.width())) {
        Words spoken;
        for (const Reason& reason : explainer.reasons_for(guess.label, words))
          spoken.emplace_back(reason.term, reason.share);
        table[first + row].emplace_back(place_of(guess.label, classifier), guess.score, spoken);
      }
    }
  });
  return table;
}

auto nearest_rows(const Classifier& classifier, const Rows& given, size_t most, bool by_meaning, size_t threads) {
  if (by_meaning && classifier.schema.vector_size == 0) fail("the model has no vectors; train it with an encoder");
  const auto find = by_meaning ? &Model::nearest_in_meaning : &Model::nearest_rows;
  const MemoryRows rows = borrow(given);
  std::vector<std::vector<std::tuple<std::vector<int32_t>, float, std::string_view>>> table(size_of(rows));
  for_each_piece(classifier, given, threads, [&](size_t first, const Batch& batch) {
    for (size_t row = 0; row < batch.size(); ++row) {
      for (const NearRow& near : std::invoke(find, *classifier.model, batch[row], most)) {
        std::vector<int32_t> places;
        for (const uint32_t label : near.labels.empty() ? std::span(&near.label, 1) : near.labels)
          places.push_back(place_of(label, classifier));
        std::erase(places, -1);
        table[first + row].emplace_back(std::move(places), near.cosine, near.text);
      }
    }
  });
  return table;
}

std::map<std::string, OptionValue> options_of(const Classifier& classifier) {
  std::map<std::string, OptionValue> all = classifier.schema.terms.values();
  all.insert(classifier.options.values().begin(), classifier.options.values().end());
  // It is of one encoder, and must not bind a later fit with another.
  all.erase("encoder_checksum");
  return all;
}

Classifier load(const std::string& path, const std::string& encoder) {
  Classifier loaded;
  run_interruptibly(0, [&](const Observer& observer) {
    loaded = Classifier::load(path, all_methods());
    if (!encoder.empty()) loaded.find_encoder(encoder, observer);
  });
  return loaded;
}

nb::object embed(const Strings& texts, const Settings& settings, size_t threads) {
  const Options terms(embedding_option_specs(), settings);
  DenseRows vectors;
  run_interruptibly(threads, [&](const Observer& observer) {
    vectors = vectors_of(StringTable::of(texts), *open_encoder(terms, observer), observer);
  });
  return matrix_of(vectors.values.to_vector(), texts.size(), vectors.columns);
}

void save(Classifier classifier, const std::string& path, const std::string& annotation) {
  classifier.annotation = annotation;
  AtomicFile file(path);
  classifier.save(file);
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const TooLargeError& error) {
    PyErr_SetString(PyExc_MemoryError, error.what());
  } catch (const SystemError& error) {
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.number(), error.what()).ptr());
  } catch (const Error& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  }
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro's own signature
NB_MODULE(_core, module) {
  const auto without_gil = nb::call_guard<nb::gil_scoped_release>();
  nb::register_exception_translator(translate);
  nb::class_<ClassTable>(module, "Taxonomy").def("name_of", &ClassTable::name_of);
  module.def("read_taxonomy", taxonomy_in);
  module.def("taxonomy_of", taxonomy_of);
  module.def("train", train);
  module.def("load", load);
  module.def("embed", embed);
  nb::class_<Guess>(module, "Guess")
      .def_ro("label", &Guess::label)
      .def_ro("name", &Guess::name)
      .def_ro("score", &Guess::score);
  nb::class_<Answer>(module, "Answer")
      .def_ro("label", &Answer::label)
      .def_ro("name", &Answer::name)
      .def_ro("score", &Answer::score)
      .def_ro("guesses", &Answer::guesses)
      .def_ro("labels", &Answer::labels)
      .def_prop_ro("status", [](const Answer& self) { return name_of(self.status); });
  nb::class_<Classifier>(module, "Model")
      .def("predict", predict)
      .def("answer", answer, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg())
      .def("explain", explain)
      .def("nearest_rows", nearest_rows)
      .def("updated", updated)
      .def("calibrated", calibrated)
      .def("save", save, without_gil)
      .def_ro("seed", &Classifier::seed)
      .def_ro("annotation", &Classifier::annotation)
      .def_prop_ro("method", [](const Classifier& self) { return self.method->name; })
      .def_prop_ro("why_uncalibrated", why_uncalibrated)
      .def_prop_ro("taxonomy", [](const Classifier& self) { return self.schema.classes; })
      .def_prop_ro("takes_sets", [](const Classifier& self) { return self.schema.takes_sets; })
      .def_prop_ro("options", options_of)
      .def_prop_ro("labels", [](const Classifier& self) { return self.schema.label_list(); })
      .def_prop_ro("class_sizes", [](const Classifier& self) {
        return std::vector(self.class_sizes.begin() + self.schema.first_label(), self.class_sizes.end());
      });
}

}  // namespace dyad::python
