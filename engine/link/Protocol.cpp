#include "engine/link/Protocol.h"

#include <vizlet/comm/SerializeData.h>

namespace vizlet::plugin {

void VisitMembers(auto& visit, FieldFit& it) {
  visit(it.Place, it.Components, it.DefaultsToFirst, it.IsOptional, it.VectorFor, it.TakesMagnitude);
}
void VisitMembers(auto& visit, Parameter& it) {
  visit(it.Name, it.Kind, it.Help, it.Default, it.Limits, it.Choices, it.Fits, it.RangeOf, it.CountedBy,
        static_cast<std::vector<Parameter>&>(it.Parts), it.DependsOn, it.UsedFor);
}

}  // namespace vizlet::plugin

namespace vizlet::pipeline {

void VisitMembers(auto& visit, StepReport& it) {
  visit(it.Name, it.Device, it.Milliseconds, it.Points, it.Cells, it.Values, it.Notes, it.Moved, it.Held);
}
void VisitMembers(auto& visit, Node& it) {
  visit(it.Id, it.Name, it.Parent, it.File, it.Filter, it.Values, it.Inputs);
}
void VisitMembers(auto& visit, Graph& it) { visit(it.Nodes, it.Time); }

}  // namespace vizlet::pipeline

namespace vizlet::engine {

void VisitMembers(auto& visit, FieldDescription& it) {
  visit(it.Header, it.Ranges, it.Magnitudes, it.Categories);
}
void VisitMembers(auto& visit, BlockDescription& it) {
  visit(it.Path, it.Kind, it.Points, it.Cells, it.Rows, it.Dimensions, it.Charts);
}
void VisitMembers(auto& visit, CellCount& it) { visit(it.Type, it.Count); }
void VisitMembers(auto& visit, DataDescription& it) {
  visit(it.Points, it.Cells, it.IsTable, it.HasGhosts, it.Dimension, it.Box, it.Fields, it.OtherFields,
        it.Blocks, it.CellTypes);
}
void VisitMembers(auto& visit, FilterDescription& it) {
  visit(it.Name, it.Summary, it.Plugin, it.Parameters, it.IsSource, it.NeedsMesh, it.Keywords);
}
void VisitMembers(auto& visit, FormatDescription& it) {
  visit(it.Name, it.Summary, it.Extensions, it.CanRead, it.CanWrite, it.HoldsTime, it.TakesAscii,
        it.TakesVersion, it.TakesCompression, it.Plugin);
}
void VisitMembers(auto& visit, PluginDescription& it) {
  visit(it.Name, it.Version, it.Path, it.IsBuiltIn, it.IsOnSearchPath, it.Filters, it.Formats, it.Worklets,
        it.Tags, it.Problem, it.Stamp);
}
void VisitMembers(auto& visit, Catalog& it) { visit(it.Filters, it.Formats, it.Plugins, it.Warnings); }
void VisitMembers(auto& visit, Failure& it) { visit(it.Message, it.IsUsage, it.IsCrash); }
void VisitMembers(auto& visit, DrawnBlock& it) { visit(it.Block, it.Data, it.NewFields, it.Outlines); }
void VisitMembers(auto& visit, Drawing& it) {
  visit(it.Kind, it.Blocks, it.Drawn, it.Whole, it.AwaitsNormals, it.Notes, it.Surfaces);
}
void VisitMembers(auto& visit, Spot& it) {
  visit(it.Node, it.Field, it.Place, it.Component, it.Where, it.Pinned, it.Hidden);
}
void VisitMembers(auto& visit, Mark& it) { visit(it.Asked, it.Positions, it.Value); }
void VisitMembers(auto& visit, Surveyed& it) { visit(it.Fields, it.Box); }
void VisitMembers(auto& visit, Activity& it) { visit(it.Doing, it.Node, it.Progress); }
void VisitMembers(auto& visit, Rows& it) {
  visit(it.Columns, it.Total, it.First, it.Values, it.Ids, it.Spans);
}
void VisitMembers(auto& visit, ChartAxis& it) { visit(it.IsLogarithmic, it.Min, it.Max); }
void VisitMembers(auto& visit, ChartQuestion& it) {
  visit(it.Of, it.Place, it.MostRows, it.Columns, it.X, it.Y, it.IsLine);
}
void VisitMembers(auto& visit, ChartColumn& it) { visit(it.Name, it.Values, it.IsSingle); }
void VisitMembers(auto& visit, Chart& it) { visit(it.Columns, it.Total, it.Ids); }
void VisitMembers(auto& visit, PickQuestion& it) {
  visit(it.Among, it.Place, it.Near, it.Far, it.NearTolerance, it.FarTolerance);
}
void VisitMembers(auto& visit, Picked& it) { visit(it.Of, it.Index, it.Position, it.Faces, it.Row); }
void VisitMembers(auto& visit, PreviewQuestion& it) { visit(it.Node, it.Filter, it.Values); }
void VisitMembers(auto& visit, Preview& it) { visit(it.Points, it.Cells, it.Surface); }
void VisitMembers(auto& visit, ExportQuestion& it) { visit(it.Node, it.Path, it.Options, it.AllTimes); }
void VisitMembers(auto& visit, Exported& it) { visit(it.Losses); }
void VisitMembers(auto& visit, RefusedPlugin& it) { visit(it.Stamp, it.Problem); }
void VisitMembers(auto& visit, LoadPlugins& it) { visit(it.Paths, it.Refused); }
void VisitMembers(auto& visit, Skipped& it) { visit(it.Now, it.Cause, it.Stamp); }
void VisitMembers(auto& visit, RunGraph& it) {
  visit(it.Graph, it.Draw, it.Holds, it.Skips, it.Refreshes, it.UsesGpu, it.Spots);
}
void VisitMembers(auto& visit, Working& it) { visit(it.What, it.PluginFile, it.Stamp); }
void VisitMembers(auto& visit, Outcome& it) {
  visit(it.Node, it.Now, it.Cause, it.Serial, it.Report, it.Times, it.Data, it.Picture, it.Marks);
}
void VisitMembers(auto& visit, FileOffer& it) { visit(it.Options, it.Fields, it.Blocks); }
void VisitMembers(auto& visit, Listing& it) { visit(it.Path, it.Offer); }
void VisitMembers(auto& visit, Finished& it) { visit(it.Failed); }

namespace {

// A `comm::Message` would add a checksum, which costs as much as the copy and guards no wire here.
template <typename Variant>
void SendValue(Channel& channel, const Variant& value) {
  comm::Sizer sizer;
  sizer(value);
  channel.Send(sizer.GetSize(), [&](std::byte* bytes) { comm::Writer(bytes, sizer.GetSize())(value); });
}

template <typename Variant>
std::optional<Variant> ReceiveValue(Channel& channel) {
  const std::optional<Channel::Packet> packet = channel.Receive();
  if (!packet) return {};
  return comm::Reader(packet->Bytes.data(), packet->Bytes.size(), packet->Owner).Read<Variant>();
}

}  // namespace

void Send(Channel& channel, const Order& order) { SendValue(channel, order); }
void Send(Channel& channel, const Event& event) { SendValue(channel, event); }
std::optional<Order> ReceiveOrder(Channel& channel) { return ReceiveValue<Order>(channel); }
std::optional<Event> ReceiveEvent(Channel& channel) { return ReceiveValue<Event>(channel); }

}  // namespace vizlet::engine
