include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/vizlet)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/${package_dir}/vizletConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT vizletTargets NAMESPACE vizlet:: DESTINATION ${package_dir})
file(GLOB scripts CONFIGURE_DEPENDS cmake/*.cmake)
install(FILES ${scripts} ${PROJECT_BINARY_DIR}/${package_dir}/vizletConfigVersion.cmake DESTINATION ${package_dir})

# The build folder is a package too, so that plugins can be built against it without installing.
export(EXPORT vizletTargets NAMESPACE vizlet:: FILE ${PROJECT_BINARY_DIR}/${package_dir}/vizletTargets.cmake)
foreach(script IN LISTS scripts)
  configure_file(${script} ${PROJECT_BINARY_DIR}/${package_dir}/ COPYONLY)
endforeach()

# What `vizlet plugin new` copies, the example plugins, and the pipelines that an empty window offers.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DATADIR}/vizlet)
foreach(folder IN ITEMS template python-template examples samples)
  install(DIRECTORY ${folder} DESTINATION ${CMAKE_INSTALL_DATADIR}/vizlet)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DATADIR}/vizlet/${folder} SYMBOLIC)
endforeach()

if(VIZLET_BUILD_PROGRAMS)
  install(FILES desktop/vizlet.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME vizlet)
  install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
  install(FILES desktop/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})
  install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
endif()
if(TARGET vizlet-gui)
  install(FILES desktop/vizlet.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES desktop/vizlet.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  install(FILES desktop/vizlet.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
endif()
