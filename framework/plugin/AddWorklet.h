// The body of `Plugin::AddWorklet`: reads a worklet's signatures, and compiles it for type-erased arguments.
#pragma once

#include <array>

#include <vizlet/cont/arg/CellSet.h>
#include <vizlet/cont/arg/Neighborhood.h>
#include <vizlet/cont/array/ArrayHandleAnyValues.h>
#include <vizlet/cont/neighbors/Neighbors.h>
#include <vizlet/mesh/NewMesh.h>
#include <vizlet/plugin/Plugin.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::plugin {
namespace detail {

using worklet::detail::ControlTagAt;
using worklet::detail::PassesTypeCheck;

template <typename T, typename... Choices>
concept IsAmongTypes = (std::is_same_v<T, Choices> || ...);

/// A tag whose argument is made from the data set: neighbours or edges.
template <typename Tag>
concept TakesMesh = IsAmongTypes<typename Tag::TypeCheckTag, cont::arg::TypeCheckTagNeighbors,
                                 cont::arg::TypeCheckTagPointNeighbors, cont::arg::TypeCheckTagCellNeighbors,
                                 cont::arg::TypeCheckTagCellEdges>;
template <typename Tag>
concept TakesCells = !SharedTag<Tag> && PassesTypeCheck<Tag, cont::CellSetStructured<3>>;
template <typename Tag>
concept MakesMesh = std::is_same_v<typename Tag::TypeCheckTag, cont::arg::TypeCheckTagMeshOut>;
template <typename Tag>
concept TakesArray = !SharedTag<Tag> && !TakesCells<Tag> && !TakesMesh<Tag> && !MakesMesh<Tag>;

/// The value type of the array behind a parameter or a result of type `T`, if there is one.
template <typename T>
using ValuesBehind =
    std::conditional_t<NumericValue<T> || std::is_same_v<T, Matrix3f_64>, List<T>,
                       std::conditional_t<IsAmongTypes<T, AnyVec, AnyVecOut>, List<AnyVec>, List<>>>;

template <typename Tag, typename Values>
struct Passing;
template <typename Tag, typename... Values>
struct Passing<Tag, List<Values...>> {
  using type = ListAppend<
      std::conditional_t<PassesTypeCheck<Tag, cont::ArrayHandle<Values>>, List<Values>, List<>>...>;
};

/// The type that a plain `operator()` has for the argument at `Position`, if it has one.
template <IdComponent Position, typename ResultTag, typename... Tags, typename Result, typename Class,
          typename... Parameters>
requires(sizeof...(Tags) ==
         sizeof...(Parameters)) auto TypesInOperator(List<Tags...>, Result (Class::*)(Parameters...) const) {
  using Own = exec::arg::BasicArg<Position>;
  return ListAppend<std::conditional_t<std::is_same_v<ResultTag, Own>,
                                       std::conditional_t<vizlet::detail::VariableVecLike<Result>,
                                                          List<AnyVec>, ValuesBehind<Result>>,
                                       List<>>,
                    std::conditional_t<std::is_same_v<Tags, Own>,
                                       ValuesBehind<std::remove_cvref_t<Parameters>>, List<>>...>{};
}

template <typename WorkletType, IdComponent Position>
auto DeduceValues() {
  using Signature = worklet::detail::ExecutionSignature<WorkletType>;
  if constexpr (requires {
                  TypesInOperator<Position, typename Signature::ResultTag>(
                      typename Signature::ParameterTags{}, &WorkletType::operator());
                }) {
    return TypesInOperator<Position, typename Signature::ResultTag>(typename Signature::ParameterTags{},
                                                                    &WorkletType::operator());
  } else {
    return List<>{};
  }
}

template <typename T>
auto AsList(T*) {
  return List<T>{};
}
template <typename... Ts>
auto AsList(List<Ts...>*) {
  return List<Ts...>{};
}

/// The value types to compile an array argument for: those that were named, or else the one in a plain
/// `operator()`, or else the first that passes its check, which for the framework's tags is `Float64`.
template <typename WorkletType, IdComponent Position, typename Named>
auto ChooseValues() {
  using Tag = ControlTagAt<WorkletType, Position>;
  if constexpr (!std::is_void_v<Named>) {
    return typename Passing<Tag, decltype(AsList(static_cast<Named*>(nullptr)))>::type{};
  } else {
    using Likely =
        typename Passing<Tag,
                         ListAppend<decltype(DeduceValues<WorkletType, Position>()), List<Float64>>>::type;
    if constexpr (ListSize<Likely>::value > 0) {
      return List<ListAt<Likely, 0>>{};
    } else {
      using Others =
          typename Passing<Tag, ListAppend<List<Vec3f_64, Vec2f_64, Vec4f_64, Int64>, TypeListAll>>::type;
      static_assert(
          ListSize<Others>::value > 0,
          "AddWorklet takes arrays of numbers, cells, neighbours, edges, a MeshOut and shared tags; "
          "with another argument, such as an ExecObject, invoke the worklet in a filter's Run function");
      return List<ListAt<Others, 0>>{};
    }
  }
}

template <typename T>
constexpr ValueKind KindOf() {
  if constexpr (IsAmongTypes<T, AnyVec, Matrix3f_64>) {
    return {cont::ScalarType::Float64, cont::detail::WidthOf<T>, std::is_same_v<T, Matrix3f_64>};
  } else {
    return {cont::detail::ComponentTypeOf<T>, FlatComponentCount<T>};
  }
}

template <typename... Values>
std::span<const ValueKind> KindsOf(List<Values...>) {
  static_assert(sizeof...(Values) == 1 || !(KindOf<Values>().IsFlexible() || ...),
                "AnyVec and Matrix3f_64 take every type of number already; name them alone, not in a List");
  static constexpr std::array<ValueKind, sizeof...(Values)> kinds{KindOf<Values>()...};
  return kinds;
}

template <typename WorkletType>
constexpr cont::Field::Association VisitedPlace() {
  if constexpr (requires { typename WorkletType::VisitTopologyType; }) {
    return std::is_same_v<typename WorkletType::VisitTopologyType, TopologyElementTagCell>
               ? cont::Field::Association::Cells
               : cont::Field::Association::Points;
  }
  return cont::Field::Association::Any;
}

/// Whether an execution tag gives a run only what is near it, and no ids, which differ from rank to rank.
template <typename WorkletType, typename Tag>
constexpr bool IsLocalParameter() {
  using namespace exec::arg;
  if constexpr (worklet::detail::HasPartner<Tag>) {
    using Where = typename Tag::PartnerTag;
    return std::is_same_v<typename Where::AspectTag, AspectTagIncidentElementIndices> ||
           (std::is_same_v<typename Where::AspectTag, AspectTagDefault> &&
            TakesMesh<ControlTagAt<WorkletType, Where::INDEX>>);
  } else if constexpr (std::is_same_v<typename Tag::AspectTag, AspectTagDefault> && Tag::INDEX > 0) {
    using Control = ControlTagAt<WorkletType, Tag::INDEX>;
    return !TakesMesh<Control> && !std::is_same_v<typename Control::FetchTag, FetchTagExecObject>;
  } else {
    return IsAmongTypes<typename Tag::AspectTag, AspectTagDefault, AspectTagVisitIndex, AspectTagCellShape,
                        AspectTagIncidentElementCount>;
  }
}

/// The argument with neighbours or edges at which one of the execution tags reads that at `Position`; or 0.
template <typename WorkletType, IdComponent Position, typename... Parameters>
constexpr IdComponent FindReadAt(List<Parameters...>) {
  IdComponent found = 0;
  [[maybe_unused]] const auto look = [&]<typename Tag>(Tag) {
    if constexpr (worklet::detail::HasPartner<Tag> && Tag::INDEX == Position) {
      if (TakesMesh<ControlTagAt<WorkletType, Tag::PartnerTag::INDEX>>) found = Tag::PartnerTag::INDEX;
    }
  };
  (look(Parameters{}), ...);
  return found;
}

/// Lists what is known to be local, since a plugin's own tags and kinds may look anywhere.
template <typename WorkletType, typename... Controls, typename... Parameters>
constexpr bool IsLocal(List<Controls...>, List<Parameters...>) {
  using namespace exec::arg;
  constexpr bool isKnownKind = std::derived_from<WorkletType, worklet::WorkletMapField> || requires {
    typename WorkletType::IncidentTopologyType;
  };
  // New cells are made over the ids of the visited one's points.
  constexpr bool takesPointIds =
      (MakesMesh<Controls> || ...) && VisitedPlace<WorkletType>() == cont::Field::Association::Cells;
  return isKnownKind && std::is_same_v<typename WorkletType::MaskType, worklet::MaskNone> &&
         ((!SharedTag<Controls> &&
           (IsAmongTypes<typename Controls::FetchTag, FetchTagArrayDirectIn, FetchTagArrayDirectOut,
                         FetchTagArrayDirectInOut, FetchTagArrayTopologyMapIn, FetchTagCellSetIn,
                         FetchTagMeshOut> ||
            std::is_same_v<typename Controls::TransportTag, cont::arg::TransportTagWholeArrayIn>)) &&
          ...) &&
         ((IsLocalParameter<WorkletType, Parameters>() ||
           (takesPointIds &&
            std::is_same_v<typename Parameters::AspectTag, AspectTagIncidentElementIndices>)) &&
          ...);
}

/// One argument of a registered worklet. `Named` is the type or list that the plugin gave for it, or `void`.
template <typename WorkletType, IdComponent Position, typename Named>
struct RegisteredArgument {
  using Tag = ControlTagAt<WorkletType, Position>;
  template <typename... Transports>
  static constexpr bool MovesBy = (std::is_same_v<typename Tag::TransportTag, Transports> || ...);
  template <typename Check>
  static constexpr bool ChecksBy = std::is_same_v<typename Tag::TypeCheckTag, Check>;

  static ArgumentSlot Describe() {
    using namespace cont::arg;
    using Use = ArgumentSlot::Use;
    using Place = cont::Field::Association;
    if constexpr (TakesMesh<Tag>) {
      return {&typeid(Tag), ChecksBy<TypeCheckTagCellEdges> ? Use::Edges : Use::Neighbors, false,
              ChecksBy<TypeCheckTagNeighbors>        ? VisitedPlace<WorkletType>()
              : ChecksBy<TypeCheckTagPointNeighbors> ? Place::Points
                                                     : Place::Cells};
    } else if constexpr (MakesMesh<Tag>) {
      return {&typeid(Tag), Use::NewMesh, false, VisitedPlace<WorkletType>()};
    } else if constexpr (!TakesArray<Tag>) {
      return {&typeid(Tag), SharedTag<Tag> ? Use::Shared : Use::Cells};
    } else {
      constexpr bool changes = ChecksBy<TypeCheckTagArrayInOut> || ChecksBy<TypeCheckTagAtomicArray> ||
                               MovesBy<TransportTagWholeArrayOut>;
      constexpr bool isWhole = MovesBy<TransportTagWholeArrayIn>;
      constexpr bool onPoints = MovesBy<TransportTagTopologyFieldIn<TopologyElementTagPoint>>;
      constexpr bool onCells = MovesBy<TransportTagTopologyFieldIn<TopologyElementTagCell>>;
      ArgumentSlot slot{&typeid(Tag),
                        changes                          ? Use::Change
                        : ChecksBy<TypeCheckTagArrayOut> ? Use::Write
                                                         : Use::Read,
                        isWhole || onPoints || onCells ||
                            MovesBy<TransportTagArrayIn, TransportTagArrayOut, TransportTagArrayInOut>,
                        onPoints || isWhole ? Place::Points
                        : onCells           ? Place::Cells
                                            : VisitedPlace<WorkletType>(),
                        KindsOf(ChooseValues<WorkletType, Position, Named>())};
      if constexpr (!changes && !ChecksBy<TypeCheckTagArrayIn> && !ChecksBy<TypeCheckTagArrayOut>)
        slot.Passing = KindsOf(typename Passing<Tag, TypeListAll>::type{});
      slot.ReadsAround =
          isWhole || std::is_same_v<typename Tag::FetchTag, exec::arg::FetchTagArrayNeighborhoodIn>;
      slot.ReadAt = FindReadAt<WorkletType, Position>(
          typename worklet::detail::ExecutionSignature<WorkletType>::ParameterTags{});
      return slot;
    }
  }

  static auto Cast(const WorkletArgument& given, [[maybe_unused]] const Arguments& arguments) {
    if constexpr (SharedTag<Tag>) {
      return arguments.BuildTag<Tag>(*given.Mesh);
    } else if constexpr (TakesCells<Tag>) {
      return given.Cells;
    } else if constexpr (MakesMesh<Tag>) {
      return *given.Made;
    } else if constexpr (ChecksBy<cont::arg::TypeCheckTagNeighbors>) {
      return cont::Neighbors(*given.Mesh, given.Place);
    } else if constexpr (ChecksBy<cont::arg::TypeCheckTagPointNeighbors>) {
      return cont::PointNeighbors(*given.Mesh);
    } else if constexpr (ChecksBy<cont::arg::TypeCheckTagCellNeighbors>) {
      return cont::CellNeighbors(*given.Mesh);
    } else if constexpr (ChecksBy<cont::arg::TypeCheckTagCellEdges>) {
      return cont::CellEdges(*given.Mesh);
    } else {
      using Values = decltype(ChooseValues<WorkletType, Position, Named>());
      using First = ListAt<Values, 0>;
      const cont::UnknownArrayHandle& array = given.Array;
      if constexpr (KindOf<First>().IsFlexible() && ChecksBy<cont::arg::TypeCheckTagArrayIn>) {
        return cont::ReadAs<First>(array);
      } else if constexpr (KindOf<First>().IsFlexible()) {
        return cont::ArrayHandleAnyResults<First>(cont::Storage<First, cont::StorageTagAnyResults>{
            {{array.GetSharedBuffer(), array.GetComponentType()}, array.GetNumberOfComponents()}});
      } else if constexpr (ListSize<Values>::value == 1) {
        return array.AsArrayHandle<cont::ArrayHandle<First>>();
      } else {
        return array.ResetTypes<Values>();
      }
    }
  }
};

}  // namespace detail

template <typename WorkletType, typename Named, std::size_t... Indices>
void Plugin::Register(WorkletDeclaration<WorkletType>& declared, std::index_sequence<Indices...>) {
  using namespace detail;
  // The padding makes every argument without a named type `void`.
  using Padded = ListAppend<Named, List<std::conditional_t<true, void, std::index_sequence<Indices>>...>>;
  auto run = [make = std::move(declared.Make)](std::span<const WorkletArgument> given,
                                               const Arguments& arguments) {
    const auto build = [&] {
      if constexpr (std::default_initializable<WorkletType>) {
        if (!make) return WorkletType{};
      }
      return make(arguments);
    };
    cont::Invoker{}(build(), RegisteredArgument<WorkletType, Indices + 1, ListAt<Padded, Indices>>::Cast(
                                 given[Indices], arguments)...);
  };
  Add(declared.Name, declared.Summary, declared.ArgumentNames, declared.Parameters,
      {RegisteredArgument<WorkletType, Indices + 1, ListAt<Padded, Indices>>::Describe()...},
      std::is_same_v<typename WorkletType::ScatterType, worklet::ScatterIdentity>,
      IsLocal<WorkletType>(worklet::detail::ControlTags<WorkletType>{},
                           typename worklet::detail::ExecutionSignature<WorkletType>::ParameterTags{}),
      std::move(run));
}

template <typename WorkletType, typename... ValueTypes>
void Plugin::AddWorklet(WorkletDeclaration<WorkletType> declaration) {
  using Tags = worklet::detail::ControlTags<WorkletType>;
  static_assert(sizeof...(ValueTypes) <= ListSize<Tags>::value,
                "there are more value types than the worklet has arguments");
  Register<WorkletType, List<ValueTypes...>>(declaration, worklet::detail::PositionsOf<Tags>{});
}

}  // namespace vizlet::plugin
