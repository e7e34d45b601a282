#include <mutex>

#include "converters/modules/common/ModuleFormat.h"
#include "converters/modules/common/Wanted.h"
#include "converters/modules/ensight/EnSightParts.h"

namespace vizlet::converters::detail {
namespace {

constexpr const char* ParticlesName = "measured";

class EnSightReader {
public:
  explicit EnSightReader(const std::string& path) : case_(path), times_(case_.GetTimes()) {}

  const std::vector<Float64>& GetTimes() const { return times_; }

  plugin::FileContents List() {
    const std::lock_guard lock(mutex_);
    plugin::FileContents contents;
    for (const EnSightVariable& variable : case_.Variables)
      contents.Fields.emplace_back(variable.Name, variable.Place,
                                   UnknownArrayHandle(ScalarType::Float32, variable.Components));
    const auto list = [&](const Field& field) {
      if (std::ranges::count(contents.Fields, field.GetName(), &Field::GetName) == 0)
        contents.Fields.push_back(field);
    };
    for (const EnSightPart& part : GetGeometry(case_.FindStep(case_.Model, GetTime(0)).value_or(0))) {
      contents.Blocks.push_back(part.Name);
      for (const Field& field : part.Mesh.GetFields()) list(field);
    }
    if (case_.Measured) {
      contents.Blocks.emplace_back(ParticlesName);
      list(cont::make_FieldPoint(NodeIdsName, {ScalarType::Int32, 1}));
    }
    return contents;
  }

  DataTree Read(std::size_t step, const DataRequest& request) {
    const std::lock_guard lock(mutex_);
    const Float64 time = GetTime(step);
    std::vector<EnSightPart> parts = GetGeometry(case_.FindStep(case_.Model, time).value_or(0));
    std::optional<DataSet> particles;
    if (const auto own = case_.Measured ? case_.FindStep(*case_.Measured, time) : std::nullopt)
      ReadFile(case_.Locate(*case_.Measured, *own), true,
               [&](EnSightInput& input) { particles = ReadEnSightParticles(input); });
    DataTree tree;
    tree.Unread = case_.Unread;
    for (const EnSightVariable& variable : case_.Variables) {
      const std::optional<Id> own = case_.FindStep(variable.Files, time);
      if (!own) continue;
      if (variable.Place == Association::WholeDataSet) {
        const std::vector<Float64>& values = variable.Constants;
        const std::size_t index = values.size() == 1 ? 0 : AsSize(*own);
        if (index >= values.size())
          Fail("the constant {} has only {} values", Quoted(variable.Name), values.size());
        tree.Fields.emplace_back(variable.Name, variable.Place,
                                 cont::make_ArrayHandle<Float64>({values[index]}));
      } else if (WantsFieldNamed(request, variable.Name) && (!variable.IsMeasured || particles)) {
        ReadFile(case_.Locate(variable.Files, *own), false, [&](EnSightInput& input) {
          variable.IsMeasured ? AddMeasuredVariable(input, variable, *particles)
                              : AddEnSightVariable(input, variable, parts);
        });
      }
    }
    const auto add = [&](const std::string& name, const std::optional<DataSet>& mesh) {
      tree.Blocks.push_back(mesh && mesh->GetNumberOfPoints() > 0 ? DataTree(*mesh, name) : MakeGroup(name));
    };
    for (const EnSightPart& part : parts) add(part.Name, part.Mesh);
    if (case_.Measured) add(ParticlesName, particles);
    return tree;
  }

private:
  Float64 GetTime(std::size_t step) const { return times_.empty() ? 0 : times_[step]; }

  void ReadFile(const EnSightPlace& place, bool isGeometry, const std::function<void(EnSightInput&)>& read) {
    InContext(place.Path, [&] {
      const auto open = [&] {
        return EnSightInput(place.Path, isGeometry ? std::nullopt : std::optional(encoding_));
      };
      if (place.Step && !stepFiles_.contains(place.Path)) stepFiles_.emplace(place.Path, open());
      EnSightInput input = place.Step ? stepFiles_.at(place.Path).GetStep(*place.Step) : open();
      if (!place.Step && input.HasSteps()) input = input.GetOnlyStep();
      if (isGeometry && !input.GetEncoding().Order) input.SetOrder(encoding_.Order);
      read(input);
      if (isGeometry) encoding_ = input.GetEncoding();
    });
  }

  const std::vector<EnSightPart>& GetGeometry(Id step) {
    const EnSightPlace place = case_.Locate(case_.Model, step);
    if (place == place_) return parts_;
    if (case_.ElementsStep && elements_.empty()) {
      ReadFile(case_.Locate(case_.Model, *case_.ElementsStep), true,
               [&](EnSightInput& input) { elements_ = ReadEnSightParts(input, {}); });
    }
    ReadFile(place, true, [&](EnSightInput& input) { parts_ = ReadEnSightParts(input, elements_); });
    place_ = place;
    return parts_;
  }

  EnSightCase case_;
  std::vector<Float64> times_;
  std::mutex mutex_;
  EnSightEncoding encoding_;
  /// The geometry that was read last, and where it is from.
  std::vector<EnSightPart> parts_;
  EnSightPlace place_;
  /// The geometry that gives its elements to the steps that have only coordinates.
  std::vector<EnSightPart> elements_;
  /// Files of several steps stay open, so that each is searched once.
  std::map<std::string, EnSightInput> stepFiles_;
};

}  // namespace
}  // namespace vizlet::converters::detail

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::converters::detail;
  AddModuleFormat(plugin, "ensight", "EnSight Gold", ".case", OpenWith<EnSightReader, std::string>);
}
