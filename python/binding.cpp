#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "baselines/methods.h"
#include "core/base/error.h"
#include "core/input/memory_rows.h"
#include "core/model/reasons.h"
#include "core/model/update.h"
#include "python/interruptible.h"

// The thin layer under dyad.Classifier; dyad/_core.pyi describes it.
namespace dyad::python {
namespace {

namespace nb = nanobind;

template <class T>
using Input = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Csr = std::tuple<Input<uint64_t>, Input<uint32_t>, Input<float>>;
using Strings = std::vector<std::string_view>;
using Rows = std::variant<Csr, Strings>;

/// It borrows from the call's arguments, which outlive it.
MemoryRows borrow(const Rows& rows) {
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

Classifier train(const std::string& name, const Rows& rows, const Strings& labels, const Settings& settings,
                 uint64_t seed, size_t threads) {
  const Method& method = find_method(all_methods(), name);
  std::vector<OptionSpec> specs = term_option_specs();
  specs.insert(specs.end(), method.options.begin(), method.options.end());
  const Settings all = Options(specs, method.default_terms).with(settings).settings();
  const Options options(method.options, settings_among(all, method.options));
  const Options terms(term_option_specs(), settings_among(all, term_option_specs()));
  Classifier trained;
  run_interruptibly(threads, [&](const Observer& observer) {
    trained = Classifier::train(method, corpus_of(borrow(rows), labels, terms, observer), options, seed, observer);
  });
  return trained;
}

Classifier updated(const Classifier& old, const Rows& rows, const Strings& labels,
                   const std::vector<std::string>& removed, size_t threads) {
  Classifier changed;
  run_interruptibly(threads, [&](const Observer& observer) {
    changed =
        update(old, labels.empty() ? Corpus() : corpus_of(borrow(rows), labels, old.schema.terms, observer), removed);
  });
  return changed;
}

/// Calls `visit(first, rows, predictions)` on pieces of the rows, so that Ctrl-C is heard between them.
template <class Visit>
void for_each_prediction(const Classifier& classifier, const Rows& given, size_t top_k, size_t threads,
                         const Visit& visit) {
  run_interruptibly(threads, [&](const Observer& observer) {
    const SparseRows rows = rows_of(borrow(given), classifier.schema, observer);
    if (classifier.method->needs_counts &&
        std::any_of(rows.values.begin(), rows.values.end(), [](float value) { return value < 0; })) {
      fail("Negative values in data, but the model was trained on term counts");
    }
    if (classifier.model->weighting().expects_counts() && !holds_counts(rows))
      observer.warn("the model was trained on counts, but these values are not counts");
    Progress progress(observer, "predicting", rows.size());
    parallel_ranges(rows.size(), 512, [&](size_t begin, size_t end) {
      std::vector<uint32_t> chosen(end - begin);
      std::iota(chosen.begin(), chosen.end(), begin);
      const SparseRows some = select_rows(rows, chosen);
      visit(begin, some, classifier.predict(some, top_k));
      progress.advance(end - begin);
    });
  });
}

size_t size_of(const Rows& rows) {
  return rows.index() == 0 ? std::max<size_t>(std::get<0>(std::get<Csr>(rows)).size(), 1) - 1
                           : std::get<Strings>(rows).size();
}

nb::tuple predict(const Classifier& classifier, const Rows& rows, size_t top_k, size_t threads) {
  const size_t width = std::clamp<size_t>(top_k, 1, classifier.class_count());
  std::vector<int32_t> labels(size_of(rows) * width);
  std::vector<float> scores(labels.size());
  for_each_prediction(classifier, rows, width, threads, [&](size_t first, const SparseRows&, const Predictions& found) {
    for (size_t cell = 0; cell < found.size() * width; ++cell) {
      labels[first * width + cell] = static_cast<int32_t>(found[cell / width][cell % width].label);
      scores[first * width + cell] = found[cell / width][cell % width].score;
    }
  });
  return nb::make_tuple(matrix_of(std::move(labels), size_of(rows), width),
                        matrix_of(std::move(scores), size_of(rows), width));
}

auto explain(const Classifier& classifier, const Rows& rows, size_t top_k, size_t words, size_t threads) {
  using Words = std::vector<std::pair<std::string, double>>;
  std::vector<std::vector<std::tuple<uint32_t, float, Words>>> table(size_of(rows));
  for_each_prediction(classifier, rows, top_k, threads,
                      [&](size_t first, const SparseRows& some, const Predictions& found) {
                        for (size_t row = 0; row < some.size(); ++row) {
                          for (const Scored& answer : found[row].first(some[row].empty() ? 0 : found.width())) {
                            Words spoken;
                            for (const Reason& reason : reasons_for(classifier, some[row], answer.label, words))
                              spoken.emplace_back(reason.term, reason.share);
                            table[first + row].emplace_back(answer.label, answer.score, spoken);
                          }
                        }
                      });
  return table;
}

std::map<std::string, OptionValue> options_of(const Classifier& classifier) {
  std::map<std::string, OptionValue> all = classifier.schema.terms.values();
  all.insert(classifier.options.values().begin(), classifier.options.values().end());
  return all;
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
  module.def("train", train);
  module.def(
      "load", [](const std::string& path) { return Classifier::load(path, all_methods()); }, without_gil);
  nb::class_<Classifier>(module, "Model")
      .def("predict", predict)
      .def("explain", explain)
      .def("updated", updated)
      .def("save", save, without_gil)
      .def_ro("seed", &Classifier::seed)
      .def_ro("annotation", &Classifier::annotation)
      .def_prop_ro("method", [](const Classifier& self) { return self.method->name; })
      .def_prop_ro("options", options_of)
      .def_prop_ro("labels", [](const Classifier& self) { return self.schema.labels.to_vector(); })
      .def_prop_ro("class_sizes", [](const Classifier& self) { return self.class_sizes.to_vector(); });
}

}  // namespace dyad::python
