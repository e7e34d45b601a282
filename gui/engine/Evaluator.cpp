#include "gui/engine/Evaluator.h"

#include <fmt/core.h>
#include <vtkPolyData.h>
#include <vtkPolyDataNormals.h>

#include "converters/Drawable.h"
#include "converters/Files.h"
#include "converters/Vtk.h"

namespace vizlet::gui {
namespace {

/// Normals that are smooth but for sharp edges, unless the surface has its own.
cont::DataSet WithNormals(const cont::DataSet& surface) {
  for (const cont::Field& field : surface.GetFields()) {
    if (field.IsPointField() && field.HasRole(cont::FieldRole::Normals)) return surface;
  }
  const auto data = converters::ToVtk(surface, converters::VtkKind::PolyData);
  vtkPolyData* polygons = vtkPolyData::SafeDownCast(data);
  // Lines and vertices would be given zero normals, and drawn black.
  if (polygons->GetNumberOfPolys() != polygons->GetNumberOfCells()) return surface;
  const vtkNew<vtkPolyDataNormals> normals;
  normals->SetInputData(polygons);
  normals->SetFeatureAngle(42);
  normals->ConsistencyOff();
  normals->Update();
  return converters::FromVtk(*normals->GetOutput()).GetLeaves().at(0);
}

void RecordFailure(Answer& answer, const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    if (!answer.Failed)
      answer.Failed = {error.what(), dynamic_cast<const cont::ErrorUsage*>(&error) != nullptr};
  }
}

}  // namespace

Evaluator::Evaluator(const plugin::Registry& registry)
    : registry_(registry),
      pipeline_(registry, pipeline::Pipeline::Results::Keep,
                [&registry](const std::string& path) { return converters::ReadFile(registry, path); }) {}

Answer Evaluator::Evaluate(const Request& request, const Progress& progress) {
  Answer answer;
  answer.Asked = request;
  cont::DataTree result;
  RecordFailure(answer, [&] {
    Open(request, progress);
    answer.File = file_;
    if (timeSteps_ > 1) answer.Notes.push_back(fmt::format("this is the first of {} time steps", timeSteps_));
    RunSteps(answer, result, progress);
  });
  RecordFailure(answer, [&] {
    progress("Preparing the picture");
    const std::vector<cont::DataSet> surfaces = converters::MakeDrawable(registry_, result, answer.Notes);
    cont::DataTree drawn;
    drawn.Blocks.assign(surfaces.begin(), surfaces.end());
    answer.Drawn = engine::Describe(drawn);
    for (const cont::DataSet& surface : surfaces) answer.Surfaces.push_back(WithNormals(surface));
  });
  return answer;
}

void Evaluator::Open(const Request& request, const Progress& progress) {
  if (opened_ && opened_->File == request.File && opened_->Opening == request.Opening) return;
  opened_.reset();
  file_.reset();
  timeSteps_ = 0;
  pipeline_.SetInput({});
  if (!request.File.empty()) {
    progress("Reading " + request.File);
    const cont::TimeSeries series = converters::OpenFile(registry_, request.File);
    cont::DataTree tree = series.Read(0);
    timeSteps_ = series.Times.size();
    file_ = engine::Describe(tree);
    pipeline_.SetInput(std::move(tree));
  }
  opened_ = request;
}

void Evaluator::RunSteps(Answer& answer, cont::DataTree& result, const Progress& progress) {
  std::vector<pipeline::Step> steps;
  result = pipeline_.Run(steps).Output;
  // One more step each time: the pipeline keeps the earlier ones, and a failure costs none of them.
  for (const pipeline::Step& step : answer.Asked.Steps) {
    steps.push_back(step);
    pipeline::CheckSteps(registry_, steps, file_.has_value());
    const pipeline::PipelineResult done = pipeline_.Run(steps, [&](std::size_t index) {
      outputs_.resize(index);
      progress("Running " + step.Filter);
    });
    result = done.Output;
    if (outputs_.size() < steps.size()) outputs_.push_back(engine::Describe(result));
    answer.Steps.push_back({done.Reports.back(), outputs_[steps.size() - 1]});
    for (const std::string& note : done.Reports.back().Notes)
      answer.Notes.push_back(step.Filter + ": " + note);
  }
}

Catalog MakeCatalog(const plugin::Registry& registry) {
  Catalog catalog;
  for (const auto& filter : registry.GetFilters())
    catalog.Filters.push_back({filter->Name, filter->Summary, filter->Parameters, filter->IsSource()});
  for (const auto& format : registry.GetFormats()) {
    if (format->Open)
      catalog.Extensions.insert(catalog.Extensions.end(), format->Extensions.begin(),
                                format->Extensions.end());
  }
  return catalog;
}

}  // namespace vizlet::gui
