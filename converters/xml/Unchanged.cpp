// The bytes are hashed, 128 bits to each 256 KiB, and not kept: a copy would take as much memory as the mesh,
// and a file that stays mapped may be written over. Only a large file that is opened again and again stays
// mapped, and is used for as long as its stamp is the same.
#include "converters/xml/Unchanged.h"

#include <algorithm>

#include <xxhash.h>

#include <vizlet/core/detail/FileStamp.h>

#include "converters/build/StepMemory.h"

namespace vizlet::converters::detail {
namespace {

void AddDigest(const InputFile& file, std::string_view bytes, std::string& key) {
  constexpr std::size_t chunk = std::size_t{256} << 10;
  key += fmt::format("\n{}:", bytes.size());
  for (std::size_t begin = 0; begin < bytes.size(); begin += InputFile::Window) {
    const std::string_view window = bytes.substr(begin, InputFile::Window);
    std::vector<XXH128_hash_t> hashes((window.size() + chunk - 1) / chunk);
    cont::ForEachTask(std::ssize(hashes), [&](Id index) {
      const std::string_view own = window.substr(AsSize(index) * chunk, chunk);
      hashes[AsSize(index)] = XXH3_128bits(own.data(), own.size());
    });
    key.append(reinterpret_cast<const char*>(hashes.data()), hashes.size() * sizeof(XXH128_hash_t));
    file.Release(window);
  }
}

/// All that decides what arrays are read as: their attributes, their stored bytes, and these `counts`.
std::string DigestArrays(const XmlDocument& document, std::span<const XmlElement* const> arrays,
                         const std::string& counts) {
  std::string key = fmt::format("{} {} {} {} {} {}", counts, document.Version,
                                document.Order == std::endian::little, static_cast<int>(document.HeaderType),
                                static_cast<int>(document.Compression), document.IsAppendedBase64);
  for (const XmlElement* array : arrays) {
    key += "\n<";
    for (const auto& [name, value] : array->Attributes)
      key +=
          fmt::format("{}={}:{}", name, name == "offset" ? 0 : value.size(), name == "offset" ? "" : value);
    for (const std::string_view text : array->Text) AddDigest(document.File, text, key);
    AddDigest(document.File, document.GetAppendedBytes(*array), key);
  }
  return key;
}

}  // namespace

std::shared_ptr<const XmlDocument> ParseUnlessUnchanged(const std::string& path, InputFile file) {
  const auto parse = [&] { return std::make_shared<const XmlDocument>(std::move(file)); };
  StepMemory* const memory = StepMemory::GetCurrent();
  if (memory == nullptr || file.GetBytes().size() <= InputFile::Window) return parse();
  // It is kept when its stamp comes the second time, so it was opened between two that are equal.
  return memory->Remember(fmt::format("document {} {}", vizlet::detail::GetFileStamp(path), path), false,
                          parse);
}

DataSet ReadCellsUnlessUnchanged(const XmlArrays& arrays, const XmlElement& piece,
                                 const std::function<DataSet()>& read) {
  StepMemory* const memory = StepMemory::GetCurrent();
  if (memory == nullptr) return read();
  std::vector<const XmlElement*> all;
  std::string counts =
      fmt::format("cells of {} {}", arrays.Document.Type, Quoted(piece.Get("NumberOfPoints")));
  for (const std::string group : {"Cells", "Verts", "Lines", "Polys", "Strips"}) {
    std::ranges::copy(arrays.List(piece.FindChild(group)), std::back_inserter(all));
    counts += fmt::format(" {} {}", Quoted(piece.Get("NumberOf" + group)), all.size());
  }
  return memory->Remember(DigestArrays(arrays.Document, all, counts), true, read);
}

UnknownArrayHandle ReadUnlessUnchanged(const XmlArrays& arrays, const XmlElement& array,
                                       std::optional<Id> count, const std::optional<Stretch>& wanted,
                                       bool isOfMesh) {
  StepMemory* const memory = StepMemory::GetCurrent();
  const XmlDocument& document = arrays.Document;
  // Hashing would cost as much as reading a raw field, and more than reading a stretch.
  const bool isRaw =
      document.Compression == plugin::Compression::None && !document.IsAppendedBase64 && array.Text.empty();
  if (memory == nullptr || wanted || (isRaw && !isOfMesh)) return arrays.Read(array, count, wanted);
  const std::string key = DigestArrays(document, std::array{&array},
                                       fmt::format("array {} {}", count.value_or(-1), arrays.MostSpare));
  return memory->Remember(key, isOfMesh, [&] { return arrays.Read(array, count).Freeze(); }).Freeze();
}

}  // namespace vizlet::converters::detail
