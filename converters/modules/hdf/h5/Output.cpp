#include "converters/modules/hdf/h5/Output.h"

#include <algorithm>

#include <vizlet/cont/device/Progress.h>

#include "converters/modules/hdf/h5/Chunks.h"

namespace vizlet::converters::detail::h5 {
namespace {

constexpr Id LeastChunkBytes = Id{1} << 12;
constexpr Id MostChunkBytes = Id{1} << 20;

/// Values as HDF5 takes them from memory.
struct Memory {
  explicit Memory(const UnknownArrayHandle& values) : Values(values) {
    if (values.GetComponentType() != ScalarType::String) {
      Type = Handle(H5Tcopy(GetNativeType(values.GetComponentType())));
      return;
    }
    Type = Handle(H5Tcopy(H5T_C_S1));
    Check(H5Tset_size(Type, H5T_VARIABLE));
    // The text is UTF-8, but VTK reads only strings that are marked as ASCII.
    for (const std::string& text : Values.GetStrings()) Texts.push_back(text.c_str());
  }

  const void* Get() const {
    if (Values.GetComponentType() == ScalarType::String) return Texts.data();
    return GetBytes(Values).data();
  }

  UnknownArrayHandle Values;
  Handle Type;
  std::vector<const char*> Texts;
};

/// Divides `shape` evenly, so that the last chunk is nearly full.
Shape ChooseChunk(Shape shape, Id size, bool grows) {
  for (Id& length : shape) length = std::max<Id>(length, 1);
  const auto divideUp = [](Id a, Id b) { return (a + b - 1) / b; };
  if (grows) shape[0] *= divideUp(LeastChunkBytes, CountValues(shape) * size);
  for (Id& length : shape) length = divideUp(length, divideUp(CountValues(shape) * size, MostChunkBytes));
  return shape;
}

/// Without times, so that equal data makes equal files.
Handle MakeCreation(hid_t kind) {
  Handle creation(H5Pcreate(kind));
  Check(H5Pset_obj_track_times(creation, false));
  return creation;
}

/// Writes the chunks that start within `slab`, which is at the array's end. All threads compress them.
void WriteNewChunks(hid_t array, std::string_view values, const Slab& slab, const Shape& chunk) {
  const std::size_t size = values.size() / AsSize(CountValues(slab.Count));
  const std::size_t chunkBytes = AsSize(CountValues(chunk)) * size;
  std::vector<Shape> corners;
  ForEachChunk(slab, chunk, [&](const Shape& corner) {
    if (corner[0] >= slab.Start[0]) corners.push_back(corner);
  });
  const std::size_t batch = std::max(AsSize(ChunkBatchBytes) / chunkBytes, AsSize(cont::GetThreadCount()));
  for (std::size_t first = 0; first < corners.size(); first += batch) {
    std::vector<std::string> packed(std::min(batch, corners.size() - first));
    const cont::ScopedMonitor none(nullptr);
    cont::ForEachTask(std::ssize(packed), [&](Id index) {
      std::string bytes(chunkBytes, '\0');
      ForEachRun(slab, chunk, corners[first + AsSize(index)], [&](Id inChunk, Id inSlab, Id count) {
        values.copy(&bytes[AsSize(inChunk) * size], AsSize(count) * size, AsSize(inSlab) * size);
      });
      packed[AsSize(index)] = Packing{true, size}.Pack(std::move(bytes));
    });
    for (std::size_t i = 0; i < packed.size(); ++i) {
      Check(H5Dwrite_chunk(array, H5P_DEFAULT, 0, AsSizes(corners[first + i]).data(), packed[i].size(),
                           packed[i].data()));
    }
  }
}

/// Writes the last rows of an array.
void WriteSlab(hid_t array, const Memory& memory, const Slab& slab) {
  const Id count = memory.Values.GetNumberOfValues() * memory.Values.GetNumberOfComponents();
  if (count != CountValues(slab.Count)) Fail("an array has {} values, but needs {}", count, Show(slab.Count));
  if (count == 0) return;
  const Handle creation(H5Dget_create_plist(array));
  const bool deflates = Check(H5Pget_nfilters(creation)) > 0;
  const Shape chunk = deflates ? GetChunkShape(creation, slab.Count.size()) : Shape();
  // HDF5 gets the rows that fill up chunks which have others already.
  Slab head = slab;
  if (deflates) head.Count[0] = std::min(slab.Count[0], (chunk[0] - slab.Start[0] % chunk[0]) % chunk[0]);
  if (head.Count[0] > 0) {
    const Handle space(H5Dget_space(array));
    head.Select(space);
    Check(H5Dwrite(array, memory.Type, MakeSpace(head.Count), space, H5P_DEFAULT, memory.Get()));
  }
  if (deflates) WriteNewChunks(array, GetBytes(memory.Values), slab, chunk);
}

}  // namespace

Output::Output(const std::string& path, bool compresses) : compresses_(compresses) {
  const Handle access = MakeFileAccess();
  // The layout of HDF5 1.8 has checksums, and attributes of any size.
  Check(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18));
  // Values that wait in a cache are written when their array closes, where a failure has nobody to tell.
  Check(H5Pset_cache(access, 0, 0, 0, 1));
  Check(H5Pset_sieve_buf_size(access, 0));
  file_ = Handle(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, MakeCreation(H5P_FILE_CREATE), access));
}

void Output::AddGroup(const std::string& path) const {
  const Handle creation = MakeCreation(H5P_GROUP_CREATE);
  Check(H5Pset_link_creation_order(creation, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
  const Handle group(H5Gcreate2(file_, path.c_str(), H5P_DEFAULT, creation, H5P_DEFAULT));
}

void Output::AddLink(const std::string& path, const std::string& target) const {
  Check(H5Lcreate_soft(target.c_str(), file_, path.c_str(), H5P_DEFAULT, H5P_DEFAULT));
}

void Output::AddArray(const std::string& path, const UnknownArrayHandle& values, const Shape& shape,
                      bool grows) const {
  const Memory memory(values);
  const Id size = static_cast<Id>(H5Tget_size(memory.Type));
  const bool isText = values.GetComponentType() == ScalarType::String;
  const bool deflates = compresses_ && !isText && (grows || CountValues(shape) * size > LeastChunkBytes);
  const int dimensions = static_cast<int>(shape.size());
  const Handle creation = MakeCreation(H5P_DATASET_CREATE);
  if (grows || deflates)
    Check(H5Pset_chunk(creation, dimensions, AsSizes(ChooseChunk(shape, size, grows)).data()));
  if (deflates) {
    Check(H5Pset_shuffle(creation));
    Check(H5Pset_deflate(creation, 1));
  }
  std::vector<hsize_t> most = AsSizes(shape);
  if (grows) most[0] = H5S_UNLIMITED;
  const Handle space(H5Screate_simple(dimensions, AsSizes(shape).data(), most.data()));
  const Handle array(H5Dcreate2(file_, path.c_str(), memory.Type, space, H5P_DEFAULT, creation, H5P_DEFAULT));
  WriteSlab(array, memory, Slab::Whole(shape));
}

void Output::Append(const std::string& path, const UnknownArrayHandle& values, const Shape& shape) const {
  const Handle array(H5Dopen2(file_, path.c_str(), H5P_DEFAULT));
  Shape whole = GetShape(Handle(H5Dget_space(array)));
  Slab slab = Slab::Whole(shape);
  slab.Start[0] = std::exchange(whole[0], whole[0] + shape[0]);
  Check(H5Dset_extent(array, AsSizes(whole).data()));
  WriteSlab(array, Memory(values), slab);
}

void Output::SetAttribute(const std::string& path, const char* name, hid_t type, hid_t space,
                          const void* values) const {
  const Handle object(H5Oopen(file_, path.c_str(), H5P_DEFAULT));
  const Handle attribute(H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
  Check(H5Awrite(attribute, type, values));
}

void Output::SetText(const std::string& path, const char* name, const std::string& text) const {
  const Handle type(H5Tcopy(H5T_C_S1));
  Check(H5Tset_size(type, std::max<std::size_t>(text.size(), 1)));
  Check(H5Tset_strpad(type, H5T_STR_NULLPAD));
  SetAttribute(path, name, type, MakeSpace({}), text.c_str());
}

void Output::SetValues(const std::string& path, const char* name, const UnknownArrayHandle& values) const {
  const Memory memory(values);
  const Id count = values.GetNumberOfValues() * values.GetNumberOfComponents();
  SetAttribute(path, name, memory.Type, MakeSpace(count == 1 ? Shape() : Shape{count}), memory.Get());
}

void Output::Flush() const { Check(H5Fflush(file_, H5F_SCOPE_LOCAL)); }

}  // namespace vizlet::converters::detail::h5
