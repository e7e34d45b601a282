#include "converters/modules/hdf/h5/Input.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "converters/text/ReadingProgress.h"

namespace vizlet::converters::detail::h5 {
namespace {

/// The most that a file's compressed data can come to. Deflate cannot shrink data by more than 1032 times;
/// other filters can, so small files get the benefit of the doubt.
Id GetInflatedRoom(Id fileSize) { return std::max<Id>(1100 * fileSize, Id{1} << 26); }

/// The text that one of HDF5's functions gives, which tells its length when it gets no buffer.
std::string FetchText(const std::function<ssize_t(char*, std::size_t)>& fetch) {
  std::string text(AsSize(Check(fetch(nullptr, 0))), '\0');
  Check(fetch(text.data(), text.size() + 1));
  return text;
}

std::filesystem::path GetFileName(hid_t object) {
  return FetchText([&](char* to, std::size_t size) { return H5Fget_name(object, to, size); });
}

Id GetFileSize(hid_t object) {
  hsize_t size = 0;
  Check(H5Fget_filesize(Handle(H5Iget_file_id(object)), &size));
  return static_cast<Id>(size);
}

/// `count` values, which `read` puts into memory as the type that it is given.
UnknownArrayHandle ReadValues(hid_t stored, ScalarType type, Id count,
                              const std::function<herr_t(hid_t, void*)>& read) {
  if (type != ScalarType::String) {
    if (!IsNumeric(GetScalarType(stored))) Fail("it holds no numbers");
    const NewArray values(type, count);
    if (count > 0) Check(read(GetNativeType(type), values.Bytes));
    return values.Array;
  }
  if (GetScalarType(stored) != ScalarType::String) Fail("it holds no text");
  std::vector<std::string> texts(AsSize(count));
  if (count == 0) return UnknownArrayHandle(texts);
  const Handle own(H5Tcopy(stored));
  if (Check(H5Tis_variable_str(stored)) > 0) {
    std::vector<char*> pointers(texts.size());
    Check(read(own, pointers.data()));
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (pointers[i] != nullptr) texts[i] = pointers[i];
      H5free_memory(pointers[i]);
    }
    return UnknownArrayHandle(std::move(texts));
  }
  const std::size_t size = H5Tget_size(stored);
  std::string bytes(texts.size() * size, '\0');
  Check(read(own, bytes.data()));
  const bool padsWithBlanks = H5Tget_strpad(stored) == H5T_STR_SPACEPAD;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    std::string_view text = std::string_view(bytes).substr(i * size, size);
    text = text.substr(0, text.find('\0'));
    texts[i] = padsWithBlanks ? text.substr(0, text.find_last_not_of(' ') + 1) : text;
  }
  return UnknownArrayHandle(std::move(texts));
}

/// Where HDF5 looks for a part of a virtual array in the file `own`. It fills in one that it does not find.
std::filesystem::path LocateSource(const std::filesystem::path& own, const std::filesystem::path& name) {
  if (name == ".") return own;
  std::error_code ignored;
  if (exists(own.parent_path() / name, ignored)) return own.parent_path() / name;
  return name.is_absolute() ? own.parent_path() / name.filename() : name;
}

Group OpenRoot(const std::string& path, hid_t access) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error))
    Fail("{}", std::filesystem::exists(path, error) ? "it is not a regular file" : "there is no such file");
  if (std::filesystem::is_empty(path, error)) Fail("the file is empty");
  const Handle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
  return {Handle(H5Gopen2(file, "/", H5P_DEFAULT)), "/"};
}

[[noreturn]] void RefuseUnwritten() {
  Fail("some of its values were never written; the program that wrote the file may have stopped early");
}

}  // namespace

UnknownArrayHandle Object::ReadAttribute(const char* name, ScalarType type, std::size_t count) const {
  return InContext(fmt::format("the attribute {} of {}", name, Quoted(path_)), [&] {
    if (!HasAttribute(name)) Fail("it is missing");
    const Handle attribute(H5Aopen(handle_, name, H5P_DEFAULT));
    const Handle stored(H5Aget_type(attribute));
    const Id held = CountValues(h5::GetShape(Handle(H5Aget_space(attribute))));
    if (count > 0 && AsSize(held) != count) Fail("it has {} values, but needs {}", held, count);
    if (held > GetFileSize(handle_) / std::max<Id>(static_cast<Id>(H5Tget_size(stored)), 1))
      Fail("the file is too short for its {} values", held);
    const bool isText = type == ScalarType::String;
    const UnknownArrayHandle values =
        ReadValues(stored, isText ? type : ScalarType::Float64, held,
                   [&](hid_t as, void* to) { return H5Aread(attribute, as, to); });
    return isText ? values : ConvertExactly(values, type);
  });
}

std::vector<std::string> Object::GetTexts(const char* name) const {
  if (!HasAttribute(name)) return {};
  const UnknownArrayHandle texts = ReadAttribute(name, ScalarType::String, 0);
  return {texts.GetStrings().begin(), texts.GetStrings().end()};
}

std::string Object::GetText(const char* name) const {
  const std::vector<std::string> texts = GetTexts(name);
  return texts.empty() ? std::string() : texts[0];
}

std::vector<Float64> Object::GetNumbers(const char* name, std::size_t count) const {
  if (!HasAttribute(name)) return {};
  const auto numbers = ReadAttribute(name, ScalarType::Float64, count).GetComponents<Float64>();
  return {numbers.ReadSpan().begin(), numbers.ReadSpan().end()};
}

std::vector<Int32> Object::GetIntegers(const char* name, std::size_t count) const {
  const auto integers = ReadAttribute(name, ScalarType::Int32, count).GetComponents<Int32>();
  return {integers.ReadSpan().begin(), integers.ReadSpan().end()};
}

Array::Array(const Handle& handle, const std::string& path)
    : Object(handle, path),
      stored_(H5Dget_type(handle)),
      shape_(h5::GetShape(Handle(H5Dget_space(handle)))),
      type_(GetScalarType(stored_)) {}

bool Array::IsUnwritten() const {
  H5D_space_status_t status{};
  Check(H5Dget_space_status(GetHandle(), &status));
  return status == H5D_SPACE_STATUS_NOT_ALLOCATED;
}

void Array::CheckChunks(const Slab& slab, hid_t creation) const {
  const Shape chunk = GetChunkShape(creation, shape_.size());
  const Id chunkBytes = CountValues({CountValues(chunk), static_cast<Id>(H5Tget_size(stored_))});
  const int filters = Check(H5Pget_nfilters(creation));
  for (int index = 0; index < filters; ++index) {
    char name[64] = {};
    const H5Z_filter_t filter = Check(H5Pget_filter2(creation, static_cast<unsigned>(index), nullptr, nullptr,
                                                     nullptr, sizeof(name) - 1, name, nullptr));
    if (H5Zfilter_avail(filter) <= 0) {
      Fail(
          "it is compressed with the HDF5 filter {} (number {}), which is not installed; h5repack -f GZIP=1 "
          "makes a file that needs none",
          Quoted(name), filter);
    }
  }
  const Id fileSize = GetFileSize(GetHandle());
  ForEachChunk(slab, chunk, [&](const Shape& corner) {
    hsize_t size = 0;
    if (H5Dget_chunk_storage_size(GetHandle(), AsSizes(corner).data(), &size) < 0 || size == 0)
      RefuseUnwritten();
    if (size > AsSize(fileSize) ||
        chunkBytes > (filters == 0 ? static_cast<Id>(size) : GetInflatedRoom(fileSize)))
      Fail("the file is damaged: a chunk of {} bytes is stored in {}", chunkBytes, size);
  });
  if (filters == 0) CheckPlainChunks(chunkBytes);
}

/// HDF5 allocates the size that its index has for a chunk, and takes a whole chunk from that. Without filters
/// it tells only the sum of those sizes. That walks the whole index, so a long one is not walked at each
/// step.
void Array::CheckPlainChunks(Id chunkBytes) const {
  static std::set<std::tuple<std::string, std::filesystem::file_time_type, std::string>> longAndSound;
  const std::filesystem::path file = GetFileName(GetHandle());
  std::error_code ignored;
  const std::tuple key(file.string(), last_write_time(file, ignored), GetPath());
  if (longAndSound.contains(key)) return;
  hsize_t chunks = 0;
  Check(H5Dget_num_chunks(GetHandle(), Handle(H5Dget_space(GetHandle())), &chunks));
  // Strings of variable length are stored as references, which are larger than their pointers.
  const bool hasReferences = H5Tis_variable_str(stored_) > 0;
  const hsize_t stored = H5Dget_storage_size(GetHandle());
  if (stored > AsSize(GetFileSize(GetHandle())) || (!hasReferences && stored != chunks * AsSize(chunkBytes)))
    Fail("the file is damaged: {} chunks of {} bytes are stored in {}", chunks, chunkBytes, stored);
  if (chunks > 256) longAndSound.insert(key);
}

void Array::CheckSources(const Slab& slab, hid_t creation, int depth) const {
  if (depth > 4) Fail("its virtual arrays refer to each other");
  const std::filesystem::path own = GetFileName(GetHandle());
  std::size_t sources = 0;
  Check(H5Pget_virtual_count(creation, &sources));
  Id covered = 0;
  for (std::size_t index = 0; index < sources; ++index) {
    const Handle space(H5Pget_virtual_vspace(creation, index));
    if (!shape_.empty() && Check(H5Sget_select_type(space)) == H5S_SEL_HYPERSLABS) {
      Check(H5Sselect_hyperslab(space, H5S_SELECT_AND, AsSizes(slab.Start).data(),
                                AsSizes(slab.Stride).data(), AsSizes(slab.Count).data(), nullptr));
    }
    const Id used = Check(H5Sget_select_npoints(space));
    if (used == 0) continue;
    covered += std::min(used, MostItems);
    const std::string file = FetchText(
        [&](char* to, std::size_t size) { return H5Pget_virtual_filename(creation, index, to, size); });
    const std::string name = FetchText(
        [&](char* to, std::size_t size) { return H5Pget_virtual_dsetname(creation, index, to, size); });
    const std::filesystem::path path = LocateSource(own, file);
    InContext("its part in " + Quoted(file), [&] {
      // HDF5 opens the part in this way, and refuses to have one file open in two.
      const Handle access(H5Fget_access_plist(Handle(H5Iget_file_id(GetHandle()))));
      const Array source = (file == "." ? Group::Open(path) : OpenRoot(path, access)).GetArray(name);
      if (CountValues(source.shape_) < used && used <= CountValues(slab.Count)) RefuseUnwritten();
      source.CheckStored(Slab::Whole(source.shape_), depth + 1);
    });
  }
  if (covered < CountValues(slab.Count)) RefuseUnwritten();
}

void Array::CheckStored(const Slab& slab, int depth) const {
  const Id count = CountValues(slab.Count);
  if (count == 0) return;
  const Handle creation(H5Dget_create_plist(GetHandle()));
  if (Check(H5Pget_external_count(creation)) > 0)
    Fail("its values are in a raw file of their own, which is not read; h5repack -l CONTI brings them in");
  const H5D_layout_t layout = Check(H5Pget_layout(creation));
  if (layout == H5D_VIRTUAL) return CheckSources(slab, creation, depth);
  if (layout == H5D_CHUNKED) {
    CheckChunks(slab, creation);
  } else if (IsUnwritten()) {
    RefuseUnwritten();
  }
  const Id size = static_cast<Id>(H5Tget_size(stored_));
  const Id room = Check(H5Pget_nfilters(creation)) > 0 ? GetInflatedRoom(GetFileSize(GetHandle()))
                                                       : GetFileSize(GetHandle());
  // Strings of variable length are stored as references, which are larger than their pointers.
  if (CountValues({count, size}) > room ||
      (layout != H5D_CHUNKED &&
       H5Dget_storage_size(GetHandle()) < AsSize(CountValues({CountValues(shape_), size}))))
    Fail("the file is damaged: it has no room for the array's {} values", Show(shape_));
}

UnknownArrayHandle Array::Read(const Slab& slab, std::optional<ScalarType> type) const {
  ReportReading(0, 1);
  return InContext("the array " + Quoted(GetPath()), [&] {
    slab.CheckWithin(shape_);
    CheckStored(slab, 0);
    if (const auto values = ReadDirectly(slab, type.value_or(type_))) return *values;
    // HDF5 finds fractions in whole numbers of the other byte order, so reals become integers afterwards.
    const bool castsReals = IsFloatingPoint(type_) && type && *type < ScalarType::Float32;
    const ScalarType wanted = castsReals ? type_ : type.value_or(type_);
    const UnknownArrayHandle values =
        ReadValues(stored_, wanted, CountValues(slab.Count), [&](hid_t as, void* to) {
          const Handle transfer(H5Pcreate(H5P_DATASET_XFER));
          // HDF5 would otherwise clamp and round.
          if (wanted < ScalarType::Float32)
            Check(H5Pset_type_conv_cb(
                transfer, [](H5T_conv_except_t, hid_t, hid_t, void*, void*, void*) { return H5T_CONV_ABORT; },
                nullptr));
          const Handle space(H5Dget_space(GetHandle()));
          slab.Select(space);
          // Closing the handles would clear the cause.
          return Check(H5Dread(GetHandle(), as, MakeSpace(slab.Count), space, transfer, to));
        });
    return castsReals ? ConvertExactly(values, *type) : values;
  });
}

UnknownArrayHandle Array::ReadRows(Id first, Id count, std::optional<ScalarType> type) const {
  Slab slab = Slab::Whole(shape_);
  if (!shape_.empty()) std::tie(slab.Start[0], slab.Count[0]) = std::pair(first, count);
  if (GetWidth() < 1 || GetWidth() > MostComponents || (shape_.empty() && (first != 0 || count != 1)))
    Fail("the array {} has {} values, which do not make {} rows", Quoted(GetPath()), Show(shape_), count);
  return Regroup(Read(slab, type), GetWidth());
}

Group Group::Open(const std::string& path) { return OpenRoot(path, MakeFileAccess()); }

std::string Group::GetPathOf(const std::string& name) const {
  return name.starts_with('/') ? name : GetPath() + (GetPath().ends_with('/') ? "" : "/") + name;
}

std::optional<Handle> Group::Find(const std::string& name, H5I_type_t kind) const {
  if (name.empty()) return {};
  for (std::size_t end = 0; end != name.npos;) {
    end = name.find('/', end + 1);
    if (Check(H5Lexists(GetHandle(), name.substr(0, end).c_str(), H5P_DEFAULT)) == 0) return {};
  }
  Handle object(H5Oopen(GetHandle(), name.c_str(), H5P_DEFAULT));
  return H5Iget_type(object) == kind ? std::optional(std::move(object)) : std::nullopt;
}

std::optional<Group> Group::FindGroup(const std::string& name) const {
  const std::string path = GetPathOf(name);
  const auto found = InContext("the group " + Quoted(path), [&] { return Find(name, H5I_GROUP); });
  return found ? std::optional(Group(*found, path)) : std::nullopt;
}

std::optional<Array> Group::FindArray(const std::string& name) const {
  const std::string path = GetPathOf(name);
  return InContext("the array " + Quoted(path), [&]() -> std::optional<Array> {
    std::optional<Handle> found = Find(name, H5I_DATASET);
    if (!found) return {};
    if (const Handle creation(H5Dget_create_plist(*found)); Check(H5Pget_nfilters(creation)) > 0) {
      // A compressed chunk that does not fit the cache is inflated again for each megabyte that is converted.
      const Handle access(H5Pcreate(H5P_DATASET_ACCESS));
      const Shape chunk = GetChunkShape(creation, h5::GetShape(Handle(H5Dget_space(*found))).size());
      Check(H5Pset_chunk_cache(access, 521, AsSize(std::max<Id>(8 * CountValues(chunk), 1 << 22)), 1));
      found.reset();
      found = Handle(H5Dopen2(GetHandle(), name.c_str(), access));
    }
    return Array(*found, path);
  });
}

Group Group::GetGroup(const std::string& name) const {
  std::optional<Group> group = FindGroup(name);
  if (!group) Fail("the group {} is missing", Quoted(GetPathOf(name)));
  return std::move(*group);
}

Array Group::GetArray(const std::string& name) const {
  std::optional<Array> array = FindArray(name);
  if (!array) Fail("the array {} is missing", Quoted(GetPathOf(name)));
  return std::move(*array);
}

std::vector<std::string> Group::List() const {
  return InContext("the group " + Quoted(GetPath()), [&] {
    unsigned order = 0;
    const Handle creation(H5Gget_create_plist(GetHandle()));
    Check(H5Pget_link_creation_order(creation, &order));
    std::vector<std::string> names;
    Check(H5Literate(
        GetHandle(), (order & H5P_CRT_ORDER_TRACKED) != 0 ? H5_INDEX_CRT_ORDER : H5_INDEX_NAME, H5_ITER_INC,
        nullptr,
        [](hid_t, const char* name, const H5L_info_t*, void* found) -> herr_t {
          auto& list = *static_cast<std::vector<std::string>*>(found);
          list.emplace_back(name);
          return std::ssize(list) > 2 * MostBlocks ? 1 : 0;
        },
        &names));
    if (std::ssize(names) > 2 * MostBlocks) Fail("it has more than the limit of {} members", 2 * MostBlocks);
    return names;
  });
}

std::string Group::GetLinkTarget(const std::string& name) const {
  H5L_info_t link{};
  Check(H5Lget_info(GetHandle(), name.c_str(), &link, H5P_DEFAULT));
  if (link.type != H5L_TYPE_SOFT) return {};
  std::string target(link.u.val_size, '\0');
  Check(H5Lget_val(GetHandle(), name.c_str(), target.data(), target.size(), H5P_DEFAULT));
  return target.substr(0, target.find('\0'));
}

}  // namespace vizlet::converters::detail::h5
