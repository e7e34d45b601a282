// Makes and inspects HDF5 files with the library itself, so that the tests do not lean on the layer under
// test.
#pragma once

#include <hdf5.h>

#include "tests/converters/Support.h"

namespace vizlet::testing {

using Numbers = std::vector<Float64>;

/// An HDF5 file, which is made if it does not exist. Groups are made as they are needed.
class RawHdf {
public:
  explicit RawHdf(const std::string& path)
      : file_(std::filesystem::exists(path)
                  ? H5Fopen(path.c_str(), H5F_ACC_RDWR, H5P_DEFAULT)
                  : H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)) {
    H5Pset_create_intermediate_group(links_, 1);
  }
  RawHdf(const RawHdf&) = delete;
  RawHdf& operator=(const RawHdf&) = delete;
  ~RawHdf() {
    H5Pclose(links_);
    H5Fclose(file_);
  }

  /// Makes or replaces an array. Without values it is never written; without a shape it is flat.
  RawHdf& Put(const std::string& name, const Numbers& values, std::vector<hsize_t> shape = {},
              hid_t creation = H5P_DEFAULT, hid_t type = H5T_IEEE_F64BE) {
    if (shape.empty()) shape = {values.size()};
    if (Has(name)) H5Ldelete(file_, name.c_str(), H5P_DEFAULT);
    const hid_t space = H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr);
    const hid_t array = H5Dcreate2(file_, name.c_str(), type, space, links_, creation, H5P_DEFAULT);
    if (!values.empty()) H5Dwrite(array, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
    H5Dclose(array);
    H5Sclose(space);
    return *this;
  }
  RawHdf& Set(const std::string& group, const char* name, const Numbers& values) {
    const hsize_t count = values.size();
    return SetAttribute(group, name, H5Tcopy(H5T_NATIVE_DOUBLE), H5Screate_simple(1, &count, nullptr),
                        values.data());
  }
  RawHdf& SetText(const std::string& group, const char* name, const std::string& text) {
    const hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, text.size());
    return SetAttribute(group, name, type, H5Screate(H5S_SCALAR), text.data());
  }
  RawHdf& Link(const std::string& name, const std::string& target) {
    H5Lcreate_soft(target.c_str(), file_, name.c_str(), links_, H5P_DEFAULT);
    return *this;
  }

  Numbers Get(const std::string& name) const {
    const hid_t array = H5Dopen2(file_, name.c_str(), H5P_DEFAULT);
    const hid_t space = H5Dget_space(array);
    Numbers values(static_cast<std::size_t>(std::max<hssize_t>(H5Sget_simple_extent_npoints(space), 0)));
    H5Dread(array, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
    H5Sclose(space);
    H5Dclose(array);
    return values;
  }

private:
  bool Has(const std::string& name) const {
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    return H5Lexists(file_, name.c_str(), H5P_DEFAULT) > 0;
  }

  RawHdf& SetAttribute(const std::string& group, const char* name, hid_t type, hid_t space,
                       const void* values) {
    const hid_t object = Has(group) ? H5Oopen(file_, group.c_str(), H5P_DEFAULT)
                                    : H5Gcreate2(file_, group.c_str(), links_, H5P_DEFAULT, H5P_DEFAULT);
    if (H5Aexists(object, name) > 0) H5Adelete(object, name);
    const hid_t attribute = H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    H5Awrite(attribute, type, values);
    for (const hid_t id : {attribute, object, type, space}) H5Idec_ref(id);
    return *this;
  }

  hid_t file_;
  hid_t links_ = H5Pcreate(H5P_LINK_CREATE);
};

inline Numbers ValuesOf(const cont::DataSet& data, const std::string& field) {
  return NumbersOf(data.GetField(field).GetData());
}
inline Numbers PointsOf(const cont::DataSet& data) {
  return NumbersOf(data.GetCoordinateSystem().GetData().Freeze());
}
inline Numbers IdsOf(const cont::DataSet& data) {
  return NumbersOf(data.GetCellSet().GetConnectivity().Widen());
}

class HdfFileTest : public FileTest {
protected:
  cont::TimeSeries Open(const std::string& name, const plugin::Settings& options = {}) const {
    return converters::OpenFile(GetFormats(), Folder / name, options);
  }
  std::string Refusal(const std::string& name) const {
    return ErrorOf([&] { Read(name); });
  }
};

}  // namespace vizlet::testing
