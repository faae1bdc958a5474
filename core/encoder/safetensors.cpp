#include "core/encoder/safetensors.h"

#include <cstring>

#include "core/encoder/json_file.h"

namespace dyad {
namespace {

/// Absent for what no encoder computes with, such as the positions' numbers.
std::optional<Tensor> tensor_of(const nlohmann::json& entry, const Array<char>& data) {
  static const std::map<std::string, NumberType> types = {
      {"F16", NumberType::float16}, {"BF16", NumberType::brain_float16}, {"F32", NumberType::float32}};
  const size_t begin = whole_number(entry.at("data_offsets").at(0), "data_offsets", 0, SIZE_MAX);
  const size_t end = whole_number(entry.at("data_offsets").at(1), "data_offsets", begin, SIZE_MAX);
  if (end > data.size()) fail("the file is cut short");
  const auto type = types.find(entry.at("dtype").get<std::string>());
  const nlohmann::json& shape = entry.at("shape");
  if (type == types.end() || shape.empty() || shape.size() > 2) return std::nullopt;
  const size_t rows = shape.size() == 2 ? whole_number(shape.at(0), "shape", 0, INT32_MAX) : 1;
  const size_t columns = whole_number(shape.back(), "shape", 0, INT32_MAX);
  if (end - begin != rows * columns * size_of(type->second))
    fail("the file is damaged: a tensor does not fit its shape");
  return Tensor{data.part(begin, end - begin), type->second, rows, columns};
}

/// Models that were saved with a head, or long ago, name the same tensors differently.
std::string usual_name(std::string_view name) {
  constexpr std::string_view head_prefix = "bert.";
  if (name.starts_with(head_prefix)) name.remove_prefix(head_prefix.size());
  return replace_all(replace_all(name, "LayerNorm.gamma", "LayerNorm.weight"), "LayerNorm.beta", "LayerNorm.bias");
}

}  // namespace

Safetensors::Safetensors(const Array<char>& bytes, std::string file) : file_(std::move(file)) {
  const std::string_view all(bytes.data(), bytes.size());
  if (all.starts_with("version https://git-lfs")) fail("{}: this is a pointer of Git LFS; run 'git lfs pull'", file_);
  uint64_t header_size = 0;
  if (all.size() >= sizeof header_size) std::memcpy(&header_size, all.data(), sizeof header_size);
  if (header_size == 0 || header_size > all.size() - sizeof header_size)
    fail("{}: the file is cut short, or is no safetensors file", file_);
  const size_t data_start = sizeof header_size + header_size;
  const Array<char> data = bytes.part(data_start, all.size() - data_start);
  read_json(all.substr(sizeof header_size, header_size), file_, [&](const nlohmann::json& header) {
    for (const auto& item : header.items()) {
      if (item.key() == "__metadata__") continue;
      if (const auto tensor = tensor_of(item.value(), data)) tensors_[usual_name(item.key())] = *tensor;
    }
  });
}

const Tensor& Safetensors::matrix(const std::string& name, size_t rows, size_t columns) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end()) fail("{}: there is no tensor '{}' of 16-bit or 32-bit floats", file_, name);
  const Tensor& tensor = found->second;
  if (tensor.rows != rows || tensor.columns != columns) {
    fail("{}: '{}' is {} by {}, and config.json says {} by {}", file_, name, tensor.rows, tensor.columns, rows,
         columns);
  }
  std::vector<float> values(columns);
  for (size_t row = 0; row < rows; ++row) {
    tensor.read_row(row, values);
    if (!are_finite(values)) fail("{}: the file is damaged: '{}' holds a value that is not finite", file_, name);
  }
  return tensor;
}

std::vector<float> Safetensors::vector(const std::string& name, size_t size, size_t padded) const {
  const Tensor& tensor = matrix(name, 1, size);
  std::vector<float> values(padded);
  tensor.read_row(0, values);
  return values;
}

}  // namespace dyad
