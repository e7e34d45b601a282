#include <vizlet/cont/data/FieldList.h>

namespace vizlet::cont {

exec::ArrayPortalBasic<const FieldList::FieldPortal> FieldList::PrepareForExecution(DeviceAdapterId device,
                                                                                    Token& token) const {
  std::vector<FieldPortal> portals;
  portals.reserve(fields_.size());
  for (const Field& field : fields_)
    portals.push_back(ReadAs<AnyVec>(field.GetData()).PrepareForInput(device, token));
  return make_ArrayHandleMove(std::move(portals)).PrepareForInput(device, token);
}

}  // namespace vizlet::cont
