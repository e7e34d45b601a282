#include <algorithm>

#include <vizlet/comm/Ranks.h>
#include <vizlet/pipeline/ranks/Shares.h>

#include "converters/Files.h"
#include "converters/build/Fit.h"
#include "converters/catalog/Catalog.h"
#include "converters/csv/Csv.h"
#include "converters/legacy/Legacy.h"
#include "converters/series/SeriesReader.h"
#include "converters/surfaces/Surfaces.h"
#include "converters/text/Numbers.h"
#include "converters/text/ReadingProgress.h"
#include "converters/xml/PartitionWriter.h"
#include "converters/xml/Sets.h"

namespace vizlet::converters {
namespace detail {
namespace {

using Opener = decltype(plugin::Format::OpenReader);

/// A file that has no time, and no way to skip anything.
plugin::FileReader MakeWholeReader(DataTree (*read)(const InputFile&), const InputFile& file) {
  return {.Read = [read, file](std::size_t, const DataRequest&) { return read(file); }};
}

/// VTK's formats are told apart by what a file holds, since people save them under each other's extensions.
Opener OpenVtk(const plugin::Registry& registry) {
  return [&registry](const std::string& path, const plugin::Settings& options) {
    return FollowReading([&] {
      const InputFile file(path);
      return TrimBlanks(file.GetText().substr(0, 4096)).starts_with('<')
                 ? OpenXml(registry, path, options, file)
                 : MakeWholeReader(ReadLegacy, file);
    });
  };
}

Opener OpenWhole(DataTree (*read)(const InputFile&)) {
  return [read](const std::string& path, const plugin::Settings&) {
    return FollowReading([&] { return MakeWholeReader(read, InputFile(path)); });
  };
}

/// Whether a file starts as VTK's legacy or XML files do.
bool IsVtkFile(const std::string& path) {
  const std::string head = ReadHead(path);
  return head.starts_with("# vtk DataFile") ||
         (head.starts_with('<') && head.find("<VTKFile") != std::string::npos);
}

/// OpenFOAM names the table of its probes after the field, with no extension.
bool IsProbeFile(const std::string& path) { return ReadHead(path, 16).starts_with("# Probe 0 ("); }

void AddXmlFormats(const plugin::Registry& registry, plugin::Plugin& formats) {
  const auto declare = [&](const std::string& name, const std::string& summary) {
    return plugin::Format{.Name = name,
                          .Summary = summary,
                          .Extensions = {'.' + name},
                          .TakesAscii = true,
                          .TakesCompression = true,
                          .OpenReader = OpenVtk(registry),
                          .IsThreadSafe = true};
  };
  for (int index = 0; index <= static_cast<int>(VtkKind::Table); ++index) {
    const auto kind = static_cast<VtkKind>(index);
    const auto fit = [&registry, kind](const DataTree& tree, FileOutput& output, BlocksAs blocks) {
      return FitInOneDataSet(kind == VtkKind::PolyData ? FitInPolygonal(registry, tree, output) : tree,
                             output, blocks);
    };
    plugin::Format whole = declare(XmlExtensions[index], fmt::format("VTK XML {}", XmlKindNames[index]));
    whole.Write = [=](const DataTree& tree, FileOutput& output) {
      WriteXmlDataSet(fit(tree, output, BlocksAs::OneMesh), kind, output.GetPath(), output);
    };
    formats.AddFormat(whole);
    if (kind == VtkKind::Table) continue;
    plugin::Format partitioned = declare('p' + whole.Name, whole.Summary + " in pieces");
    partitioned.WritesShares = true;
    partitioned.Write = [=](const DataTree& tree, FileOutput& output) {
      if (tree.Leaf && comm::GetNumberOfRanks() > 1 && ArePiecesOfKind(tree, kind))
        return WritePartitioned(*tree.Leaf, kind, output);
      pipeline::WorkOnWhole(WithoutTime([&] { return tree; }), [&](const TimeSeries& joined) {
        WritePartitioned(fit(joined.Read(0), output, BlocksAs::Pieces), kind, output);
      });
    };
    formats.AddFormat(partitioned);
  }
  plugin::Format blocks = declare("vtm", "VTK XML blocks");
  blocks.Write = WriteBlocks;
  blocks.WritesShares = true;
  formats.AddFormat(blocks);
  plugin::Format collection = declare("pvd", "ParaView time series");
  collection.WriteSeries = WriteCollection;
  collection.WritesShares = true;
  formats.AddFormat(collection);
  plugin::Format partitions = declare("vtpd", "VTK XML partitions");
  partitions.Write = WritePartitions;
  formats.AddFormat(partitions);
  plugin::Format assembly = declare("vtpc", "VTK XML partitioned collection");
  assembly.Write = WritePartitionedCollection;
  formats.AddFormat(assembly);
  formats.AddFormat({.Name = "pvtt",
                     .Summary = "VTK XML Table in pieces",
                     .Extensions = {".pvtt"},
                     .OpenReader = OpenVtk(registry)});
  formats.AddFormat({.Name = "vthb",
                     .Summary = "VTK XML refined grids (AMR)",
                     .Extensions = {".vthb", ".vth", ".htg"},
                     .OpenReader = OpenVtk(registry)});
}

void AddSurfaceFormats(const plugin::Registry& registry, plugin::Plugin& formats) {
  const auto add = [&](const std::string& name, const char* summary, const Opener& open,
                       decltype(WriteStl)* write, bool hasBinaryForm) {
    formats.AddFormat({.Name = name,
                       .Summary = summary,
                       .Extensions = {'.' + name},
                       .Write = [&registry, write](const DataTree& tree,
                                                   FileOutput& output) { write(registry, tree, output); },
                       .TakesAscii = hasBinaryForm,
                       .IsAlwaysText = !hasBinaryForm,
                       .OpenReader = open,
                       .IsThreadSafe = true});
  };
  add("stl", "STL", OpenWhole(ReadStl), WriteStl, true);
  add("ply", "PLY", OpenWhole(ReadPly), WritePly, true);
  add("obj", "Wavefront OBJ", OpenWhole(ReadObj), WriteObj, false);
}

}  // namespace
}  // namespace detail

void RegisterFormats(plugin::Registry& registry) {
  using namespace detail;
  plugin::Plugin formats("formats", VIZLET_VERSION);
  AddXmlFormats(registry, formats);
  formats.AddFormat({.Name = "vtk",
                     .Summary = "Legacy VTK",
                     .Extensions = {".vtk"},
                     .Write = WriteLegacy,
                     .TakesAscii = true,
                     .TakesVersion = true,
                     .Recognizes = IsVtkFile,
                     .OpenReader = OpenVtk(registry),
                     .IsThreadSafe = true});
  AddSurfaceFormats(registry, formats);
  formats.AddFormat({.Name = "csv",
                     .Summary = "CSV",
                     .Extensions = {".csv"},
                     .Write = WriteCsv,
                     .IsAlwaysText = true,
                     .Recognizes = IsProbeFile,
                     .OpenReader = OpenWhole(ReadCsv)});
  formats.AddFormat({.Name = LooseTableFormat,
                     .Summary = "A table in text",
                     .Extensions = {".tsv", ".tab", ".txt", ".dat", ".out", ".xy", ".log", ".sta"},
                     .OpenReader = OpenWhole(ReadTextTable)});
  formats.AddFormat(MakeSeriesFormat(registry));
  AddFlowFormats(formats);
  AddElementFormats(formats);
  AddHdfFormats(formats);
  AddDatabaseFormats(formats);
  AddScanFormats(formats);
  registry.Add(formats);
}

}  // namespace vizlet::converters
