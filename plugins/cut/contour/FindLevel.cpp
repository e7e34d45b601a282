#include "contour/LevelSet.h"

namespace vizlet::cut {

bool IsVolumeGrid(const cont::DataSet& mesh) {
  return mesh.GetCellSet().GetGridDimension() == 3 && mesh.GetNumberOfCells() > 0;
}

Job MakeJob(const cont::DataSet& mesh, const cont::UnknownArrayHandle& values, Float64 level, cont::Tie tie) {
  return {mesh,
          cont::ArrayHandleAnyNumbers(values),
          {},
          IsVolumeGrid(mesh) ? cont::Classify(values, level, mesh.GetCellSet(), tie)
                             : cont::Classify(values, level, values.GetNumberOfValues(), tie)};
}

LevelSet FindLevel(Job job, bool carriesPointFields) {
  const bool isIrregular = job.Sides.HasNanOrTie || job.Mesh.HasField(cont::GhostFieldName);
  job.KeepsPointSources = isIrregular || carriesPointFields;
  job.KeepsCellSources = isIrregular || IsSheet(job.Mesh) ||
                         std::ranges::any_of(job.Mesh.GetFields(), &cont::Field::IsCellField);
  LevelSet set = IsVolumeGrid(job.Mesh) ? CutGrid(job) : CutCells(job);
  if (isIrregular || set.HasCollapsed) set = Tidy(set, job);
  set.MayHaveTies = job.Sides.HasNanOrTie;
  return set;
}

}  // namespace vizlet::cut
