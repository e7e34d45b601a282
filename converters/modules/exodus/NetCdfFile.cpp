#include "converters/modules/exodus/NetCdfFile.h"

#include <filesystem>

#include <vtk_hdf5.h>
#include <vtk_netcdf.h>

#include "converters/modules/common/Databases.h"
#include "converters/modules/exodus/ClassicLength.h"
#include "converters/text/InputFile.h"

namespace vizlet::converters::detail {
namespace {

std::recursive_mutex netCdfMutex;

void CheckNetCdf(int status, std::string_view what) {
  if (status != NC_NOERR) Fail("it is damaged: {} cannot be read ({})", what, nc_strerror(status));
}

}  // namespace

struct NetCdfFile::Slab {
  int Variable = 0;
  ScalarType Type = ScalarType::Int8;
  std::vector<std::size_t> Starts;
  std::vector<std::size_t> Counts;
  Id Values = 1;
};

NetCdfFile::NetCdfFile(const std::string& path) : lock_(netCdfMutex) {
  const InputFile file(path);
  const bool isHdf5 = CheckHdf5Length(file.GetBytes());
  if (!isHdf5 && !file.GetBytes().starts_with("CDF"))
    Fail("it does not start as netCDF or HDF5 does, so it is no Exodus II file");
  if (!isHdf5) CheckClassicLength(file.GetBytes());
  mostBytes_ = GetMostArrayBytes(std::ssize(file.GetBytes()), isHdf5);
  // HDF5 prints its errors unless each thread tells it not to.
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  // The library would take some relative paths for web addresses.
  CheckNetCdf(nc_open(std::filesystem::canonical(path).c_str(), NC_NOWRITE, &id_), "its header");
}

NetCdfFile::~NetCdfFile() { nc_close(id_); }

Id NetCdfFile::GetCount(const std::string& dimension) const {
  int found = 0;
  if (nc_inq_dimid(id_, dimension.c_str(), &found) != NC_NOERR) return 0;
  std::size_t length = 0;
  CheckNetCdf(nc_inq_dimlen(id_, found, &length), dimension);
  if (length > AsSize(mostBytes_))
    Fail("it is damaged: {} is {}, which is more than it can hold", dimension, length);
  if (!cont::FitsNarrowIndices(static_cast<Id>(length)))
    Fail("{} is {}, which is over the limit of 2^31", dimension, length);
  return static_cast<Id>(length);
}

bool NetCdfFile::Has(const std::string& variable) const {
  int found = 0;
  return nc_inq_varid(id_, variable.c_str(), &found) == NC_NOERR;
}

std::string NetCdfFile::GetAttribute(const std::string& variable, const char* name) const {
  int found = 0;
  std::size_t length = 0;
  if (nc_inq_varid(id_, variable.c_str(), &found) != NC_NOERR ||
      nc_inq_attlen(id_, found, name, &length) != NC_NOERR)
    return {};
  std::string text(length, '\0');
  CheckNetCdf(nc_get_att_text(id_, found, name, text.data()), name);
  return TrimName(text);
}

NetCdfFile::Slab NetCdfFile::FindSlab(const std::string& variable, std::optional<Id> count,
                                      std::vector<std::size_t> at) const {
  using enum ScalarType;
  constexpr ScalarType types[] = {Int8,  Int8,   Int16,  Int32, Float32, Float64,
                                  UInt8, UInt16, UInt32, Int64, UInt64};
  Slab slab;
  if (nc_inq_varid(id_, variable.c_str(), &slab.Variable) != NC_NOERR)
    Fail("it is damaged: it lacks {}", variable);
  nc_type type = 0;
  int rank = 0;
  CheckNetCdf(nc_inq_var(id_, slab.Variable, nullptr, &type, &rank, nullptr, nullptr), variable);
  if (type < NC_BYTE || type > NC_UINT64 || rank < std::ssize(at))
    Fail("it is damaged: {} has a wrong type or shape", variable);
  slab.Type = types[type - NC_BYTE];
  std::vector<int> dimensions(AsSize(rank));
  CheckNetCdf(nc_inq_vardimid(id_, slab.Variable, dimensions.data()), variable);
  slab.Counts.resize(dimensions.size(), 1);
  for (std::size_t i = at.size(); i < dimensions.size(); ++i) {
    CheckNetCdf(nc_inq_dimlen(id_, dimensions[i], &slab.Counts[i]), variable);
    if (slab.Values > 0 && slab.Counts[i] > AsSize(mostBytes_ / slab.Values))
      Fail("it is damaged: {} is larger than the file", variable);
    slab.Values *= static_cast<Id>(slab.Counts[i]);
  }
  if (count && slab.Values != *count)
    Fail("it is damaged: {} has {} values, but needs {}", variable, slab.Values, *count);
  slab.Starts = std::move(at);
  slab.Starts.resize(dimensions.size());
  return slab;
}

UnknownArrayHandle NetCdfFile::Read(const std::string& variable, std::optional<Id> count,
                                    std::vector<std::size_t> at) const {
  const Slab slab = FindSlab(variable, count, std::move(at));
  const NewArray values(slab.Type, slab.Values);
  if (slab.Values > 0)
    CheckNetCdf(nc_get_vara(id_, slab.Variable, slab.Starts.data(), slab.Counts.data(), values.Bytes),
                variable);
  return values.Array;
}

std::vector<Int32> NetCdfFile::ReadIntegers(const std::string& variable, std::optional<Id> count) const {
  if (count == 0) return {};
  const Slab slab = FindSlab(variable, count, {});
  std::vector<Int32> values(AsSize(slab.Values));
  CheckNetCdf(nc_get_vara_int(id_, slab.Variable, slab.Starts.data(), slab.Counts.data(), values.data()),
              variable);
  return values;
}

std::vector<std::string> NetCdfFile::ReadNames(const std::string& variable, Id count) const {
  if (count > MostBlocks) Fail("{} has more than the limit of {} names", variable, MostBlocks);
  std::vector<std::string> names(AsSize(count));
  if (count == 0 || !Has(variable)) return names;
  const UnknownArrayHandle letters = Read(variable, {});
  const std::size_t width = GetBytes(letters).size() / names.size();
  for (std::size_t i = 0; i < names.size(); ++i)
    names[i] = TrimName(GetBytes(letters).substr(i * width, width));
  return names;
}

}  // namespace vizlet::converters::detail
