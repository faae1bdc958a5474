#include "core/encoder/products.h"

#include <dnnl.hpp>
#include <map>
#include <tuple>

#include "core/base/error.h"

// Each compiler has its own omp.h, and these must be of the library that oneDNN uses.
extern "C" int omp_get_max_threads();
extern "C" void omp_set_num_threads(int count);

namespace dyad {

struct PackedWeights {
  dnnl::memory memory;
  dnnl::memory::dim inputs;
  dnnl::memory::dim outputs;
};

namespace {

using dnnl::memory;
using Convolution = dnnl::convolution_forward;
using Size = memory::dim;

class OnThisThread {
 public:
  OnThisThread() { omp_set_num_threads(1); }
  OnThisThread(const OnThisThread&) = delete;
  OnThisThread& operator=(const OnThisThread&) = delete;
  ~OnThisThread() { omp_set_num_threads(before_); }

 private:
  int before_ = omp_get_max_threads();
};

const dnnl::engine& processor() {
  static const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  return engine;
}

/// A convolution with a window of one is a matrix product. Unlike oneDNN's own matrix product, it takes weights that
/// were laid out beforehand on every processor.
Convolution::primitive_desc describe(Size tokens, Size inputs, Size outputs) {
  const memory::desc bytes({1, inputs, 1, tokens}, memory::data_type::u8, memory::format_tag::nhwc);
  const memory::desc weights({outputs, inputs, 1, 1}, memory::data_type::s8, memory::format_tag::any);
  const memory::desc sums({1, outputs, 1, tokens}, memory::data_type::s32, memory::format_tag::nhwc);
  const memory::dims step = {1, 1};
  const memory::dims margin = {0, 0};
  const auto forward = dnnl::prop_kind::forward_inference;
  const auto direct = dnnl::algorithm::convolution_direct;
  // oneDNN's own scratch space would tie a primitive to the thread that made it.
  dnnl::primitive_attr attributes;
  attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);
#if DNNL_VERSION_MAJOR >= 3
  return {processor(), forward, direct, bytes, weights, sums, step, margin, margin, attributes};
#else
  return {{forward, direct, bytes, weights, sums, step, margin, margin}, attributes, processor()};
#endif
}

struct Plan {
  Convolution product;
  std::unordered_map<int, memory> arguments;
};

Plan plan_for(const PackedWeights& weights, Size tokens) {
  Convolution::primitive_desc chosen = describe(tokens, weights.inputs, weights.outputs);
  if (chosen.weights_desc() != weights.memory.get_desc())
    chosen = describe(tile_tokens, weights.inputs, weights.outputs);
  return {Convolution(chosen),
          {{DNNL_ARG_SRC, {chosen.src_desc(), processor(), DNNL_MEMORY_NONE}},
           {DNNL_ARG_DST, {chosen.dst_desc(), processor(), DNNL_MEMORY_NONE}},
           {DNNL_ARG_SCRATCHPAD, {chosen.scratchpad_desc(), processor()}}}};
}

}  // namespace

std::shared_ptr<const PackedWeights> pack_weights(std::span<const int8_t> weights, size_t outputs) {
  const OnThisThread alone;
  const auto rows = static_cast<Size>(outputs);
  const Size columns = std::ssize(weights) / rows;
  memory plain({{rows, columns, 1, 1}, memory::data_type::s8, memory::format_tag::oihw}, processor(),
               const_cast<int8_t*>(weights.data()));
  memory packed(describe(tile_tokens, columns, rows).weights_desc(), processor());
  dnnl::reorder(plain, packed).execute(dnnl::stream(processor()), plain, packed);
  return std::make_shared<PackedWeights>(PackedWeights{packed, columns, rows});
}

struct ByteMultiplier::Plans {
  dnnl::stream stream{processor()};
  std::map<std::tuple<Size, Size, size_t>, Plan> by_shape;
};

ByteMultiplier::ByteMultiplier() : plans_(std::make_unique<Plans>()) {}
ByteMultiplier::~ByteMultiplier() = default;

void ByteMultiplier::multiply(const PackedWeights& weights, size_t tokens, const uint8_t* bytes, int32_t* sums) {
  const OnThisThread alone;
  Plan& plan = plans_->by_shape[{weights.inputs, weights.outputs, tokens}];
  if (!plan.product) plan = plan_for(weights, static_cast<Size>(tokens));
  plan.arguments[DNNL_ARG_WEIGHTS] = weights.memory;
  plan.arguments[DNNL_ARG_SRC].set_data_handle(const_cast<uint8_t*>(bytes));
  plan.arguments[DNNL_ARG_DST].set_data_handle(sums);
  plan.product.execute(plans_->stream, plan.arguments);
}

void multiply_floats(std::span<const float> weights, size_t outputs, size_t tokens, const float* values, float* sums) {
  const OnThisThread alone;
  const auto rows = static_cast<Size>(outputs);
  const Size columns = std::ssize(weights) / rows;
  if (dnnl::sgemm('N', 'T', static_cast<Size>(tokens), rows, columns, 1, values, columns, weights.data(), columns, 0,
                  sums, rows) != dnnl::status::success)
    fail("oneDNN could not multiply two matrices");
}

}  // namespace dyad
