#pragma once

#include "converters/modules/exodus/ExodusMesh.h"
#include "converters/modules/exodus/ExodusModel.h"

namespace vizlet::converters::detail {

/// One step of one file. Each variable is read once, for all the parts that need it.
class ExodusStep {
public:
  /// A model without times has no `step`.
  ExodusStep(const ExodusModel& model, const NetCdfFile& file, ExodusMesh& mesh,
             std::optional<std::size_t> step, const DataRequest& request);

  /// Nothing if the file has no cell of that part.
  std::optional<DataSet> Read(ExodusGroup group, Id number);

private:
  /// The wanted ones of the variables that a part has for its `count` elements, sides or nodes.
  std::vector<Field> ReadVariables(ExodusGroup group, Id part, Id count) const;
  const std::vector<Field>& GetBlockFields(Id block);
  void AddAttributes(Id block, Id count, std::vector<Field>& fields) const;
  void AddShellFaces(Id block, Id count, std::vector<Field>& fields);
  void AddFieldsOfElements(const ExodusPart& sides, DataSet& data);
  void AddFieldsOfNoElement(DataSet& data) const;

  const ExodusModel& model_;
  const NetCdfFile& file_;
  ExodusMesh& mesh_;
  std::optional<std::size_t> step_;
  const DataRequest& request_;
  std::vector<Field> nodeFields_;
  UnknownArrayHandle elementIds_;
  std::map<Id, std::vector<Field>> blockFields_;
};

inline constexpr const char* ExodusNodeIds = "GlobalNodeId";
inline constexpr const char* ExodusElementIds = "GlobalElementId";
inline constexpr const char* ExodusPartIds = "ObjectId";

}  // namespace vizlet::converters::detail
