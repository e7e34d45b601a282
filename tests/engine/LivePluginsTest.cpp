#include "engine/EngineTest.h"
#include "engine/client/Diagnostics.h"

namespace vizlet::test {

using engine::Diagnostic;
using Build = engine::WatchedFolder::Build;

class LivePlugins : public EngineTest {
protected:
  engine::Reply<std::string> MakePlugin(const std::string& folder) {
    engine::Reply<std::string> reply;
    Engine->NewPlugin(PathOf(folder), [&](const engine::Reply<std::string>& given) { reply = given; });
    Engine.Settle();
    return reply;
  }
  const engine::WatchedFolder& GetWatched() const { return Engine.GetState().Watched.at(0); }
};

TEST_F(LivePlugins, ASavedSourceIsRebuiltReloadedAndRerun) {
  const NodeId ripple = Add(Add(0, "block"), "ripple", {{"field", "constant"}, {"factor", "3"}});
  Run();
  EXPECT_EQ(Engine[ripple].Now, Status::Failed);
  const std::string source = MakePlugin("my plugins/ripple").Value;
  const auto shows = [&](Float64 value) {
    return Engine.Await([&] {
      const auto& picture = Engine[ripple].Picture;
      return GetWatched().Last == Build::Failed ||
             (picture && picture->Drawn.FindField("ripple")->GetRange().Max == value);
    }) && GetWatched().Last == Build::Succeeded;
  };
  ASSERT_TRUE(shows(21)) << GetWatched().Log << Engine[ripple].Cause.Message;

  const std::string text = Read(source);
  const std::size_t at = text.find("Factor * value");
  const auto picture = Engine[ripple].Picture;
  Write(source, std::string(text).insert(at, "oops + "));
  ASSERT_TRUE(Engine.Await([&] { return GetWatched().Last == Build::Failed; }));
  const Diagnostic& error = GetWatched().Diagnostics.at(0);
  EXPECT_EQ(error.File, source);
  EXPECT_EQ(error.Line, 1 + std::ranges::count(text.substr(0, at), '\n'));
  EXPECT_THAT(error.Text, HasSubstr("oops"));
  EXPECT_EQ(Engine[ripple].Picture, picture);

  // As an editor does that saves by renaming, and then again while that is being built.
  Write("draft", std::string(text).insert(at, "100 + "));
  std::filesystem::rename(PathOf("draft"), source);
  ASSERT_TRUE(Engine.Await([&] { return GetWatched().Last == Build::Running; }));
  Engine.Await([] { return false; }, 400ms);
  Write(source, std::string(text).insert(at, "1 + "));
  EXPECT_TRUE(shows(22)) << GetWatched().Log;
  EXPECT_THAT(GetWatched().Diagnostics, ElementsAre());
}

TEST_F(LivePlugins, WhatCannotBeMadeWatchedOrLoadedSaysWhy) {
  Write("taken/plugin.cpp", "mine");
  EXPECT_THAT(MakePlugin("taken").Failed.value_or(engine::Failure()).Message,
              HasSubstr("already has a plugin.cpp"));
  for (const auto& [folder, cause] : {std::pair{"taken", "no CMakeLists.txt"}, {"absent", "No such file"}}) {
    Engine->WatchPlugin(PathOf(folder));
    Engine.Await([&] { return GetWatched().Last == Build::Failed; });
    EXPECT_THAT(GetWatched().Diagnostics.at(0).Text, HasSubstr(cause));
    Engine->UnwatchPlugin(PathOf(folder));
  }
  Engine->LoadPlugin(PathOf("taken"));
  Engine->LoadPlugin(PathOf("absent.so"));
  Engine.Settle();
  EXPECT_THAT(FindPlugin(PathOf("taken")).Problem, HasSubstr("there is no plugin in"));
  EXPECT_THAT(FindPlugin(PathOf("absent.so")).Problem, HasSubstr("there is no such file"));
}

TEST(Diagnostics, EachToolsMessagesGetTheirFileAndLine) {
  const std::string log = R"(/p/a b.cpp: In function 'int f()':
/p/a b.cpp:3:7: warning: unused variable 'x' [-Wunused-variable]
    3 |   int x; // y: error: z
../b.h:12: fatal error: c.h: No such file or directory
/v/Kernel.h:9:1: error: clang's
/p/a b.cpp:20:5: note: in instantiation of function template specialization 'g<int>' requested here
/v/Invoker.h:40:3:   required from 'void h()'
/p/a b.cpp:30:9:   required from here
/v/Mistakes.h:8:2: error: static assertion failed: too few arguments
a.cpp:(.text+0x5): undefined reference to `k()'
collect2: error: ld returned 1 exit status
CMake Error at CMakeLists.txt:5 (add_it):
  Unknown CMake
  command "add_it".

vizlet: error: cannot build /p; the compiler's messages are above
)";
  EXPECT_EQ(
      engine::ParseDiagnostics(log, "/p"),
      (std::vector<Diagnostic>{{"/p/a b.cpp", 3, 7, false, "unused variable 'x' [-Wunused-variable]"},
                               {"/p/b.h", 12, 0, true, "c.h: No such file or directory"},
                               {"/p/a b.cpp", 20, 5, true, "clang's"},
                               {"/p/a b.cpp", 30, 9, true, "static assertion failed: too few arguments"},
                               {"", 0, 0, true, "undefined reference to `k()'"},
                               {"/p/CMakeLists.txt", 5, 0, true, R"(Unknown CMake command "add_it".)"}}));
}

}  // namespace vizlet::test
